// The name of what computes in this page, for chromium.py.

async function deviceOf(engine) {
  if (engine === "wasm") return "WebAssembly";
  if (engine === "webgl") {
    const gl = document.createElement("canvas").getContext("webgl2");
    if (!gl) throw new Error("it has no WebGL 2");
    return named(gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL));
  }
  if (engine === "webgpu") {
    const adapter = await navigator.gpu?.requestAdapter();
    if (!adapter) throw new Error("it has no WebGPU adapter");
    const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
    return named(`WebGPU on ${vendor} ${architecture} ${description}`.trim(), isFallbackAdapter);
  }
  return "CPU";
}

function named(name, software = false) {
  return software || /swiftshader|llvmpipe/i.test(name) ? `${name}, software rendering` : name;
}
