"""The faults that follow mechanically from a spec."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from opconform.checks import BATCHED, Quantity
from opconform.dtypes import FLOATS
from opconform.ids import Case, spell
from opconform.oracle.targets import Expected
from opconform.spec.op import Spec
from opconform.worker.layouts import CONJUGATED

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
    "dtype": "the last element is wrong in {dtype} alone",
    "conjugate": "{dtype} results are conjugated",
    "real": "{dtype} results lose their imaginary parts",
    "lazy": "a lazy conjugation of {dtype} is ignored",
    "through": "{dtype} is computed in {source}",
    "cast_down": "a cast rounds towards zero",
    "overflow": "a value past an output's range is not treated as the spec says",
    "form": "the result is wrong in the form {source} alone",
    "empty": "an empty input gives ones",
    "flushes": "{dtype}'s subnormal inputs count as zero",
    "masked": "-inf comes out as NaN",
}
# The regimes that can tell these kinds from the control.
TELLING = {
    "through": ("ends", "wide"),
    "cast_down": ("binades",),
    "overflow": ("binades", "ends"),
    "flushes": ("subnormal", "subnormals"),
    "masked": ("masked",),
    "empty": ("empty",),
}
# A dtype that holds only some of each integer dtype's values.
_LESSER = {"int64": ("float64", "int32"), "uint64": ("int64",), "int32": ("float32",), "uint8": ("int8",)}

# The routes that the audit's backend offers for each quantity.
FORMS = {
    Quantity.FORWARD: ("in_place", "in_place_view", "out", "out_strided", "vmap", "vmap_first"),
    Quantity.BACKWARD: ("in_place", "batched"),
    Quantity.DOUBLE_BACKWARD: ("reverse_over_forward",),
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
        return self.kind in ("term", "param", "strides", "precision", "lazy", "through", "flushes")

    def reaches(self, case: Case) -> bool:
        """False where it is the control by construction."""
        if self.kind == "param":
            return self.source in case.settings and spell(case.settings[self.source]) == self.value
        if self.kind == "strides":
            return (case.gy_layout if self.source == "gy" else case.layout) != "c"
        if self.kind == "lazy" and case.layout != CONJUGATED:
            return False
        return self.dtype in ("", case.dtype) and case.regime in TELLING.get(self.kind, [case.regime])


def derive(spec: Spec, seen: Sequence[Expected], cases: Sequence[Case] = ()) -> list[Mutant]:
    """`seen` are cases that between them have every input and output, and `cases` are the tier's."""
    dtypes = spec.model.dtypes
    # Far above the rounding of the spec's finest dtype, and far below what a fixed tolerance lets through.
    error = 2.0**-10 if {"float64", "float32", "complex128", "complex64"} & set(dtypes) else 0.5
    found = [mutant for expected in seen for mutant in _of_case(expected, error)]
    for quantity in [q for q in Quantity if q.order < 2 and any(q in e.targets for e in seen)]:
        found.append(Mutant("stale", quantity))
        for dtype, lower in (("float64", "float32"), ("float32", "float16")):
            found += [Mutant("precision", quantity, source=lower, dtype=dtype)] * (dtype in dtypes)
        for name in (name for name in spec.defaults if name in spec.reference_params):
            found += (Mutant("param", quantity, source=name, value=spell(v)) for v in spec.values(name)[1:])
    found += [*_of_dtypes(spec, seen), *_of_forms(seen), *_of_edges(cases)]
    return list(dict.fromkeys(found))


def _of_dtypes(spec: Spec, seen: Sequence[Expected]) -> Iterator[Mutant]:
    has_backward = any(Quantity.BACKWARD in expected.targets for expected in seen)
    for dtype in (name for name in spec.model.dtypes if name not in FLOATS):
        yield Mutant("dtype", dtype=dtype, error=1.0)
        yield from (Mutant("through", source=lesser, dtype=dtype) for lesser in _LESSER.get(dtype, ()))
        if dtype == "complex64":
            yield from (Mutant(kind, dtype=dtype) for kind in ("conjugate", "real", "lazy"))
            yield from [Mutant("conjugate", Quantity.BACKWARD, dtype=dtype)] * has_backward
    for kind, key in (("cast_down", "dtype"), ("overflow", "overflow")):
        yield from [Mutant(kind)] * any(key in output for output in spec.output_codes)


def _of_forms(seen: Sequence[Expected]) -> Iterator[Mutant]:
    variables = max(len(expected.operands.variables) for expected in seen)
    for quantity, routes in FORMS.items():
        for route in routes if any(quantity in expected.targets for expected in seen) else ():
            yield from [Mutant("form", quantity, source=route)] * (variables >= BATCHED.get(route, 0))


def _of_edges(cases: Sequence[Case]) -> Iterator[Mutant]:
    for mutant in (Mutant("empty"), Mutant("flushes", dtype="float16"), Mutant("masked")):
        yield from [mutant] * any(map(mutant.reaches, cases))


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
