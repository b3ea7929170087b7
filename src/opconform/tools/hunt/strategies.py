"""What Hypothesis draws. It picks each array's recipe and NumPy fills it, so a case holds many values."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from hypothesis import strategies as st

from opconform.cases.data import Slot, can_draw
from opconform.cases.regimes import GENERAL, REGIMES, confine
from opconform.cases.sizes import resized, sizes_of
from opconform.ids import Case
from opconform.spec.op import Spec
from opconform.tools.hunt.points import Point, ties
from opconform.worker.layouts import LAYOUTS

_TILES = [n + side for n in (16, 32, 48, 64, 96, 128, 256, 512, 1024, 2048, 4096) for side in (-1, 0, 1)]
# Hypothesis favours the ends of a wide range of integers, and a fault may lie at any size.
_LENGTHS = st.one_of(
    st.sampled_from(range(1, 25)),
    st.sampled_from(range(1, 73)),
    st.sampled_from(range(25, 137)),
    st.sampled_from(range(137, 600)),
    st.sampled_from(_TILES),
)


@st.composite
def points(draw: st.DrawFn, spec: Spec, dtypes: Sequence[str]) -> Point | None:
    """None where the draw is no valid call."""
    params = {name: value for axis in spec.axes for name, value in draw(st.sampled_from(axis)).items()}
    for name in (n for n in spec.model.params if n in spec.reference_params and n not in spec.model.fixed):
        if draw(st.integers(0, 2)) == 2:
            params = _if_valid(
                spec, params, params | {name: draw(_unlisted(params[name], spec.values(name)))}
            )
    params = _sizes(draw, spec, params)
    dtype = draw(st.sampled_from([*(d for d in dtypes if d in ("float32", "float64")), *dtypes]))
    layouts = st.sampled_from(["c"] * len(LAYOUTS) + list(LAYOUTS))
    base = Case(spec.op, dtype, params, draw(layouts), draw(layouts.filter(lambda name: name != "mixed")))
    point = Point(spec, base, {})
    if not point.is_valid():
        return None
    # Hypothesis repeats simple choices, which would repeat the values too, were the seed its draw alone.
    rng = np.random.default_rng([draw(st.integers(0, 2**32)), *base.id.encode()])
    if draw(st.integers(0, 3)) == 3:
        hard = point.changed(regime=draw(st.sampled_from(list(GENERAL))))
        return hard if can_draw(hard.base, hard.slots) else point
    shape = next((slot.shape for slot in point.free.values() if slot.is_float), None)
    arrays = {}
    for name, slot in point.free.items():
        # As in the regimes, weights stay moderate, so that extremes probe the op and not the dtype.
        reach = (2 if dtype == "float16" else 4) if slot.shape == shape else 0
        values = _floats(draw, rng, slot, reach) if slot.is_float else _integers(rng, slot)
        arrays[name] = (
            np.broadcast_to(values[:1], values.shape)
            if base.layout == "broadcast" and values.ndim
            else values
        )
    return point.with_arrays(**arrays)


def _if_valid(spec: Spec, params: dict[str, Any], *others: dict[str, Any]) -> dict[str, Any]:
    valid = (other for other in others if Point(spec, Case(spec.op, "float64", other), {}).is_valid())
    return next(valid, params)


def _unlisted(value: Any, listed: Sequence[Any]) -> st.SearchStrategy[Any]:
    """Numbers among the listed ones; counts may go a little higher."""
    if isinstance(value, list):
        entries = [entry for other in listed if isinstance(other, list) for entry in other]
        return st.tuples(*(_unlisted(entry, entries) for entry in value)).map(list)
    numbers = [other for other in listed if type(other) is type(value) and type(other) in (int, float)]
    numbers = [number for number in numbers if abs(number) < 1e15]
    if len(set(numbers)) < 2:
        return st.just(value)
    low, high = min(numbers), max(numbers)
    if isinstance(value, int):
        return st.integers(low, high + 3 * (low >= 0))
    return st.integers(0, 40).map(
        lambda step: min(max(float(f"{low + (high - low) * step / 40:.3g}"), low), high)
    )


def _sizes(draw: st.DrawFn, spec: Spec, params: dict[str, Any]) -> dict[str, Any]:
    """A few dimensions made short, and then one or two of any length."""
    handles = list(sizes_of(spec, params))
    for lengths, counts in ((st.integers(1, 5), (0, 3)), (_LENGTHS, (1, 2))) if handles else ():
        for _ in range(draw(st.integers(*counts))):
            handle, size = draw(st.sampled_from(handles[::-1])), draw(lengths)
            groups = ties(sizes_of(spec, params), handle)
            params = _if_valid(spec, params, *(resized(params, group, size) for group in groups))
    return params


def _floats(draw: st.DrawFn, rng: np.random.Generator, slot: Slot, reach: int) -> Any:
    """`reach` is the largest power of ten."""
    shape, kind = slot.shape or (), draw(st.sampled_from(["uniform", "normal", "decades", "steps"]))
    scale = 10.0 ** (draw(st.sampled_from([s for s in (1, 0, 2, 3, 4, -2, 5, 6, 8) if s <= 2 * reach])) / 2)
    if kind == "uniform":
        values = rng.uniform(-scale, scale, shape)
    elif kind == "normal":
        values = scale * rng.standard_normal(shape)
    elif kind == "decades":
        values = rng.choice([-1, 1], shape) * 10.0 ** rng.uniform(-4, np.log10(scale) + 0.5, shape)
    else:
        # Exact points: zeros, integers and their halves and quarters, with ties among them.
        values = np.round(4 * rng.uniform(-scale - 1, scale + 1, shape)) / 4
    values = np.abs(values) if draw(st.integers(0, 5)) == 5 else values
    return np.asarray(confine(REGIMES["normal"], values, slot.low, slot.high, rng))


def _integers(rng: np.random.Generator, slot: Slot) -> Any:
    return np.asarray(rng.integers(int(slot.low), int(slot.high), slot.shape, endpoint=True))
