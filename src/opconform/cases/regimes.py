"""Value regimes: the kinds of numbers that an input is filled with."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from opconform.cases import extremes
from opconform.cases.extremes import Place, Shape
from opconform.ids import Case

# The second generator is the same for every input of a case.
Draw = Callable[[np.random.Generator, np.random.Generator, Shape], Any]
# No draw of a unit normal goes this far from its mean.
_NORMAL_REACH = 6
# Among 4,099 values of 1 / this, one of this size has about half of the sum, the squares and the exps.
_MASS = 8
# A multiple of the widths of vectors and tiles, so that what is left over lies in a kernel's remainder.
_TILE = 32
# It divides those widths, and leaves a row enough different values to have a variance.
_PERIOD = 4
# Elements, which cover a kernel's first and last blocks.
_VAST_ENDS = 4096
# Of a wave's height to its noise.
_SMOOTHNESS = 128
# A range's end from here on is only that of the dtype.
UNBOUNDED = 2.0**15


@dataclass(frozen=True)
class Regime:
    draw: Draw
    # It fits an input whose range meets one of these intervals.
    needs: tuple[tuple[float, float], ...] = ((-math.inf, math.inf),)
    # Outside the range: "fold" back in, which keeps values distinct, or "clip", which reaches the ends.
    # "cross" puts values beyond the ends of a domain on purpose.
    outside: Literal["fold", "clip", "cross"] = "fold"
    # Only the data take it, and weights stay at unit scale.
    data_only: bool = False
    # Moderate and distinct values, where every element is expected to be judged.
    tame: bool = False
    non_finite: bool = False
    # The highest derivative that is checked.
    order: int = 2
    # Only the matrices beside the data take it.
    matrices_only: bool = False
    # It is drawn only for the dtypes, sizes and ops where it can matter.
    on_demand: bool = False
    # Every input and upstream gradient repeats along its longest axis, so that all tiles have one sum.
    is_periodic: bool = False
    # From the length of the longest axis to the places on it that hold most of a row's mass.
    mass: Callable[[int], slice] | None = None
    # Integer inputs take only two values.
    repeats: bool = False
    # Whether some literal values are of its kind, where `needs` does not say.
    marks: Callable[[Any], Any] | None = None
    # In place of `draw`, for values that depend on the dtype or on the input's place in the call.
    placed: Callable[[np.random.Generator, np.random.Generator, Place], Any] | None = None
    # Whether a case in an integer dtype takes it too, or only such a case.
    integers: Literal["never", "too", "only"] = "never"
    # The spec does not list such calls, so a backend may refuse one. It may not give a wrong result.
    may_refuse: bool = False
    # The known deviations of this other regime hold in it too.
    like: str = ""


def _normal(scale: float = 1.0, offset: float = 0.0) -> Draw:
    return lambda own, shared, shape: offset + scale * own.standard_normal(shape)


def _offset(offset: float) -> Regime:
    def marks(x: Any) -> Any:
        return np.abs(x - offset) < _NORMAL_REACH

    return Regime(_normal(offset=offset), ((offset, offset),), data_only=True, marks=marks)


def _massed(places: Callable[[int], slice]) -> Regime:
    def draw(own: np.random.Generator, shared: np.random.Generator, shape: Shape) -> Any:
        values = own.standard_normal(shape)
        return np.where(on_longest_axis(places, shape), _MASS + np.abs(values), values / _MASS)

    return Regime(
        draw,
        ((_MASS, 2 * _MASS),),
        data_only=True,
        order=1,
        on_demand=True,
        mass=places,
        marks=lambda x: False,
    )


def periodic(values: Any) -> Any:
    if not np.size(values) or not np.ndim(values):
        return values
    axis = values.ndim - 1 - int(np.argmax(values.shape[::-1]))
    return np.take(values, np.arange(values.shape[axis]) % _PERIOD, axis)


def _vast(own: np.random.Generator, shared: np.random.Generator, shape: Shape) -> Any:
    """It repeats, so that a sum's errors add up, but not at its ends, so that a wrong address shows."""
    flat = np.resize(np.abs(own.standard_normal(_PERIOD)), math.prod(shape))
    for end in (flat[:_VAST_ENDS], flat[-_VAST_ENDS:]):
        end[:] = np.abs(own.standard_normal(end.size))
    return flat.reshape(shape)


def _smooth(own: np.random.Generator, shared: np.random.Generator, shape: Shape) -> Any:
    """About one wave along each axis, and enough noise for a matrix to have full rank."""
    places = np.indices(shape, sparse=True)
    waves = (np.sin(2 * np.pi * (own.uniform(0.5, 1) * i / n + own.random())) for i, n in zip(places, shape))
    return sum(waves, own.standard_normal(shape) / _SMOOTHNESS)


def on_longest_axis(places: Callable[[int], slice], shape: Shape) -> Any:
    """A mask that broadcasts to `shape`. Of equal axes it takes the last."""
    if not shape:
        return np.True_
    marked = np.zeros(max(shape), bool)
    marked[places(marked.size)] = True
    return marked.reshape(-1, *[1] * shape[::-1].index(marked.size))


