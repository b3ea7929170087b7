"""A case's arrays. They follow from its id and the seed alone."""

import hashlib
import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.cases.extremes import Place, Shape
from opconform.cases.regimes import (
    REGIMES,
    UNBOUNDED,
    Regime,
    confine,
    fits,
    on_longest_axis,
    periodic,
)
from opconform.definition.scope import scope, word_of
from opconform.dtypes import DTYPES, FLOATS, INTEGERS, has_derivatives, is_complex, parts_of
from opconform.errors import InputError
from opconform.ids import Case
from opconform.spec.document import Key
from opconform.spec.op import Spec
from opconform.spec.schema import Input

MAX_ELEMENTS = 1 << 28
MAX_AXES = 16
# So that a few rows of thousands count in a weight's gradient, or thousands of equal ones fit float16.
_UPSTREAM_MASS = 32
# Moderate integers are the moderate floats times this, so that quotients and remainders vary.
_INTEGER_SCALE = 4


@dataclass(frozen=True)
class Slot:
    """An input as one case has it, before any value is drawn."""

    declared: Input
    key: Key
    dtype: str
    shape: Shape | None
    low: float
    high: float
    constant: bool
    same_as: str | None

    @property
    def is_float(self) -> bool:
        return self.dtype in DTYPES

    @property
    def is_data(self) -> bool:
        """Whether regimes choose its values. The others are indices, masks and the like."""
        return self.is_float or self.declared.dtype is None

    @property
    def is_drawn(self) -> bool:
        return self.shape is not None and self.same_as is None

    def takes(self, regime: Regime) -> bool:
        if regime.integers == ("only" if self.is_float else "never"):
            return False
        if regime.non_finite:
            return self.dtype in FLOATS and (self.declared.domain or not self.declared.range)
        if regime.outside == "cross":
            return self.dtype in FLOATS and self.declared.domain and min(-self.low, self.high) < UNBOUNDED
        return fits(regime, self.low, self.high)


