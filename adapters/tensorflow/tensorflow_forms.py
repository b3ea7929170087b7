"""The other ways to call an op. Scripts copy this text, so it imports nothing of opconform's.

`f` is the binding as a function of the tensors `xs`.
"""

from __future__ import annotations

from typing import Any, Callable, Sequence

import tensorflow as tf

Function = Callable[..., Any]


def gradients(tape: Any, outputs: Sequence[Any], weights: Sequence[Any], sources: Sequence[Any]) -> list[Any]:
    pairs = [(y, weight) for y, weight in zip(outputs, weights) if y is not None]
    if not pairs:
        return [None] * len(sources)
    ys, gys = map(list, zip(*pairs))
    return list(tape.gradient(ys, list(sources), gys))


def second_sample(f: Function, others: Sequence[Any], xs: Sequence[Any]) -> list[Any]:
    # Autograph would rewrite the binding's Python.
    function = tf.autograph.experimental.do_not_convert(lambda each: list(f(*each)))
    return [
        y[1] for y in tf.vectorized_map(function, [tf.stack(pair) for pair in zip(others, xs)], warn=False)
    ]


def forward_vmap(f: Function, xs: Sequence[Any]) -> list[Any]:
    return second_sample(f, [x / 2 for x in xs], xs)


def forward_vmap_first(f: Function, xs: Sequence[Any]) -> list[Any]:
    return forward_vmap(lambda first: f(first, *xs[1:]), xs[:1])


def backward_batched(f: Function, xs: Sequence[Any], gys: Sequence[Any]) -> list[Any]:
    """As GradientTape.jacobian takes them."""
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(xs)
        ys = f(*xs)

    def pulled(*weights: Any) -> list[Any]:
        found = gradients(tape, ys, weights, xs)
        return [tf.zeros_like(x) if gx is None else tf.convert_to_tensor(gx) for x, gx in zip(xs, found)]

    return second_sample(pulled, [-gy / 2 for gy in gys], gys)


def double_backward_reverse_over_forward(
    f: Function, xs: Sequence[Any], gys: Sequence[Any], vs: Sequence[Any]
) -> list[Any]:
    """⟨gy, J v⟩ is ⟨gx, v⟩, so its gradients are those of a double backward."""
    with tf.GradientTape() as tape:
        tape.watch(xs)
        with tf.autodiff.ForwardAccumulator(xs, vs) as accumulator:
            ys = f(*xs)
        slopes = [accumulator.jvp(y) for y in ys]
    return [*gradients(tape, slopes, gys, xs), *slopes]
