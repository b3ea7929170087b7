// Runs the programs of tfjs_programs.py on one engine of TensorFlow.js, and on no other.

const ARRAYS = { float32: Float32Array, int32: Int32Array, bool: Uint8Array };
// By default a GPU engine hands small tensors to the CPU, and WebGL refuses to render in software.
const FLAGS = {
  cpu: {},
  wasm: {},
  webgl: {
    WEBGL_CPU_FORWARD: false,
    TOPK_LAST_DIM_CPU_HANDOFF_SIZE_THRESHOLD: 0,
    TOPK_K_CPU_HANDOFF_THRESHOLD: Infinity,
    SOFTWARE_WEBGL_ENABLED: true,
  },
  webgpu: { WEBGPU_CPU_FORWARD: false },
};
let chosen;
// The name of the kernel that is running, if one is.
let running;

class FellBack extends Error {}

async function start({ engine, flags }) {
  for (const [name, value] of Object.entries({ ...FLAGS[engine], ...flags })) {
    if (!(name in tf.env().flagRegistry)) throw new Error(`TensorFlow.js has no flag ${name}`);
    tf.env().set(name, value);
  }
  tf.wasm?.setWasmPaths("/@tensorflow/tfjs-backend-wasm/dist/");
  // An engine that fails to start would be replaced by the next best.
  for (const other of Object.keys(tf.engine().registryFactory)) if (other !== engine) tf.removeBackend(other);
  if (!(await tf.setBackend(engine))) throw new Error(`TensorFlow.js cannot start its ${engine} engine`);
  chosen = engine;
  if (tf.backend().shouldExecuteOnCPU) keepOnGpu(tf.backend());
  return tf.version_core;
}

// A GPU kernel that computes on the CPU either asks whether it may, or reads its inputs back.
function keepOnGpu(backend) {
  for (const kernel of tf.getKernelsForBackend(chosen)) {
    const compute = kernel.kernelFunc;
    kernel.kernelFunc = (call) => {
      running = kernel.kernelName;
      try {
        return compute(call);
      } finally {
        running = undefined;
      }
    };
  }
  const refuse = () => {
    throw new FellBack(`the ${chosen} kernel ${running} would compute on the CPU`);
  };
  const { shouldExecuteOnCPU, readSync } = backend;
  backend.shouldExecuteOnCPU = (...all) => shouldExecuteOnCPU.apply(backend, all) && refuse();
  backend.readSync = (id) => (running ? refuse() : readSync.call(backend, id));
}

// `weights` stand in for `layer.weights`, in their order. An undefined one, such as an absent bias, is passed over.
function callLayer(layer, weights, x, options) {
  layer.build(x.shape);
  layer.built = true;
  const given = weights.filter(Boolean);
  const shapes = (tensors) => JSON.stringify(tensors.map(({ shape }) => shape));
  if (shapes(given) !== shapes(layer.weights))
    throw new Error(`the layer has weights of shapes ${shapes(layer.weights)}, not ${shapes(given)}`);
  layer.weights.forEach((weight, i) => (weight.read = () => given[i]));
  return layer.apply(x, options);
}

// What tf.grads does, but for several outputs, and with undefined where it would throw for an unused input.
function gradients(f, xs, weights) {
  const joined = () => {
    const ys = f();
    if (ys.length !== weights.length)
      throw new Error(`the binding gives ${ys.length} float outputs, and the reference ${weights.length}`);
    const gradFunc = () => weights.filter((_, i) => ys[i]).map((weight) => weight.clone());
    return tf.customGrad(() => ({ value: tf.scalar(0), gradFunc }))(...ys.filter(Boolean));
  };
  return tf.engine().gradients(joined, xs, undefined, true).grads;
}

function compute({ quantity, program, variables }, [inputs, gys, vs]) {
  const f = (0, eval)(program);
  const xs = inputs.slice(0, variables);
  const forward = () => f(...inputs).flat();
  const backward = () => gradients(() => forward().filter((y) => y.dtype === "float32"), xs, gys);
  return { forward, backward, double_backward: () => gradients(backward, [...xs, ...gys], vs) }[quantity]();
}

// Takes and gives JSON, with tensors in base64.
async function run(text) {
  const job = JSON.parse(text);
  const { device, gpgpu } = tf.backend();
  let reply;
  device?.pushErrorScope("validation");
  tf.engine().startScope();
  try {
    const given = job.given.map((part) => part.map(unpacked));
    const results = compute(job, given);
    const [back, after] = await Promise.all([results, given.flat()].map((all) => Promise.all(all.map(packed))));
    reply = { results: back, given: after };
  } catch (error) {
    // After a trap the module's memory cannot be trusted with another case.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    reply = { [error instanceof FellBack ? "fellBack" : "error"]: String(error?.message ?? error) };
    await drained(tf.backend());
  } finally {
    tf.engine().endScope();
    tf.disposeVariables();
  }
  if (tf.getBackend() !== chosen || gpgpu?.gl.isContextLost()) throw new Error(`the ${chosen} engine is gone`);
  // WebGPU throws nothing for a shader that does not compile, and leaves its output as it was.
  const refusal = await device?.popErrorScope();
  return JSON.stringify(refusal && reply.results ? { error: refusal.message } : reply);
}

// What a failed call has left in the GPU's queue must not use up the time of the next.
async function drained(backend) {
  await backend.gpgpu?.createAndWaitForFence();
  if (backend.commandEncoder) {
    backend.endComputePassEncoder();
    backend.submitQueue();
  }
  await backend.queue?.onSubmittedWorkDone();
}

function unpacked({ dtype, shape, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return tf.tensor(new ARRAYS[dtype](bytes.buffer), shape, dtype);
}

async function packed(tensor) {
  if (!tensor) return null;
  if (!(tensor instanceof tf.Tensor)) throw new Error("the binding returned something that is not a tensor");
  const { dtype, shape } = tensor;
  // WebGL's data() polls on a timer, and WebGPU has no exact dataSync().
  const values = chosen === "webgpu" ? await tensor.data() : tensor.dataSync();
  if (!ARRAYS[dtype]) throw new Error(`the binding returned a ${dtype} tensor`);
  if (values.length !== tensor.size) throw new Error(`a result of shape [${shape}] has ${values.length} values`);
  const bytes = new Uint8Array(ARRAYS[dtype].from(values).buffer);
  return { dtype, shape, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