def _one_sign(scale: float) -> Draw:
    return lambda own, shared, shape: scale * np.abs(own.standard_normal(shape))


def _each_of(own: np.random.Generator, values: Any, shape: Shape) -> Any:
    """Every value that there is room for, in random places."""
    return own.permutation(np.resize(own.permutation(values), math.prod(shape))).reshape(shape)


def _exactly(*sizes: float) -> Draw:
    return lambda own, shared, shape: _each_of(own, [*sizes, *(-size for size in sizes)], shape)


def _beyond(size: float) -> tuple[tuple[float, float], ...]:
    return (-math.inf, -size), (size, math.inf)


def _spread(own: np.random.Generator, shared: np.random.Generator, shape: Shape) -> Any:
    sizes = np.array([1e-4, 1e-2, 1, 30, 89, 100, 300, 1e3, 1e4])
    return _each_of(own, [0, *sizes, *-sizes, *own.standard_normal(5)], shape)


def _is_extreme(x: Any) -> Any:
    return (np.abs(x) <= 1e-2) | (np.abs(x) >= 30)


def _zeros(own: np.random.Generator, shared: np.random.Generator, shape: Shape) -> Any:
    values = own.standard_normal(shape) * _each_of(own, [0, 1], shape)
    if len(shape) > 1 and shape[0] > 1:
        values[-1] = 0
    return values


