"""How much each step of a tape may be rounded by a reasonable kernel, in units of the dtype's u."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.builtins import container_take
from autograd.numpy import numpy_vjps, numpy_wrapper
from autograd.numpy.numpy_boxes import ArrayBox

from opconform.definition import primitives, singular
from opconform.definition.tape import ACCUMULATIONS, Step, Tape
from opconform.dtypes import Dtype

_MOVES = """
    reshape ravel transpose swapaxes moveaxis expand_dims squeeze atleast_1d atleast_2d atleast_3d
    concatenate_args array_from_args _array_from_scalar_or_array full fliplr flipud tril triu diag
    negative positive conj real imag abs fabs max amax min amin maximum minimum fmax fmin nan_to_num
"""
_EXACT = {
    ArrayBox.__getitem__,
    primitives.detach,
    primitives.factor,
    primitives.gather,
    primitives.stop,
    primitives.where,
    *(getattr(numpy_wrapper, name) for name in _MOVES.split()),
}
_SUMS = {anp.sum, anp.cumsum, primitives.scatter_add}
_CONTRACTIONS = {
    *(getattr(anp, name) for name in ("matmul", "dot", "inner", "tensordot", "einsum")),
    *(getattr(numpy_vjps, f"{name}_adjoint_{side}") for name in ("dot", "tensordot") for side in (0, 1)),
}
_ADDITIONS = {anp.add, anp.subtract, *ACCUMULATIONS}
_ARITHMETIC = {anp.add, anp.subtract, anp.multiply, anp.divide}
# A factor is rounded just once, by at most u, so its noise needs less margin than a step's.
_CONSTANT = 0.5
# Kernels compute these as exp(x) - 1 and (1 + tanh(x / 2)) / 2.
_ABSOLUTE = {anp.expm1, primitives.sigmoid}
_FACTORISATIONS = {container_take, anp.linalg.cholesky, singular.det, anp.linalg.pinv, anp.linalg.svd}


@dataclass(frozen=True)
class Arithmetic:
    # tiny / u: below this, rounding error is absolute.
    underflow: float
    # The accumulator's u over the dtype's.
    accumulator: float


def spreads(tape: Tape, order: list[int], arithmetic: Arithmetic, shift: float) -> dict[int, Any]:
    """The standard deviation of each inexact step's result. `shift` is the largest, as in x - max(x)."""
    found: dict[int, Any] = {}
    normalised, logged = _softmaxes(tape)
    # How many terms a step's elements sum, for sums of sums.
    terms: dict[int, float] = {}
    for index in order:
        step = tape.steps[index]
        if not _is_float(step.value):
            continue
        earlier = max((terms.get(parent, 1) for _, parent in step.links), default=1)
        if is_exact(step):
            terms[index] = earlier
            continue
        if step.function in _SUMS or step.function in _CONTRACTIONS:
            spread, terms[index] = _reduction(step, earlier if step.function in _SUMS else 1, arithmetic)
        elif step.function is primitives.blur:
            absolute = 0.0 if step.links[0][1] in normalised else step.args[1]
            spread = absolute + step.args[2] * np.abs(step.value) if step.args[2] else absolute
        elif adds_zero(step):
            spread = 0.0
            # A sum stays a sum, unless it is also repeated.
            terms[index] = earlier if np.size(step.args[step.links[0][0]]) == np.size(step.value) else 1
        else:
            spread = _elementwise(step, arithmetic)
        if step.function in (anp.divide, anp.multiply) and len(step.links) == 1 and earlier > 1:
            # A kernel may scale the terms before it sums them, and then each may underflow.
            spread = spread + arithmetic.underflow * np.sqrt(earlier) * (step.value != 0)
        second = dict(step.links).get(1)
        if step.function is anp.divide and second in logged:
            # Kernels take 1 / Σ exp as exp(-logsumexp), whose rounding a whole row shares.
            spread = spread * (1 + shift + np.abs(np.log(step.args[1])))
        if (
            step.function is anp.power
            and np.isrealobj(step.value)
            and second in found
            and found[second].shape == np.shape(step.args[0])
        ):
            # A negative number has only whole powers, and a whole exponent is not rounded.
            found[second] = np.asarray(found[second] * (step.args[0] >= 0))
        if np.any(spread):
            is_plain = np.shape(spread) == np.shape(step.value) and np.isfinite(step.value).all()
            found[index] = np.asarray(spread if is_plain else np.where(np.isfinite(step.value), spread, 0))
    return found


def shared_errors(tape: Tape, steps: Iterable[int], dtype: Dtype) -> dict[int, Any]:
    """The standard deviation that a rounded constant gives to all of a step's elements alike."""
    found = {}
    for index in steps:
        step = tape.steps[index]
        if step.function in _ARITHMETIC and len(step.links) == 1:
            constant = step.args[1 - step.links[0][0]]
            if not isinstance(constant, float) or not np.isfinite(constant) or np.iscomplexobj(step.value):
                continue
            value = np.where(np.isfinite(step.value), step.value, 0)
            if step.function in _ADDITIONS:
                # Values of the dtype, moved by one amount, all land equally far from the next.
                ulp = 2 * dtype.half_ulp(np.maximum(np.abs(value), abs(constant)))
                found[index] = (constant - ulp * np.rint(constant / ulp)) / dtype.u
            elif dtype.round(constant) != constant:
                found[index] = _CONSTANT * value
    return found


