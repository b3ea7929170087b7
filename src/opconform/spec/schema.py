"""The keys of a spec file. Their docstrings are the JSON Schema's descriptions."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, JsonValue, Tag, create_model, model_validator

from opconform.dtypes import DTYPES, FLOATS, NAMES
from opconform.spec.binding import BindingEntry
from opconform.spec.model import Dtypes, Label, Model, OpName, Python, Text, Texts, as_list

Values = Annotated[list[JsonValue], Field(min_length=1)]
Settings = dict[str, JsonValue]
Conditions = Annotated[list[Python], BeforeValidator(as_list, json_schema_input_type=str | list[str])]


def _as_expression(value: Any) -> Any:
    """A YAML list of numbers and expressions, as one expression."""
    if isinstance(value, list):
        return f"[{', '.join(map(_as_expression, value))}]"
    return f"float('{value}')" if isinstance(value, float) else str(value)


Listed = Annotated[Text, BeforeValidator(_as_expression, json_schema_input_type=str | float | list[Any])]


class Alias(Model):
    input: str
    when: Python = "True"


class Input(Model):
    shape: Listed | None = None
    """A list of integers or expressions over params, or one expression."""
    range: Annotated[list[Python], Field(min_length=2, max_length=2)] | None = None
    """The lowest and highest value drawn, both included."""
    domain: bool = False
    """The range is where the op is defined: values beyond it, inf and NaN are drawn too, for `forward`."""
    dtype: Python | None = None
    """In place of the case's: a name, or an expression over params and `dtype`, the case's own."""
    value: Listed | None = None
    """A literal, or an expression over params, earlier inputs and this input's own draw."""
    when: Python = "True"
    """Where this is false the input is None."""
    constant: Python = "False"
    """Where this is true the input is passed, but not differentiated."""
    same_as: Alias | None = None
    """Makes this the very tensor of an earlier input."""
    mixed: bool | Literal["promoted"] = False
    """Is also drawn in a dtype other than the case's. Under `promoted` the result may have either."""

    @property
    def is_float(self) -> bool:
        """In a case of a float dtype, and as far as its text shows."""
        return self.dtype is None or self.dtype in DTYPES

    @model_validator(mode="after")
    def _has_values(self) -> "Input":
        if not (self.shape or self.value or (self.same_as and self.same_as.when == "True")):
            raise ValueError("an input needs a 'shape'")
        if self.domain and (not self.is_float or not self.range):
            raise ValueError("'domain' needs a float input with a 'range'")
        return self


class Output(Model):
    dtype: Python | None = None
    """A name, or an expression over params and `dtype`, the case's own."""
    overflow: Python | None = None
    """What becomes of a value that the dtype does not hold: wrap, saturate, nan or inf; or an expression."""


class Bounds(Model):
    atol: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.0
    rtol: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.0


class _ScaledTolerance(Model):
    reason: Text
    scale: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1.0
    """Multiplies the derived tolerance."""


if TYPE_CHECKING:
    Tolerance = _ScaledTolerance
else:
    _FIXED = Field(None, description="Replaces the derived tolerance by atol + rtol |expected|.")
    Tolerance = create_model(
        "Tolerance", __base__=_ScaledTolerance, **dict.fromkeys(DTYPES, (Bounds | None, _FIXED))
    )


OVERFLOWS = ("wrap", "saturate", "nan", "inf")
# The words that stand for themselves in each key that also takes an expression.
WORDS = {"dtype": NAMES, "overflow": OVERFLOWS}


class Grid(Model):
    """A product that tier `full` holds whole."""

    params: dict[str, Values] = Field(default_factory=dict)
    rows: list[Settings] = Field(default_factory=list)
    """Params that vary together."""
    dtypes: Dtypes = Field(default_factory=lambda: ["float32"])
    layouts: Texts = Field(default_factory=lambda: ["c"])
    """Each applies to the inputs and the upstream gradient."""
    mixed: dict[str, Dtypes] = Field(default_factory=dict)
    regime: str = "normal"


