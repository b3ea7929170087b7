"""Where TensorFlow computes. It picks a GPU unasked, and moves an op that has no kernel there to the CPU."""

from __future__ import annotations

import contextlib
from typing import Any, Sequence

import tensorflow as tf

from opconform.worker.adapter import Unavailable, Unsupported


class Place:
    def __init__(self, wanted: str | None) -> None:
        self.wanted = wanted
        with self.scope():
            self.spec = _home(tf.sin(tf.ones(2)))
        if wanted and not _is_same(tf.DeviceSpec.from_string(wanted), self.spec):
            names = ", ".join(device.name for device in tf.config.list_logical_devices())
            raise Unavailable(
                f"TensorFlow has no device {wanted}, only {names}",
                "correct option 'device', or give CUDA_VISIBLE_DEVICES under `env`",
            )

    @property
    def name(self) -> str:
        kind, index = self.spec.device_type, self.spec.device_index
        if kind == "CPU":
            return "CPU"
        physical = tf.config.get_visible_devices(kind)[index : index + 1]
        details = tf.config.experimental.get_device_details(physical[0]) if physical else {}
        return str(details.get("device_name", f"{kind}:{index}"))

    def scope(self) -> Any:
        return tf.device(self.wanted) if self.wanted else contextlib.nullcontext()

    def proven(self, results: Sequence[Any]) -> Sequence[Any]:
        """Integers are left out, since TensorFlow keeps many on the host by design."""
        for result in results if self.spec.device_type != "CPU" else ():
            is_float = isinstance(result, tf.Tensor) and result.dtype.is_floating
            if is_float and _home(result).device_type != self.spec.device_type:
                raise Unsupported(f"it ran on the {_home(result).device_type}, and not on {self.name}")
        return results


def _home(tensor: Any) -> Any:
    return tf.DeviceSpec.from_string(tensor.backing_device)


def _is_same(wanted: Any, found: Any) -> bool:
    return bool(wanted.device_type == found.device_type and wanted.device_index in (None, found.device_index))
