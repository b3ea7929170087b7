"""Chainer's cuDNN settings, with the proof that cuDNN served a call."""

from __future__ import annotations

import re
from typing import Any, Callable, Mapping, Sequence

import chainer

from opconform.worker.adapter import Call, Unavailable, Unsupported


class Cudnn:
    """Chainer uses its own kernels, without a word, for ops, layouts and params that cuDNN lacks."""

    def __init__(self, options: Mapping[str, Any], on_gpu: bool) -> None:
        deterministic = bool(options.get("cudnn_deterministic"))
        use = options.get("use_cudnn", "auto" if deterministic else "never")
        if use not in ("always", "auto", "never") or (deterministic and use == "never"):
            raise Unavailable(
                f"option 'use_cudnn' cannot be {use!r} here",
                "set it to always or auto, or to never without cudnn_deterministic",
            )
        chainer.global_config.use_cudnn, chainer.global_config.cudnn_deterministic = use, deterministic
        self.wanted = use != "never"
        self.calls = 0
        if not self.wanted:
            return
        if not (on_gpu and chainer.backends.cuda.cudnn_enabled):
            raise Unavailable(
                "cuDNN is not active",
                'set option `device: "@cupy:0"`, on a machine with an NVIDIA GPU and a CuPy that has cuDNN',
            )
        cudnn = chainer.backends.cuda.cudnn
        for name in filter(re.compile("forward|backward").search, dir(cudnn)):
            setattr(cudnn, name, self._counted(getattr(cudnn, name)))

    def _counted(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def counted(*args: Any, **kwargs: Any) -> Any:
            self.calls += 1
            return function(*args, **kwargs)

        return counted

    def proven(self, compute: Callable[[Call], Sequence[Any]], call: Call) -> Sequence[Any]:
        self.calls = 0
        results = compute(call)
        if self.wanted and not self.calls:
            raise Unsupported("cuDNN did not serve this call")
        return results
