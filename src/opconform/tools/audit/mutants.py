"""The faults that follow mechanically from a spec."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from opconform.checks import Quantity
from opconform.ids import Case, spell
from opconform.oracle.targets import Expected
from opconform.spec.op import Spec

_WORDS = {
    "control": "the control",
    "zeros": "{tensor} is all zeros",
    "missing": "{tensor} is missing",
    "identity": "{tensor} is a copy of what came in",
    "scaled": "{tensor} is too large by {error:g} of itself",
    "border": "the {source} element of {tensor} is wrong",
    "term": "{tensor} lacks its term in {source}",
    "param": "{source}={value} is ignored",
    "strides": "the strides of {source} are ignored",
    "precision": "{dtype} is computed in {source}",
    "stale": "a second call on the same memory gets the first one's result",
    "overwrites": "{source} is overwritten",
}


@dataclass(frozen=True)
class Mutant:
    kind: str = "control"
    # The one quantity that is wrong, and the one tensor of it; "" for all.
    quantity: Quantity = Quantity.FORWARD
    tensor: str = ""
    # The input, param, dtype or end that the fault concerns.
    source: str = ""
    # A param's value, as ids spell it.
    value: str = ""
    # The one dtype that has the fault.
    dtype: str = ""
    error: float = 0.0

    def __str__(self) -> str:
        fields = vars(self) | {"tensor": self.tensor or "the result"}
        return f"{self.quantity}: {_WORDS[self.kind].format(**fields)}"

    @property
    def changes_arguments(self) -> bool:
        return self.kind in ("term", "param", "strides", "precision")

    def reaches(self, case: Case) -> bool:
        """False where it is the control by construction."""
        if self.kind == "param":
            return self.source in case.settings and spell(case.settings[self.source]) == self.value
        if self.kind == "strides":
            return (case.gy_layout if self.source == "gy" else case.layout) != "c"
        return self.dtype in ("", case.dtype)


def derive(spec: Spec, seen: Sequence[Expected]) -> list[Mutant]:
    """`seen` are cases that between them have every input and output."""
    dtypes = spec.model.dtypes
    # Far above the rounding of the spec's finest dtype, and far below what a fixed tolerance lets through.
    error = 2.0**-10 if {"float64", "float32"} & set(dtypes) else 0.5
    found = [mutant for expected in seen for mutant in _of_case(expected, error)]
    for quantity in [q for q in Quantity if q.order < 2 and any(q in e.targets for e in seen)]:
        found.append(Mutant("stale", quantity))
        for dtype, lower in (("float64", "float32"), ("float32", "float16")):
            found += [Mutant("precision", quantity, source=lower, dtype=dtype)] * (dtype in dtypes)
        for name in (name for name in spec.defaults if name in spec.reference_params):
            found += (Mutant("param", quantity, source=name, value=spell(v)) for v in spec.values(name)[1:])
    return list(dict.fromkeys(found))


def _of_case(expected: Expected, error: float) -> Iterator[Mutant]:
    operands = expected.operands
    for quantity in map(Quantity, expected.targets):
        targets = expected.targets[quantity]
        yield from _of_tensors(quantity, {n: t.value.dtype.kind == "f" for n, t in targets.items()}, error)
        if quantity.order < 2:
            sources = [*operands.arrays, *["gy"] * quantity.reads_gy]
            yield from (Mutant("strides", quantity, source=name) for name in sources)
            yield Mutant("overwrites", quantity, source=sources[-1])
        # Each block of the Hessian, the mixed ones included, and each input's share of the JVP.
        elif quantity is Quantity.DOUBLE_BACKWARD:
            yield from (
                Mutant("term", quantity, a, b) for a in operands.variables for b in operands.variables
            )
        elif quantity is Quantity.JVP:
            yield from (Mutant("term", quantity, source=name) for name in operands.variables)


def _of_tensors(quantity: Quantity, is_float: Mapping[str, bool], error: float) -> Iterator[Mutant]:
    for tensor in is_float:
        yield Mutant("zeros", quantity, tensor)
        if is_float[tensor]:
            yield Mutant("scaled", quantity, tensor, error=error)
        if quantity.order < 2:
            yield Mutant("identity", quantity, tensor)
            yield from (
                Mutant("border", quantity, tensor, end, error=10 * error) for end in ("first", "last")
            )