def _sprinkled(*special: float, every: float) -> Draw:
    def draw(own: np.random.Generator, shared: np.random.Generator, shape: Shape) -> Any:
        values = own.standard_normal(math.prod(shape))
        count = min(values.size, len(special) * (1 + int(values.size // every)))
        values[own.choice(values.size, count, replace=False)] = np.resize(special, count)
        return values.reshape(shape)

    return draw


def _ties(own: np.random.Generator, shared: np.random.Generator, shape: Shape) -> Any:
    """Three values for all inputs; operands of one shape also agree throughout their first half."""
    levels = np.abs(shared.standard_normal(3)) * [1, -1, 1]
    size = math.prod(shape)
    return np.where(
        np.arange(size) < size / 2, shared.choice(levels, size), own.choice(levels, size)
    ).reshape(shape)


def _on_demand(draw: Draw | None = None, **fields: Any) -> Regime:
    return Regime(draw or _normal(), on_demand=True, marks=lambda x: False, **fields)


_edge = partial(_on_demand, may_refuse=True)

REGIMES: dict[str, Regime] = {
    "normal": Regime(_normal(), tame=True, integers="too", marks=lambda x: np.all(np.abs(x) < _NORMAL_REACH)),
    "positive": Regime(_one_sign(1), ((1e-3, math.inf),), tame=True, repeats=True, integers="too"),
    "negative": Regime(_one_sign(-1), ((-math.inf, -1e-3),), tame=True, integers="too"),
    "small": Regime(_normal(2**-7), ((-(2**-6), 2**-6),), tame=True),
    "large": Regime(_normal(8), _beyond(2), tame=True),
    "huge": Regime(_normal(64), _beyond(16), data_only=True),
    "offset64": _offset(64),
    "offset1e3": _offset(1e3),
    "offset1e4": _offset(1e4),
    "pm30": Regime(_exactly(30), outside="clip", data_only=True, marks=lambda x: np.abs(x) >= 30),
    "pm100": Regime(_exactly(89, 100), _beyond(31), "clip", data_only=True),
    "pm1e3": Regime(_exactly(300, 1e3), _beyond(101), "clip", data_only=True),
    "pm1e9": Regime(_exactly(1e9), _beyond(1e5), "clip", data_only=True),
    "negative1e9": Regime(
        lambda own, shared, shape: own.uniform(-3e9, -1e9, shape), ((-3e9, -2e9),), data_only=True
    ),
    "spread": Regime(_spread, outside="clip", data_only=True, marks=_is_extreme),
    "zeros": Regime(_zeros, ((0, 0),), integers="too"),
    "one_zero": Regime(_sprinkled(0, every=math.inf), ((0, 0),)),
    "ties": Regime(
        _ties, repeats=True, integers="too", marks=lambda x: np.unique(x).size < x.size or not x.ndim
    ),
    "integers": Regime(
        lambda own, shared, shape: _each_of(own, np.arange(-2.0, 4), shape), ((-2, 3),), "clip"
    ),
    "inf": Regime(
        _sprinkled(np.inf, -np.inf, every=64), data_only=True, non_finite=True, order=0, marks=np.isinf
    ),
    "nan": Regime(_sprinkled(np.nan, every=32), data_only=True, non_finite=True, order=0, marks=np.isnan),
    "outside": Regime(_normal(), outside="cross", data_only=True, order=0, marks=lambda x: False),
    # Their variance is near the usual eps. A derivative cubes 1 / std, which a dtype of short range cannot.
    "slight": Regime(_normal(2**-8), ((-(2**-7), 2**-7),), data_only=True, order=0, on_demand=True),
    "tiny": Regime(_normal(2**-10), ((-(2**-9), 2**-9),), data_only=True, order=1, on_demand=True),
    # Equal terms round alike, so the errors of a narrow accumulator add up where they would cancel.
    "periodic": Regime(
        lambda own, shared, shape: periodic(np.abs(own.standard_normal(shape))),
        ((1e-3, math.inf),),
        order=1,
        on_demand=True,
        is_periodic=True,
        marks=lambda x: False,
    ),
    # Scaled as a model's are, so that a long sum of products saturates nothing after it.
    "initialised": Regime(
        lambda own, shared, shape: own.standard_normal(shape) / math.sqrt(max(shape)),
        matrices_only=True,
        order=1,
        on_demand=True,
        marks=lambda x: False,
    ),
    # Derivatives would take several times as long, and 5 GB.
    "vast": Regime(_vast, order=0, on_demand=True, marks=lambda x: False),
    # In noise, a rounded coordinate changes a sample as much as a wrong address does.
    "smooth": Regime(_smooth, data_only=True, order=1, on_demand=True, marks=lambda x: False),
    "mass_first": _massed(lambda n: slice(1)),
    "mass_last": _massed(lambda n: slice(n - 1, None)),
    "mass_rest": _massed(lambda n: slice(n - (n % _TILE or _TILE // 4), None)),
    # At a model's sizes, second derivatives would take several times the memory.
    "real": _on_demand(order=1, like="normal"),
    "ends": _on_demand(placed=extremes.ends, integers="only"),
    "wide": _on_demand(placed=extremes.wide, integers="only"),
    "binades": _on_demand(placed=extremes.every_binade, data_only=True, order=0),
    "empty": _edge(integers="too", order=1),
    # Ordinary values, in a call at the edge of what the spec allows.
    "probe": _edge(integers="too", like="normal"),
    "masked": _edge(extremes.masked, data_only=True, non_finite=True, order=0, like="inf"),
    "rank_deficient": _edge(extremes.rank_deficient, data_only=True),
    "repeated": _edge(extremes.repeated_values, data_only=True),
    "huge_tiny": _edge(placed=partial(extremes.opposite, True), order=0),
    "tiny_huge": _edge(placed=partial(extremes.opposite, False), order=0),
    "subnormal": _edge(placed=extremes.subnormal, order=1),
    "subnormals": _edge(
        placed=lambda own, shared, place: extremes.subnormal(own, shared, replace(place, is_first=True)),
        order=0,
    ),
    "quotients": _edge(placed=extremes.quotients, order=0),
    # Frameworks differ in the result's dtype here, and so in what an upstream gradient must be.
    "promoted": _edge(order=0),
    "promoted_far": _edge(placed=extremes.beyond_float16, order=0),
    # The values that `opconform.check` was given. Nothing is drawn, so it fits no input that is.
    "example": Regime(_normal(), needs=(), tame=True, on_demand=True, marks=lambda x: False),
}
GENERAL = {name: regime for name, regime in REGIMES.items() if not regime.on_demand}


_FINE = ("float32", "float64", "complex64", "complex128")


def is_plain(case: Case) -> bool:
    """The cases that also take variants about structure, such as subsets, where hard values add little."""
    return (case.regime, case.layout, case.gy_layout) == ("normal", "c", "c") and case.dtype in _FINE


def takes_second_jvp(case: Case) -> bool:
    """Fewer still, since frameworks take far longer over it than over any other check."""
    if case.regime in ("zeros", "one_zero", "ties"):
        return case.dtype == "float32"
    return case.regime == "example" or (is_plain(case) and (case.dtype == "float64" or not case.settings))


def fits(regime: Regime, low: float, high: float) -> bool:
    return any(low <= end and start <= high for start, end in regime.needs)


def resembles(name: str, literal: Any) -> bool:
    regime, values = REGIMES[name], np.asarray(literal, float)
    if regime.marks:
        return bool(np.any(regime.marks(values)))
    return any(np.any((start <= values) & (values <= end)) for start, end in regime.needs)


def confine(regime: Regime, values: Any, low: float, high: float, own: np.random.Generator) -> Any:
    if regime.non_finite:
        return values
    if regime.outside == "cross":
        return _crossing(values, low, high, own)
    if not np.size(values) or low <= np.min(values) <= np.max(values) <= high:
        return values
    if regime.outside == "fold":
        values = np.where(values < low, 2 * low - values, np.where(values > high, 2 * high - values, values))
        share = own.random(np.shape(values))
        values = np.where((values < low) | (values > high), low * (1 - share) + high * share, values)
    return np.clip(values, low, high)


def _crossing(values: Any, low: float, high: float, own: np.random.Generator) -> Any:
    """From the nearer end: a little beyond it, well beyond it, on it, and inside."""
    is_low = (values < 0 if max(-low, high) < UNBOUNDED else -low < UNBOUNDED) * np.ones_like(values, bool)
    steps = _each_of(own, [2**-6, 1, 0, -0.25, -0.5], np.shape(values)) * (0.5 + np.abs(values))
    return np.where(is_low, low - steps, high + steps)
