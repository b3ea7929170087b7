"""Running a graph on onnxruntime-web, from the node_modules of the folder that a script is run in."""

import numpy as np
from on_page import installed, on_page

IN_PAGE = """async ([runtime, model, feeds]) => {
  const extra = runtime === "webgpu" ? { session: { disable_cpu_ep_fallback: "1" } } : {};
  const session = await ort.InferenceSession.create(
    Uint8Array.from(model), { executionProviders: [runtime], extra });
  const kinds = { float32: Float32Array, float64: Float64Array, float16: Uint16Array, bool: Uint8Array,
                  int32: Int32Array, int64: BigInt64Array };
  const ys = await session.run(Object.fromEntries(session.inputNames.map((name) => {
    const [type, dims, bytes] = feeds[name];
    return [name, new ort.Tensor(type, new kinds[type](Uint8Array.from(bytes).buffer), dims)];
  })));
  return session.outputNames.map((name) => ys[name]).map(({ type, dims, data }) =>
    [type, dims, [...new Uint8Array(data.buffer, data.byteOffset, data.byteLength)]]);
}"""


def run_graph(model, tensors):
    runtime, dist = OPTIONS["runtime"], "onnxruntime-web/dist"
    installed(dist, "onnxruntime-web")
    if runtime == "webgl":
        tensors = {name: x.astype("int32") if x.dtype == "int64" else x for name, x in tensors.items()}
    feeds = {name: [x.dtype.name, list(x.shape), list(x.tobytes())] for name, x in tensors.items()}
    results = on_page([f"{dist}/ort.{runtime}.min.js"], IN_PAGE, [runtime, list(model), feeds])
    return [np.frombuffer(bytes(data), dtype).reshape(shape) for dtype, shape, data in results]