@dataclass(frozen=True)
class Operands:
    """The tensors of one call. An input that is in neither `arrays` nor `aliases` is None."""

    arrays: dict[str, Any]
    dtypes: dict[str, str]
    # The arrays that are differentiated.
    variables: list[str]
    aliases: dict[str, str]
    # The case's.
    dtype: str = ""

    @property
    def batched(self) -> list[str]:
        """Those that vmap maps over: the variables, or in a call without any, the floats."""
        return self.variables or [name for name, dtype in self.dtypes.items() if has_derivatives(dtype)]

    def inputs(self, spec: Spec, replaced: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """As the spec's code sees them."""
        arrays, is_exact = self.arrays | dict(replaced or {}), self.are_exact(spec)
        for name, values in arrays.items():
            if is_complex(self.dtypes[name]):
                arrays[name] = values[..., 0] + 1j * values[..., 1]
            elif values.dtype.kind in "iu":
                is_data = is_exact and name in spec.model.inputs and not spec.model.inputs[name].dtype
                arrays[name] = values.astype(object if is_data else np.int64, copy=False)
        own = {} if "dtype" in spec.settings_scope else {"dtype": self.dtype}
        return (
            own | dict.fromkeys(spec.model.inputs) | arrays | {n: arrays[o] for n, o in self.aliases.items()}
        )

    def are_exact(self, spec: Spec) -> bool:
        """Whether integers of the case's dtype are Python's own, which never overflow."""
        return _is_numpy(spec) and DTYPES.keys().isdisjoint(self.dtypes.values())


def _is_numpy(spec: Spec) -> bool:
    return not spec.framework and not spec.objects


def slots(spec: Spec, case: Case, identity: str = "") -> dict[str, Slot]:
    """The inputs that are present, with those of an identity if one is named."""
    declared: dict[Key, Input] = {("inputs", name): found for name, found in spec.model.inputs.items()}
    if identity:
        declared |= {
            ("identities", identity, "inputs", n): i
            for n, i in spec.model.identities[identity].inputs.items()
        }
    names = {"dtype": case.dtype} | scope(
        spec, case.settings, [c for key, found in declared.items() for c in spec.input_codes(found, key)]
    )
    present: dict[str, Slot] = {}
    for key, found in declared.items():
        if found.when != "True" and not spec.code(found.when, *key, "when")(names):
            continue
        name, alias = str(key[-1]), found.same_as
        aliased = alias and spec.code(alias.when, *key, "same_as", "when")(names)
        if alias and aliased and alias.input not in present:
            raise InputError(
                spec.document.problem((*key, "same_as"), f"'{alias.input}' is absent in {case.id}")
            )
        own = word_of(spec.worded(found.dtype, *key, "dtype"), names) if found.dtype else case.dtype
        dtype = case.mixed.get(name, own)
        present[name] = Slot(
            found,
            key,
            dtype,
            _shape(spec, found, key, names),
            *_range(spec, found, key, names, dtype),
            constant=found.constant != "False" and bool(spec.code(found.constant, *key, "constant")(names)),
            same_as=(present[alias.input].same_as or alias.input) if alias and aliased else None,
        )
    return present


def drawn_elements(spec: Spec, case: Case) -> int:
    return sum(math.prod(slot.shape or ()) for slot in slots(spec, case).values() if slot.is_drawn)


def _shape(spec: Spec, declared: Input, key: Key, names: Mapping[str, Any]) -> Shape | None:
    if not declared.shape:
        return None
    code = spec.code(declared.shape, *key, "shape")
    value = code(names)
    try:
        shape = tuple(map(operator.index, value if np.iterable(value) else [value]))
    except TypeError:
        raise InputError(code.problem(f"{value!r} is not a list of integers")) from None
    if min(shape, default=0) < 0:
        raise InputError(code.problem(f"{list(shape)} has a negative length"))
    if math.prod(max(n, 1) for n in shape) > MAX_ELEMENTS or len(shape) > MAX_AXES:
        raise InputError(
            code.problem(f"{list(shape)} is over the limit of {MAX_ELEMENTS:,} elements or {MAX_AXES} axes")
        )
    return shape


def _range(
    spec: Spec, declared: Input, key: Key, names: Mapping[str, Any], dtype: str
) -> tuple[float, float]:
    """The ends, moved inward to values of the dtype; they cross if it has none there."""
    low, high = (-4, 4) if declared.dtype == "int64" else (-math.inf, math.inf)
    # A domain speaks of real numbers.
    if declared.range and not (declared.domain and is_complex(dtype)):
        ends = [spec.code(text, *key, "range", index)(names) for index, text in enumerate(declared.range)]
        if not all(isinstance(end, int | float | np.number) for end in ends) or not ends[0] <= ends[1]:
            raise InputError(spec.document.problem((*key, "range"), f"{ends} is not [low, high]"))
        low, high = ends
    if dtype in DTYPES:
        return DTYPES[dtype].inside(low, high)
    first, last = INTEGERS[dtype]
    if declared.dtype == "int64":
        first, last = max(first, -(2**62)), min(last, 2**62)
    elif declared.dtype or not _is_numpy(spec):
        # The reference sees it as int64.
        last = min(last, INTEGERS["int64"][1])
    return math.ceil(max(low, first)), math.floor(min(high, last))


def targets(case: Case, present: Mapping[str, Slot]) -> list[str]:
    """The inputs that the regime reaches and fits. The data are the first and those of its shape."""
    regime = REGIMES[case.regime]
    drawn = {name: slot for name, slot in present.items() if slot.is_drawn and slot.is_data}
    fitting = [n for n, s in drawn.items() if s.takes(regime)]
    if case.focus:
        return [name for name in fitting if name == case.focus]
    shape = next((slot.shape for slot in drawn.values()), None)
    if regime.matrices_only:
        return [name for name in fitting if drawn[name].shape != shape and len(drawn[name].shape or ()) > 1]
    return [name for name in fitting if not regime.data_only or drawn[name].shape == shape]


def can_draw(case: Case, present: Mapping[str, Slot]) -> bool:
    in_range = all(slot.low <= slot.high for slot in present.values())
    needs_none = case.regime in ("normal", "real", "probe", "empty") or REGIMES[case.regime].matrices_only
    return in_range and (needs_none or bool(targets(case, present)))


def generator(spec: Spec, case: Case, seed: int, purpose: str) -> np.random.Generator:
    # Layouts, literals and dtypes leave the draws alone, so a plainer form of a case has the same values.
    params = {name: value for name, value in case.settings.items() if name in spec.defaults}
    plain = Case(case.op, "", params, regime=case.regime, focus=case.focus)
    return np.random.default_rng(
        int.from_bytes(hashlib.sha256(f"{seed} {plain.id} {purpose}".encode()).digest())
    )


def draw_operands(spec: Spec, case: Case, seed: int, identity: str = "") -> Operands:
    present = slots(spec, case, identity)
    reached = targets(case, present)
    operands = Operands({}, {}, [], {}, case.dtype)
    for name, slot in present.items():
        if slot.same_as:
            operands.aliases[name] = slot.same_as
            continue
        if name in case.settings:
            values = _literal(case, name, slot)
        else:
            values = None
            if slot.shape is not None:
                regime = case.regime if name in reached or not slot.is_data else "normal"
                own, shared = generator(spec, case, seed, name), generator(spec, case, seed, "")
                place = Place(
                    slot.shape, slot.dtype, slot.low, slot.high, [name] == reached[:1], name in case.mixed
                )
                values = _repeated(_draw(slot, place, REGIMES[regime], own, shared), case.layout, slot.dtype)
            if slot.declared.value:
                values = _computed(spec, case, name, slot, operands, values)
        operands.arrays[name], operands.dtypes[name] = cast(values, slot.dtype), slot.dtype
        if has_derivatives(slot.dtype) and not slot.constant:
            operands.variables.append(name)
    return operands


def _computed(spec: Spec, case: Case, name: str, slot: Slot, earlier: Operands, drawn: Any) -> Any:
    own = {} if drawn is None else {name: cast(drawn, slot.dtype)}
    inputs = replace(earlier, dtypes=earlier.dtypes | {name: slot.dtype}).inputs(spec, own)
    code = spec.code(slot.declared.value or "", *slot.key, "value")
    with np.errstate(all="ignore"):
        values = code(scope(spec, case.settings, [code]) | {name: None} | inputs)
    kinds = "fiubc" if is_complex(slot.dtype) else "fiub" if slot.is_float else "fiubO"
    if np.asarray(values).dtype.kind not in kinds or values is None:
        raise InputError(code.problem("is not an array of real numbers"))
    return parts_of(values) if is_complex(slot.dtype) else values


def cast(values: Any, dtype: str) -> Any:
    if dtype not in DTYPES:
        return np.asarray(values, dtype)
    found = DTYPES[dtype]
    # One float8 has no inf.
    return found.round(np.clip(values, -found.largest, found.largest) if found.is_storage else values)


def _draw(
    slot: Slot, place: Place, regime: Regime, own: np.random.Generator, shared: np.random.Generator
) -> Any:
    def drawn() -> Any:
        return regime.placed(own, shared, place) if regime.placed else regime.draw(own, shared, place.shape)

    def inside(values: Any) -> Any:
        return confine(regime, values, slot.low, slot.high, own)

    if slot.is_float:
        # Adding zero leaves no -0, which would choose the other side of a branch cut.
        return (
            np.stack([inside(drawn()), inside(drawn())], -1) + 0.0
            if is_complex(slot.dtype)
            else inside(drawn())
        )
    if slot.is_data and regime.integers == "only":
        return drawn()
    if slot.is_data:
        return drawn() > 0 if slot.dtype == "bool" else np.rint(inside(_INTEGER_SCALE * drawn()))
    ends = int(slot.low), int(slot.high)
    if regime.outside == "clip":
        return own.choice(ends, place.shape)
    if regime.repeats and slot.dtype != "bool":
        return own.choice(own.integers(*ends, 2, endpoint=True), place.shape)
    return own.integers(*ends, place.shape, endpoint=True)


def _repeated(values: Any, layout: str, dtype: str) -> Any:
    """A stride of 0 needs equal slices."""
    return (
        np.broadcast_to(values[:1], values.shape).copy()
        if layout == "broadcast" and np.ndim(values) > is_complex(dtype)
        else values
    )


def _literal(case: Case, name: str, slot: Slot) -> Any:
    """A complex number is a pair."""
    shape = None if slot.shape is None else (*slot.shape, *[2] * is_complex(slot.dtype))
    try:
        values = np.asarray(case.settings[name], float if slot.is_float else slot.dtype)
        return (
            values
            if shape is None
            else np.resize(values, shape)
            if values.ndim == 0
            else values.reshape(shape)
        )
    except (ValueError, TypeError, OverflowError):
        raise InputError(f"case '{case.id}': '{name}' is not an array of shape {shape}") from None


def direction(
    spec: Spec, case: Case, seed: int, purpose: str, shape: Shape, dtype: str, layout: str = "c"
) -> Any:
    """An upstream gradient or a tangent: random, since with ones softmax's gradient is always zero."""
    values = generator(spec, replace(case, focus=""), seed, purpose).standard_normal(shape)
    # Away from zero, where it would hide its element of the Jacobian.
    values += np.copysign(0.25, values)
    values = periodic(np.abs(values)) / _UPSTREAM_MASS if REGIMES[case.regime].is_periodic else values
    if mass := REGIMES[case.regime].mass:
        values = np.where(on_longest_axis(mass, shape), _UPSTREAM_MASS * values, values)
    return cast(_repeated(np.asarray(values), layout, dtype), dtype)
