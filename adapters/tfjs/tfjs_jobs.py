"""What engine.js needs and answers. Repro scripts hold a copy of this."""

import base64
import json
from typing import Any, Callable, Dict, List, Optional, Sequence

import numpy as np
from tfjs_programs import Program, Tensor

# In node_modules. The first holds the plain JavaScript engine and WebGL's.
BUNDLES = {
    "": "@tensorflow/tfjs/dist/tf.es2017.js",
    "wasm": "@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.es2017.js",
    "webgpu": "@tensorflow/tfjs-backend-webgpu/dist/tf-backend-webgpu.es2017.js",
}


class JavaScriptError(Exception):
    """TensorFlow.js threw an error."""


class FellBack(Exception):
    """A kernel was about to compute on the CPU, in place of the engine that was asked for."""


def bundles_of(engine: str) -> List[str]:
    return [path for name, path in BUNDLES.items() if name in ("", engine)]


def tensor_of(values: Any) -> Tensor:
    """The only integers of TensorFlow.js are int32."""
    return Tensor(values.astype("int32") if values.dtype == "int64" else values)


def packed(tensor: Tensor) -> Dict[str, Any]:
    data = base64.b64encode(tensor.values.tobytes()).decode()
    return {"dtype": tensor.values.dtype.name, "shape": tensor.shape, "data": data}


def unpacked(tensor: Dict[str, Any]) -> Any:
    return np.frombuffer(base64.b64decode(tensor["data"]), tensor["dtype"]).reshape(tensor["shape"])


def computed(
    ask: Callable[[str], str],
    quantity: str,
    f: Callable[..., Sequence[Any]],
    xs: Sequence[Tensor],
    gys: Sequence[Tensor] = (),
    vs: Sequence[Tensor] = (),
) -> List[Optional[Tensor]]:
    program = Program(f(*xs), xs)
    given = [program.tensors, gys, vs]
    job = {"quantity": quantity, "program": program.text, "variables": len(xs)}
    reply = json.loads(ask(json.dumps({**job, "given": [list(map(packed, part)) for part in given]})))
    if "fellBack" in reply:
        raise FellBack(reply["fellBack"])
    if "error" in reply:
        raise JavaScriptError(reply["error"])
    # So that a kernel which changes its arguments is seen to.
    for tensor, after in zip((tensor for part in given for tensor in part), reply["given"]):
        tensor.values = unpacked(after)
    return [result and Tensor(unpacked(result)) for result in reply["results"]]
