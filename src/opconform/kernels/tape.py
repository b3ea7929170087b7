"""Reverse-mode differentiation, and the arithmetic of its tensors.

Every rule is written with differentiable kernels, so a gradient is itself on the tape: the Hessian
product is the gradient of a gradient, and the JVP is the gradient of a VJP in its upstream gradient.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np

from opconform.kernels.arrays import Array, Shape, arithmetic_settings, module_of

# An array, a Tensor or, as an operand of arithmetic, a Python number.
Value = Any
Values = Sequence[Value]
# (the outputs' gradients, the outputs, which inputs need a gradient) to the inputs' gradients.
Rule = Callable[[Values, Values, Sequence[bool]], Values]
Function = Callable[[dict[str, Value]], Values]

NOT_A_KERNEL = "a tape tensor was passed to a function that is not an opconform kernel"


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """One recorded call. It holds its outputs' arrays, not their tensors, so the tape has no cycles."""

    inputs: Values
    outputs: Sequence[Array]
    rule: Rule
    order: int = field(default_factory=itertools.count().__next__)

    def tensors(self) -> tuple[Tensor, ...]:
        return tuple(Tensor(self, slot) for slot in range(len(self.outputs)))


@dataclass(frozen=True, slots=True)
class Tensor:
    """One output of a recorded call."""

    node: Node
    slot: int

    # Makes `array * tensor` call __rmul__ below, in NumPy and in CuPy.
    __array_priority__ = 1000

    @property
    def shape(self) -> Shape:
        return tuple(value(self).shape)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def dtype(self) -> Any:
        return value(self).dtype

    def __array__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotImplementedError(NOT_A_KERNEL)

    def __neg__(self) -> Value:
        return record(-value(self), (self, lambda g: -g))

    def __add__(self, other: Value) -> Value:
        return _broadcasting(value(self) + value(other), (self, lambda g: g), (other, lambda g: g))

    def __sub__(self, other: Value) -> Value:
        return _broadcasting(value(self) - value(other), (self, lambda g: g), (other, lambda g: -g))

    def __rsub__(self, other: Value) -> Value:
        return _broadcasting(other - value(self), (self, lambda g: -g))

    def __mul__(self, other: Value) -> Value:
        product = value(self) * value(other)
        return _broadcasting(product, (self, lambda g: g * other), (other, lambda g: g * self))

    def __truediv__(self, other: Value) -> Value:
        return _divide(self, other)

    def __rtruediv__(self, other: Value) -> Value:
        return _divide(other, self)

    __radd__ = __add__
    __rmul__ = __mul__


def value(x: Value) -> Array:
    """The array inside a tensor; anything else as it is."""
    return x.node.outputs[x.slot] if isinstance(x, Tensor) else x


def variable(x: Array) -> Tensor:
    return Tensor(Node((), (x,), lambda *_: ()), 0)


def record_all(outputs: Sequence[Array], inputs: Values, rule: Rule) -> tuple[Value, ...]:
    """The outputs of a call, as tensors if any of its inputs is one."""
    if any(isinstance(x, Tensor) for x in inputs):
        return Node(inputs, outputs, rule).tensors()
    return tuple(outputs)


def record(y: Array, *pulls: tuple[Value, Callable[[Value], Value]]) -> Value:
    """A call with one output: each input comes with the map from y's gradient to its own."""
    if Tensor not in [type(x) for x, _ in pulls]:
        return y

    def rule(gys: Values, _: Values, needed: Sequence[bool]) -> Values:
        return [pull(gys[0]) if need else None for (_, pull), need in zip(pulls, needed)]

    return record_all((y,), [x for x, _ in pulls], rule)[0]


def record_with_output(y: Array, x: Value, pull: Callable[[Value, Value], Value]) -> Value:
    """A call with one input, whose gradient is pull(y's gradient, y)."""
    return record_all((y,), (x,), lambda gys, ys, _: (pull(gys[0], ys[0]),))[0]


def broadcast_to(x: Value, shape: Shape) -> Value:
    if x.shape == shape:
        return x
    a = value(x)
    return record(module_of(a).broadcast_to(a, shape), (x, lambda g: sum_to(g, x.shape)))


def sum_to(x: Value, shape: Shape) -> Value:
    """The adjoint of broadcasting from `shape`."""
    if x.shape == shape:
        return x
    padded = (1,) * (x.ndim - len(shape)) + shape
    axes = tuple(axis for axis, size in enumerate(padded) if size != x.shape[axis])
    # NumPy sums pairwise only along a contiguous axis; float64 makes the error the same in every layout.
    total = value(x).sum(axes, dtype=np.float64, keepdims=True).astype(x.dtype).reshape(shape)
    return record(total, (x, lambda g: broadcast_to(g, x.shape)))


