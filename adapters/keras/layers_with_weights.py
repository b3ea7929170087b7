"""Calling a Keras layer on weights that are tensors of the caller's, on any Keras backend."""

from __future__ import annotations

from typing import Any, Sequence

import keras


def call_layer(layer: Any, weights: Sequence[Any], x: Any, **kwargs: Any) -> Any:
    """`weights` are in the order of `layer.weights`; a None, such as an absent bias, is passed over."""
    layer.build(keras.tree.map_structure(lambda tensor: tuple(tensor.shape), x))
    given = [weight for weight in weights if weight is not None]
    if len(given) != len(layer.weights):
        raise ValueError(f"the layer has {len(layer.weights)} weights, and {len(given)} were given")
    with keras.StatelessScope(list(zip(layer.weights, given))):
        return layer(x, **kwargs)


def use_dtype(dtype: str) -> None:
    """Layers cast to their policy's dtype, and ops promote toward floatx; both are float32 unless set."""
    if keras.config.dtype_policy().name != dtype:
        keras.config.set_floatx("float64" if dtype == "float64" else "float32")
        keras.config.set_dtype_policy(dtype)
