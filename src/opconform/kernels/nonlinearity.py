"""The activations that a dense or recurrent layer can hold: those whose slope follows from their output."""

from dataclasses import dataclass

from opconform.kernels.arrays import Array, module_of
from opconform.kernels.tape import Value, record_with_output, value

# In the order of `Kind` in cuda/lstm.cu.
NAMES = ("linear", "sigmoid", "tanh", "relu", "hard_sigmoid")


@dataclass(frozen=True)
class Nonlinearity:
    name: str
    slope: float = 0.2  # Of hard_sigmoid.

    def __post_init__(self) -> None:
        if self.name not in NAMES:
            raise ValueError(f"the activation must be one of {', '.join(NAMES)}, not {self.name!r}")

    def write(self, z: Array, out: Array) -> None:
        """out = f(z) with no temporary; out may be z."""
        xp = module_of(z)
        match self.name:
            case "linear":
                xp.copyto(out, z)
            case "sigmoid":
                # exp overflows to inf only where the result rounds to 0.
                xp.exp(xp.negative(z, out=out), out=out)
                xp.divide(1, xp.add(out, 1, out=out), out=out)
            case "tanh":
                xp.tanh(z, out=out)
            case "relu":
                xp.maximum(z, 0, out=out)
            case "hard_sigmoid":
                xp.add(xp.multiply(z, self.slope, out=out), 0.5, out=out)
                xp.minimum(xp.maximum(out, 0, out=out), 1, out=out)

    def chain(self, g: Value, y: Value) -> Value:
        """g · f′(z), given y = f(z)."""
        match self.name:
            case "sigmoid":
                return g * (y * (1 - y))
            case "tanh":
                return g * (1 - y * y)
            case "relu":
                return g * (value(y) > 0)
            case "hard_sigmoid":
                return g * ((value(y) > 0) & (value(y) < 1)) * self.slope
        return g

    def __call__(self, z: Value) -> Value:
        y = module_of(value(z)).empty(z.shape, z.dtype)
        self.write(value(z), y)
        return record_with_output(y, z, self.chain)


@dataclass(frozen=True)
class CellActivations:
    """An LSTM cell's: `gate` for i, f and o, `candidate` for g, and `output` for the cell's value."""

    gate: Nonlinearity
    candidate: Nonlinearity
    output: Nonlinearity

    @classmethod
    def named(
        cls, activation: str = "tanh", gate_activation: str = "sigmoid", slope: float = 0.2
    ) -> "CellActivations":
        squash = Nonlinearity(activation, slope)
        return cls(Nonlinearity(gate_activation, slope), squash, squash)
