// The page's side of browser.py. Tensors and graphs cross as base64.

const KEPT = 16;
const ARRAYS = {
  float64: Float64Array,
  float32: Float32Array,
  float16: Uint16Array,
  int64: BigInt64Array,
  int32: Int32Array,
  bool: Uint8Array,
};
const sessions = new Map();
let settings;

function start({ runtime }) {
  ort.env.logLevel = "error";
  settings = { executionProviders: [runtime] };
  // Otherwise a node that WebGPU lacks runs on the CPU without a word.
  if (runtime === "webgpu") settings.extra = { session: { disable_cpu_ep_fallback: "1" } };
}

async function run({ model, feeds }) {
  try {
    const session = await sessionOf(model);
    const inputs = Object.fromEntries(session.inputNames.map((name) => [name, tensorOf(feeds[name])]));
    const outputs = await session.run(inputs);
    return { outputs: session.outputNames.map((name) => plain(outputs[name])) };
  } catch (error) {
    // After a trap the module's memory cannot be trusted with another case.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { error: String(error?.message ?? error) };
  }
}

async function sessionOf(model) {
  if (!sessions.has(model)) {
    if (sessions.size >= KEPT) {
      const [[oldest, session]] = sessions;
      sessions.delete(oldest);
      await session.release();
    }
    sessions.set(model, await ort.InferenceSession.create(bytesOf(model), settings));
  }
  return sessions.get(model);
}

function bytesOf(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

function tensorOf({ type, dims, data }) {
  const values = new ARRAYS[type](bytesOf(data).buffer);
  // The WebGL runtime reads a graph's int64 as int32.
  if (type === "int64" && settings.executionProviders[0] === "webgl")
    return new ort.Tensor("int32", Int32Array.from(values, Number), dims);
  return new ort.Tensor(type, values, dims);
}

function plain({ type, dims, data }) {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return { type, dims, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