def _softmaxes(tape: Tape) -> tuple[set[int], set[int]]:
    """The exps that give a softmax, which no kernel takes from 1 - y; and their sums whose log is taken."""
    exps: dict[int, int] = {}
    sums, normalised, logged, shifted = set[int](), set[int](), set[int](), set[int]()
    for index, step in enumerate(tape.steps):
        parents = [parent for _, parent in step.links]
        if step.function is anp.exp:
            exps[index] = index
            # exp(x - logsumexp(x))
            normalised.update([index] if shifted.intersection(parents) else [])
        elif step.function is anp.log and sums.intersection(parents):
            logged.update(parents)
            shifted.add(index)
        elif shifted.intersection(parents) and (step.function in (anp.add, anp.subtract) or is_exact(step)):
            shifted.add(index)
        elif sums.intersection(parents) and is_exact(step):
            # A lowered reference reshapes the sum, or takes its size, before the log.
            sums.add(index)
        elif (source := next((exps[p] for p in parents if p in exps), None)) is not None:
            if step.function is anp.sum:
                sums.add(index)
                normalised.add(source)
            elif is_exact(step):
                exps[index] = source
    return normalised, logged


def is_exact(step: Step) -> bool:
    return step.function in _EXACT and not (step.function is anp.abs and np.iscomplexobj(step.args[0]))


def adds_zero(step: Step) -> bool:
    """As autograd does to give a gradient its shape."""
    return step.function is anp.add and len(step.links) == 1 and not np.any(step.args[1 - step.links[0][0]])


def _is_float(value: Any) -> bool:
    return isinstance(value, float | complex) or (isinstance(value, np.ndarray) and value.dtype.kind in "fc")


def _elementwise(step: Step, arithmetic: Arithmetic) -> Any:
    function, size = step.function, np.abs(step.value)
    # An exact zero is exact in every dtype; one from cancellation carries its operands' noise.
    plain = size + (arithmetic.underflow if size.all() else arithmetic.underflow * (size > 0))
    if function in _ADDITIONS:
        a, b = step.args[-2:]
        if a is None:
            return 0.0
        return plain if np.all(a) and np.all(b) else plain * ((a != 0) & (b != 0))
    if function in _ABSOLUTE:
        return size + 1
    if function is anp.power and (np.iscomplexobj(step.value) or np.any(np.mod(step.args[1], 0.5))):
        # exp(p log x), or an exponent that the dtype does not hold.
        return plain * (1 + np.abs(np.log(np.where(size > 0, size, 1))))
    if function is primitives.lgamma:
        # Formulas subtract terms of order 1 around its zeros.
        return size + 1
    if function is primitives.polygamma:
        return size + (step.args[0] == 0)
    if not np.size(size):
        return plain
    if function is primitives.dft:
        # The second term admits a direct DFT.
        n = size.shape[-1]
        return np.sqrt(np.log2(2 * n) * np.mean(size**2, -1, keepdims=True) + n * size**2 / 3) + plain
    if function in (anp.linalg.solve, anp.linalg.inv):
        return plain + _solution(step.args[0], size)
    if function in _FACTORISATIONS:
        return (
            (plain + np.sqrt(np.mean(size**2)))
            * np.sqrt(max(np.shape(size)[-1:], default=1) + 1)
            * (size > 0)
        )
    return plain


def _solution(a: Any, size: Any) -> Any:
    """Elimination solves (A + δA) x = b, so δx = A⁻¹ δA x. Pivoting spreads δA over all of A."""
    squares = np.abs(a) ** 2 + np.mean(np.abs(a) ** 2, (-2, -1), keepdims=True)
    return np.sqrt(a.shape[-1] * (np.abs(np.linalg.inv(a)) ** 2 @ squares @ size**2))


def _reduction(step: Step, earlier: float, arithmetic: Arithmetic) -> tuple[Any, float]:
    """Partial sums are rounded: variance n (Σ term² / 2 + sum² / 3), in the accumulator's precision."""

    def over(change: Any) -> Any:
        return step.function.fun(*(change(a) if _is_float(a) else a for a in step.args), **step.kwargs)

    if step.function is anp.sum and np.size(step.value) == np.size(step.args[0]):
        return 0.0, earlier
    size, count = np.abs(step.value), np.abs(over(lambda a: 1.0 * (a != 0)))
    if step.function in _SUMS and np.max(count, initial=0) <= 1:
        return 0.0, earlier
    squares = np.abs(over(lambda a: np.abs(a) ** 2))
    partial_sums = arithmetic.accumulator * np.sqrt(earlier * count * (squares / 2 + size**2 / 3))
    spread = np.hypot(size + arithmetic.underflow * np.sqrt(count), partial_sums)
    return spread, earlier * np.max(count, initial=1)