class Invalid(Model):
    """A call that must be refused: a valid twin, with something changed."""

    twin: Settings = Field(default_factory=dict)
    """The twin's params, where they are not the defaults."""
    params: Settings = Field(default_factory=dict)
    """Params that change; the inputs stay the twin's."""
    inputs: dict[str, Python] = Field(default_factory=dict)
    """Inputs that change, as expressions over the twin's."""

    @model_validator(mode="after")
    def _differs(self) -> "Invalid":
        if not (self.params or self.inputs):
            raise ValueError("an invalid call changes 'params' or 'inputs'")
        return self


class Identity(Model):
    """Two ways to one value. `ops.NAME(...)` runs on the backend, and the rest is NumPy."""

    left: Python
    right: Python
    params: Settings = Field(default_factory=dict)
    """Params that are pinned."""
    where: Conditions = Field(default_factory=list)
    inputs: dict[str, Input] = Field(default_factory=dict)
    """Inputs beside the op's own."""


class InFramework(Model):
    """The definition in one framework. It sees what that framework's bindings see."""

    torch: Python | None = None
    jax: Python | None = None

    @model_validator(mode="after")
    def _has_one(self) -> "InFramework":
        if sum(text is not None for _, text in self) != 1:
            raise ValueError("give the code under exactly one of 'torch' and 'jax'")
        return self


# What each framework adds to the names that a reference in it sees.
FRAMEWORK_NAMES = {"torch": ("torch", "F"), "jax": ("jax", "jnp")}
Reference = Annotated[
    Annotated[Python, Tag("as text")] | Annotated[InFramework, Tag("as mapping")],
    Discriminator(lambda value: "as mapping" if isinstance(value, dict | InFramework) else "as text"),
]


class Names(Model):
    """What the op is called in other lists."""

    aten: Texts = Field(default_factory=list)
    array_api: Texts = Field(default_factory=list)
    onnx: Texts = Field(default_factory=list)


class SpecModel(Model):
    """One tensor operator: its definition, its cases, and how each framework calls it."""

    op: OpName
    summary: str = ""
    description: str = ""
    """What someone who binds the op must know beyond its summary."""
    names: Names = Field(default_factory=Names)
    family: str = ""
    """Its group in the matrix; by default the name of the file's folder."""
    params: dict[str, Values] = Field(default_factory=dict)
    """Name to values; the first is the default."""
    blocks: dict[Label, Annotated[list[Settings], Field(min_length=1)]] = Field(default_factory=dict)
    """Params that vary together, a row at a time. The first row names them all and gives the defaults."""
    let: dict[str, Listed] = Field(default_factory=dict)
    """Values derived from params, which every other expression sees."""
    where: Conditions = Field(default_factory=list)
    """What a combination of params must satisfy."""
    fixed: Texts = Field(default_factory=list)
    """Params that only shape the inputs, yet must keep to their listed values."""
    helpers: Texts = Field(default_factory=list)
    """Python files, relative to this one; each is seen as a module under its stem."""
    inputs: Annotated[dict[str, Input], Field(min_length=1)]
    reference: Reference
    """The definition in float64: an expression, or a function body with `return`. NumPy, or a framework."""
    canonical: Python | None = None
    """For results free in sign or order: from the outputs `y`, the one form that all right ones share."""
    outputs: list[Output] = Field(default_factory=list)
    """One mapping for each output, where its dtype is not the case's or its overflow is defined."""
    bindings: dict[Label, BindingEntry] = Field(default_factory=dict)
    dtypes: Annotated[Dtypes, Field(min_length=1)] = Field(default_factory=lambda: list(FLOATS))
    tolerance: Tolerance | None = None
    cases: list[str] = Field(default_factory=list)
    """Case ids that tiers `quick` and `full` hold."""
    grids: list[Grid] = Field(default_factory=list)
    invalid: dict[Label, Invalid] = Field(default_factory=dict)
    identities: dict[Label, Identity] = Field(default_factory=dict)
    bench: list[Settings | str] = Field(default_factory=list)
    """Params, or case ids, at which `opconform bench` times the op."""