def _broadcasting(y: Array, *pulls: tuple[Value, Callable[[Value], Value]]) -> Value:
    def summed(x: Value, pull: Callable[[Value], Value]) -> Callable[[Value], Value]:
        return lambda g: sum_to(pull(g), x.shape)

    return record(y, *((x, summed(x, pull)) for x, pull in pulls))


def _divide(a: Value, b: Value) -> Value:
    # Two quotients, since b * b overflows long before the derivative does.
    return _broadcasting(value(a) / value(b), (a, lambda g: g / b), (b, lambda g: -(g / b) * (a / b)))


def _between(ys: Values, xs: Sequence[Tensor]) -> dict[Node, None]:
    """The nodes on a path from an x to a y, oldest first."""
    behind: set[Node] = set()
    pending = list(ys)
    while pending:
        y = pending.pop()
        if isinstance(y, Tensor) and y.node not in behind:
            behind.add(y.node)
            pending.extend(y.node.inputs)
    sources = {x.node for x in xs}
    live: dict[Node, None] = {}
    for node in sorted(behind, key=lambda node: node.order):
        if node in sources or any(isinstance(x, Tensor) and x.node in live for x in node.inputs):
            live[node] = None
    return live


def grad(ys: Values, gys: Values, xs: Sequence[Tensor]) -> list[Value]:
    """The gradient of Σ⟨y, gy⟩ in each variable x. Here and in rules, None stands for zero."""
    live = _between(ys, xs)
    totals: dict[Tensor, Value] = {}

    def accumulate(tensors: Values, gradients: Values) -> None:
        for x, g in zip(tensors, gradients, strict=True):
            if g is not None and isinstance(x, Tensor) and x.node in live:
                if g.shape != x.shape:
                    raise ValueError(f"a gradient of shape {g.shape} does not fit a tensor of {x.shape}")
                totals[x] = totals[x] + g if x in totals else g

    with arithmetic_settings():
        accumulate(ys, gys)
        for node in reversed(live):
            if node.inputs:
                outputs = node.tensors()
                upstream = [totals.pop(y, None) for y in outputs]
                if any(g is not None for g in upstream):
                    needed = [isinstance(x, Tensor) and x.node in live for x in node.inputs]
                    accumulate(node.inputs, node.rule(upstream, outputs, needed))
    return [totals.get(x) for x in xs]


def _arrays(values: Values) -> list[Array]:
    # Arithmetic on 0-d NumPy arrays gives scalars.
    return [None if x is None else module_of(value(x)).asarray(value(x)) for x in values]


def _trace(f: Function, inputs: Mapping[str, Array]) -> tuple[list[Tensor], Values]:
    xs = {name: variable(x) for name, x in inputs.items()}
    return list(xs.values()), f(dict(xs))


def vjp(f: Function, inputs: Mapping[str, Array], gys: Values) -> dict[str, Array]:
    """Jᵀ gy, by input name."""
    xs, ys = _trace(f, inputs)
    return dict(zip(inputs, _arrays(grad(ys, gys, xs))))


def hvp(
    f: Function, inputs: Mapping[str, Array], gys: Values, tangents: Mapping[str, Array]
) -> tuple[dict[str, Array], tuple[Array, ...]]:
    """The gradient of Σ⟨Jᵀ gy, tangent⟩ in each input, and in each gy."""
    xs, ys = _trace(f, inputs)
    us = [variable(gy) for gy in gys]
    gxs = grad(ys, [None if gy is None else u for u, gy in zip(us, gys)], xs)
    second = _arrays(grad(gxs, [tangents.get(name) for name in inputs], [*xs, *us]))
    return dict(zip(inputs, second)), tuple(second[len(xs) :])


def jvp(f: Function, inputs: Mapping[str, Array], tangents: Mapping[str, Array]) -> tuple[Array, ...]:
    """J · tangents. Jᵀ u is linear in u, so its gradient along the tangents is J · tangents at any u."""
    xs, ys = _trace(f, inputs)
    us = [variable(module_of(value(y)).zeros(y.shape, y.dtype)) for y in ys]
    return tuple(_arrays(grad(grad(ys, us, xs), [tangents.get(name) for name in inputs], us)))
