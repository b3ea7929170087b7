"""Cases for the dtypes beside a spec's main ones, and for operands or results of another dtype."""

from collections.abc import Iterator, Sequence

import autograd.numpy as anp

from opconform.cases import sizes
from opconform.cases.grid import Grid
from opconform.cases.sizes import Settings
from opconform.dtypes import DTYPES, FLOATS, INTEGERS, is_complex
from opconform.ids import Case
from opconform.worker.layouts import CONJUGATED

# Each mixture of params costs the backends that compile a new trace.
_MIXTURES = 2
# A Python number that float16 does not hold.
_PAST_FLOAT16 = 98304.0
_GROWING = {anp.add, anp.subtract, anp.multiply, anp.power, anp.sum, anp.cumsum, anp.matmul, anp.einsum}


def further_cases(grid: Grid, everywhere: bool = False) -> Iterator[Case]:
    """`everywhere` gives each dtype every mixture of params and every layout."""
    spec = grid.spec
    mixtures = grid.short[1 : None if everywhere else 1 + _MIXTURES]
    whole = [name for name in spec.model.dtypes if name in INTEGERS and name != "bool"]
    for dtype in spec.model.dtypes:
        if is_complex(dtype):
            yield from _complex(grid, dtype, mixtures)
        elif dtype in whole:
            yield from _integer(grid, dtype, mixtures if dtype in ("int32", whole[0]) or everywhere else [])
        elif dtype not in FLOATS:
            yield grid.case(spec.defaults, dtype, regime="binades" if dtype in DTYPES else "normal")
        if everywhere and dtype not in spec.main_dtypes:
            yield from (grid.case(grid.deep, dtype, layout=name, gy_layout=name) for name in grid.layouts)
    yield from _cast(grid)
    yield from _promoted(grid)
    indices = [
        name
        for name, slot in grid.slots(grid.case(spec.defaults, grid.steady)).items()
        if slot.declared.dtype == "int64" and not spec.objects
    ]
    if indices:
        yield grid.case(spec.defaults, grid.steady, regime="probe", mixed=dict.fromkeys(indices, "int32"))


def _complex(grid: Grid, dtype: str, mixtures: Sequence[Settings]) -> Iterator[Case]:
    yield grid.case(grid.spec.defaults, dtype)
    if dtype == "complex128" and "complex64" in grid.spec.model.dtypes:
        yield from (
            grid.case(settings, dtype, layout="stepped", gy_layout="fortran") for settings in mixtures
        )
        return
    yield grid.case(grid.spec.defaults, dtype, layout=CONJUGATED, gy_layout=CONJUGATED)
    # Large parts overflow in a square or a cosh, and zeros lie on the axes, where the branch cuts are.
    yield from (grid.case(grid.spec.defaults, dtype, regime=regime) for regime in ("large", "zeros"))


def _integer(grid: Grid, dtype: str, mixtures: Sequence[Settings]) -> Iterator[Case]:
    spec = grid.spec
    ends = grid.case(spec.defaults, dtype, regime="ends")
    # An op that makes a tensor has no input to give such values.
    yield ends if grid.allows(ends) else grid.case(spec.defaults, dtype)
    # At the ends most sums overflow, and are judged only if the spec says how.
    cost = sizes.cost(spec, spec.defaults)
    may_overflow = spec.trial_dtype in INTEGERS or (cost and cost.functions & _GROWING)
    if dtype == "int64" or (may_overflow and not any("overflow" in output for output in spec.output_codes)):
        yield grid.case(spec.defaults, dtype, regime="wide")
    if mixtures or dtype == "int32":
        yield grid.case(spec.defaults, dtype)
    # Frameworks do not agree on the dtype of an integer times a Python float.
    whole = (s for s in mixtures if not any(type(s[n]) is float for n in s if s[n] != spec.defaults[n]))
    yield from (grid.case(settings, dtype, layout="stepped") for settings in whole)


def _cast(grid: Grid) -> Iterator[Case]:
    """Each dtype and overflow that the outputs may have meets values that it must round, and cannot hold."""
    spec = grid.spec
    codes = [code for output in spec.output_codes for code in output.values()]
    if not any("dtype" in output for output in spec.output_codes):
        return
    choosing = spec.params_behind(codes)
    every = (grid.settings(choice) for choice in grid.choices())
    for settings in {repr([s[name] for name in sorted(choosing)]): s for s in every}.values():
        own = spec.defaults | {name: settings[name] for name in choosing}
        yield grid.case(own if grid.is_valid(own) else settings, grid.steady, regime="binades")


def _promoted(grid: Grid) -> Iterator[Case]:
    """A wider operand beside float16 ones: as a tensor, as one without axes, and as a Python number."""
    spec = grid.spec
    promoted = [name for name, declared in spec.model.inputs.items() if declared.mixed == "promoted"]
    for name in promoted:
        yield grid.case(spec.defaults, "float16", regime="promoted", mixed={name: "float32"})
        for param in (param for param in spec.size_params if isinstance(spec.defaults[param], list)):
            settings: Settings = {**spec.defaults, param: []}
            if sizes.is_call(spec, settings) and [
                n for n, s in sizes.shapes(spec, settings).items() if not s
            ] == [name]:
                yield grid.case(settings, "float16", regime="promoted_far", mixed={name: "float32"})
    for settings in grid.singles if promoted else ():
        numbers = [
            name for name, value in settings.items() if type(value) is float and spec.defaults[name] is None
        ]
        if numbers and len(sizes.shapes(spec, settings)) < len(sizes.shapes(spec, spec.defaults)):
            far = {**settings, numbers[0]: _PAST_FLOAT16}
            yield from [grid.case(far, "float16", regime="promoted_far")] * sizes.is_call(spec, far)
