"""Running a graph on onnxruntime-web, from the node_modules of the folder that a script is run in."""

import os
import shutil
import sys

import numpy as np
from playwright.sync_api import sync_playwright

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
    runtime, dist = OPTIONS["runtime"], "node_modules/onnxruntime-web/dist"
    if not os.path.isdir(dist):
        print("run `npm install onnxruntime-web` here first", file=sys.stderr)
        sys.exit(2)
    if runtime == "webgl":
        tensors = {name: x.astype("int32") if x.dtype == "int64" else x for name, x in tensors.items()}
    feeds = {name: [x.dtype.name, list(x.shape), list(x.tobytes())] for name, x in tensors.items()}
    software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--use-webgpu-adapter=swiftshader"]
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND", "--enable-unsafe-webgpu"]
    chromium = shutil.which(os.environ.get("OPCONFORM_CHROMIUM", "chromium"))
    with sync_playwright() as driver:
        page = driver.chromium.launch(
            executable_path=chromium, args=flags + OPTIONS.get("gpu_flags", software)
        ).new_page()

        # Every request is answered from disk. WebGPU needs the page's address to be a secure one.
        def answer(route):
            name = route.request.url.rpartition("/")[2]
            route.fulfill(path=f"{dist}/{name}") if name.startswith("ort") else route.fulfill(body="")

        page.context.route("**/*", answer)
        page.goto("http://127.0.0.1/")
        page.add_script_tag(url=f"/ort.{runtime}.min.js")
        results = page.evaluate(IN_PAGE, [runtime, list(model), feeds])
    return [np.frombuffer(bytes(data), dtype).reshape(shape) for dtype, shape, data in results]
