"""Gradients, and the other ways to call an op. Scripts copy this text, so it imports nothing of opconform's.

`f` is the binding as a function of the arrays `xs`.
"""

from __future__ import annotations

from typing import Any, Callable, Sequence

import jax
import jax.numpy as jnp

Function = Callable[..., Any]


def conjugates(tree: Any) -> Any:
    return jax.tree.map(lambda x: jnp.conj(x) if jnp.iscomplexobj(x) else x, tree)


def gradients(f: Function, xs: Sequence[Any], gys: Any) -> list[Any]:
    """JAX's cotangent of a complex value is ∂/∂re - i ∂/∂im."""
    return list(conjugates(jax.vjp(f, *xs)[1](conjugates(gys))))


def backward(f: Function, xs: Sequence[Any], gys: Sequence[Any]) -> list[Any]:
    return gradients(f, xs, tuple(gys))


def double_backward(f: Function, xs: Sequence[Any], gys: Sequence[Any], vs: Sequence[Any]) -> list[Any]:
    in_xs, in_gys = gradients(lambda xs, gys: backward(f, xs, gys), [xs, gys], list(vs))
    return [*in_xs, *in_gys]


def forward_vmap(f: Function, xs: Sequence[Any]) -> list[Any]:
    """The case is the second of two samples. Their axis is not the first, which rules handle best."""
    axes = tuple(min(x.ndim, 1) for x in xs)
    return [y[1] for y in jax.vmap(f, axes)(*(jnp.stack([x / 2, x], axis) for x, axis in zip(xs, axes)))]


def forward_vmap_first(f: Function, xs: Sequence[Any]) -> list[Any]:
    return forward_vmap(lambda first: f(first, *xs[1:]), xs[:1])


def backward_batched(f: Function, xs: Sequence[Any], gys: Sequence[Any]) -> list[Any]:
    both = [jnp.stack([-gy / 2, gy]) for gy in gys]
    return [gx[1] for gx in jax.vmap(lambda each: backward(f, xs, each))(both)]


def double_backward_reverse_over_forward(
    f: Function, xs: Sequence[Any], gys: Sequence[Any], vs: Sequence[Any]
) -> list[Any]:
    """⟨gy, J v⟩ is ⟨gx, v⟩, so its gradients are those of a double backward."""

    def slopes(*at: Any) -> Any:
        return jax.jvp(f, at, tuple(vs))[1]

    return [*backward(slopes, xs, gys), *slopes(*xs)]
