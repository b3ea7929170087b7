"""Calls at the edges of what a spec allows, which it need not list. A backend may refuse any of them."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

import autograd.numpy as anp
import numpy as np

from opconform.cases import sizes
from opconform.cases.data import draw_operands
from opconform.cases.grid import Grid
from opconform.cases.sizes import Settings, Trial
from opconform.definition import primitives, singular
from opconform.definition.scope import holds, scope
from opconform.errors import InputError
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.worker import snippets

# Each costs the backends that compile a new trace.
_MOST_EMPTY, _MOST_MIXTURES = 3, 5
# A whole param that is still valid this far from its default has no end to speak of.
_REACH = 8
_FACTORISATIONS = {singular.det, anp.linalg.svd, anp.linalg.eigh, anp.linalg.pinv, anp.linalg.norm}
_POINTWISE = {
    getattr(primitives, name)
    for name in ("where", "sigmoid", "strict_expm1", "erf", "erfc", "erfinv", "lgamma", "polygamma")
}


def edge_cases(grid: Grid) -> Iterator[Case]:
    yield from _empty(grid)
    yield from _without_axes(grid)
    yield from _params(grid)
    if cost := sizes.cost(grid.spec, grid.spec.defaults):
        yield from _values(grid, cost)


def _outputs(grid: Grid, settings: Settings) -> list[Any] | None:
    """None if these params are no valid call."""
    spec = grid.spec
    try:
        if not holds(spec, settings, spec.conditions):
            return None
        operands = draw_operands(spec, grid.case(settings, spec.trial_dtype), 0)
        return list(map(np.asarray, reference_outputs(spec, scope(spec, settings) | operands.inputs(spec))))
    except InputError:
        return None


def _empty(grid: Grid) -> Iterator[Case]:
    """The first dimension and the last ones, each at 0. Equal sizes of several params may be one."""
    spec, found = grid.spec, dict[str, Settings]()
    current = sizes.sizes_of(spec, spec.defaults)
    for handle, size in current.items():
        peers = [h for h, n in current.items() if n == size and (h == handle or h[0] != handle[0])]
        choices = (sizes.resized(spec.defaults, handles, 0) for handles in ([handle], peers))
        if settings := next((each for each in choices if _outputs(grid, each) is not None), None):
            found[repr(settings)] = settings
    first, rest = list(found.values())[:1], list(found.values())[1:]
    yield from (grid.case(s, grid.steady, regime="empty") for s in first + rest[1 - _MOST_EMPTY :])


def _without_axes(grid: Grid) -> Iterator[Case]:
    spec = grid.spec
    lists: dict[str, Any] = {name: [] for name in spec.size_params if isinstance(spec.defaults[name], list)}
    for settings in ({**single, **lists} for single in grid.singles if lists):
        outputs = _outputs(grid, settings)
        # A reference that gives axes here was not written with such an input in mind.
        if outputs and not any(y.ndim for y in outputs) and not sizes.lead_shape(spec, settings):
            yield grid.case(settings, grid.steady, regime="probe")
            return


def _params(grid: Grid) -> Iterator[Case]:
    spec = grid.spec

    def is_defined(name: str, settings: Settings) -> bool:
        cost, outputs = sizes.cost(spec, settings), _outputs(grid, settings)
        if not cost or not outputs or not all(np.all(np.abs(y) < np.inf) for y in outputs):
            return False
        # A result may be finite by luck after a division by zero. A mask's -inf is there in any case.
        usual = sizes.cost(spec, {**settings, name: spec.defaults[name]})
        return cost.is_finite or not (usual and usual.is_finite)

    # Those in a block go only with the values beside them.
    for name in (n for n in spec.model.params if n in spec.reference_params and n not in spec.model.fixed):
        listed = spec.values(name)
        kinds = {type(value) for value in listed if value is not None}
        if kinds == {int}:
            edges = _whole_edges(spec.defaults, name, next(v for v in listed if v is not None), is_defined)
            found = [spec.defaults | {name: edge} for edge in edges if edge not in listed]
        elif float in kinds and kinds <= {int, float}:
            # A zero may matter only beside a value of another param, as a scale does beside a mask.
            found = [{**settings, name: 0.0} for settings in grid.short[:_MOST_MIXTURES] if 0 not in listed]
            found += [spec.defaults | {name: edge} for edge in _bounds(grid, name) if edge not in listed]
        else:
            continue
        yield from (
            grid.case(settings, grid.steady, regime="probe")
            for settings in found
            if is_defined(name, settings)
        )


def _whole_edges(
    defaults: Settings, name: str, start: int, is_defined: Callable[[str, Settings], bool]
) -> Iterator[int]:
    """Zero, and the last valid value in each direction."""
    yield 0
    for step in (-1, 1):
        values = range(start + step, start + step * _REACH, step)
        if (
            invalid := next((v for v in values if not is_defined(name, {**defaults, name: v})), None)
        ) is not None:
            yield invalid - step


def _bounds(grid: Grid, name: str) -> list[float]:
    """The numbers that `where` compares a param with."""
    found = []
    for code in (code for code in grid.spec.conditions if name in code.reads):
        for node in ast.walk(snippets.parse(code.text, code.file, code.line)):
            sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
            if any(isinstance(side, ast.Name) and side.id == name for side in sides):
                found += [number for side in sides if (number := _number(side)) is not None]
    return found


def _number(node: ast.expr) -> float | None:
    try:
        return float(ast.literal_eval(node))
    except (ValueError, TypeError):
        return None


def is_pointwise(grid: Grid, cost: Trial) -> bool:
    """Whether each output element depends on one element of each input, so that no order of terms matters."""
    ufuncs = {f for f in cost.functions if isinstance(f.fun, np.ufunc) and not f.fun.signature}
    lead = sizes.lead_shape(grid.spec, grid.spec.defaults)
    return cost.functions <= ufuncs | _POINTWISE and all(shape == lead for shape in cost.output_shapes)


def _values(grid: Grid, cost: Trial) -> Iterator[Case]:
    spec, steady = grid.spec, grid.steady
    operands = sum(
        slot.is_drawn and slot.is_float for slot in grid.slots(grid.case(spec.defaults, steady)).values()
    )
    if is_pointwise(grid, cost):
        # Kernels keep float16's subnormals, and may flush the others'.
        yield grid.case(spec.defaults, "float16", regime="subnormal")
        yield grid.case(spec.defaults, steady, regime="huge_tiny")
        if operands > 1:
            yield grid.case(spec.defaults, steady, regime="tiny_huge")
            yield grid.case(spec.defaults, "float16", regime="subnormals")
        if operands > 1 and cost.decides:
            yield from (
                grid.case(spec.defaults, dtype, regime="quotients") for dtype in (steady, grid.wandering)
            )
    if anp.logaddexp in cost.functions or cost.functions >= {anp.max, anp.exp}:
        yield grid.case(spec.defaults, steady, regime="masked")
    if cost.functions & _FACTORISATIONS:
        yield from (
            grid.case(spec.defaults, grid.wandering, regime=name) for name in ("rank_deficient", "repeated")
        )
