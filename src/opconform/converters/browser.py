"""onnxruntime-web in headless Chromium."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from opconform.converters.chromium import Chromium
from opconform.worker.adapter import Unavailable, Unsupported

# The runtimes' own words for what they do not implement.
_LACKS = re.compile(
    "Could not find an implementation for|fallback to CPU EP has been explicitly disabled"
    "|cannot resolve operator|int64 is not supported|unrecognized input ''"
    "|currently only support|Reduce op requires 1 input|is not yet supported for"
)


class RuntimeRefused(Exception):
    """onnxruntime-web threw an error."""


class Browser(Chromium):
    def __init__(self, options: Mapping[str, Any]) -> None:
        runtime = options["runtime"]
        if not options["npm_folder"]:
            raise Unavailable(
                f"runtime '{runtime}' needs onnxruntime-web",
                "give the backend the `npm` list of torch-onnx-wasm, and run `opconform env create` on it",
            )
        package = Path(options["npm_folder"], "node_modules", "onnxruntime-web")
        # This bundle holds no other runtime to fall back to, but for WebGPU's, which page.js forbids to.
        scripts = [Path(f"ort.{runtime}.min.js"), Path(__file__).with_name("page.js")]
        super().__init__(package / "dist", scripts, runtime, options)
        version = json.loads((package / "package.json").read_bytes())["version"]
        self.versions = {"onnxruntime-web": version, **self.versions}

    def run(self, model: bytes, inputs: Mapping[str, Any]) -> Sequence[Any]:
        feeds = {
            name: {"type": x.dtype.name, "dims": x.shape, "data": _text(x.tobytes())}
            for name, x in inputs.items()
        }
        reply = self.ask({"model": _text(model), "feeds": feeds})
        if "error" in reply:
            raise (Unsupported if _LACKS.search(reply["error"]) else RuntimeRefused)(
                # A graph that does not load is tried in a second format, whose error says nothing.
                reply["error"].partition("\nas ORT format")[0]
            )
        return [
            np.frombuffer(base64.b64decode(y["data"]), y["type"]).reshape(y["dims"]) for y in reply["outputs"]
        ]


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()
