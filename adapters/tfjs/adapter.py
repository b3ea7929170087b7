"""TensorFlow.js: a binding is written down as JavaScript, and run under Node or in Chromium."""

from __future__ import annotations

from pathlib import Path
from typing import Any, ClassVar, Mapping, Sequence

from tfjs_jobs import FellBack, bundles_of, computed, tensor_of
from tfjs_node import Node
from tfjs_programs import call_layer, tf

from opconform.worker import adapter
from opconform.worker.adapter import Call, Unavailable, Unsupported
from opconform.worker.layouts import Placed

ENGINES = ("cpu", "wasm", "webgl", "webgpu")


class Adapter(adapter.Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {
        "forward": [""],
        "backward": [""],
        "double_backward": [""],
    }

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        engine = options["engine"]
        if engine not in ENGINES:
            raise Unavailable(
                f"there is no engine {engine!r}", f"set option 'engine' to {', '.join(ENGINES)}"
            )
        self.host = _host(engine, options)
        self.names.update(tf=tf, call_layer=call_layer)
        self.versions.update(tfjs=self.host.started, **self.host.versions)
        self.device = self.host.device

    def tensor(self, placed: Placed, dtype: str) -> Any:
        if dtype not in ("float32", "int64", "int32", "bool"):
            raise Unsupported(f"TensorFlow.js has no {dtype}")
        return tensor_of(placed.view())

    def array(self, tensor: Any) -> tuple[Any, str]:
        return tensor.values, tensor.values.dtype.name

    def compute(self, call: Call) -> Sequence[Any]:
        gys = [] if call.quantity == "forward" else [gy for gy in call.gy if gy is not None]
        vs = call.vs if call.quantity == "double_backward" else []
        try:
            return list(computed(self.host.ask, call.quantity, call.f, call.xs, gys, vs))
        except FellBack as error:
            raise Unsupported(str(error)) from None


def _host(engine: str, options: Mapping[str, Any]) -> Any:
    modules, script = Path(options["npm_folder"], "node_modules"), Path(__file__).with_name("engine.js")
    bundles = list(map(Path, bundles_of(engine)))
    if engine == "cpu" and not options.get("browser"):
        return Node(modules / bundles[0], script, options)
    # Playwright is slow to import.
    from opconform.converters.chromium import Chromium

    return Chromium(modules, [*bundles, script], engine, options)
