// node check_export.mjs DIR: checks a softmax written in JavaScript against an export, in float32 and bfloat16.
import { readFileSync } from "node:fs";
import { join } from "node:path";

// An int64 stays a BigInt, since a Number cannot tell 2^53 from 2^53 + 1.
function elementConforms(a, e, tol) {
  if (typeof e === "bigint") return isNaN(tol) || a === e;
  return isNaN(tol) || Math.abs(a - e) <= tol || a === e || (isNaN(a) && isNaN(e));
}

function wholeConforms(actual, expected, scale, { max_gain, max_scatter }) {
  let [rw, ww, rr, count] = [0, 0, 0, 0];
  scale.forEach((s, i) => {
    if (s === Infinity) return;
    const [r, w] = [(actual[i] - expected[i]) / s, expected[i] / s];
    [rw, ww, rr, count] = [rw + r * w, ww + w * w, rr + r * r, count + 1];
  });
  const [gain, scatter] = [ww ? rw / ww : 0, Math.sqrt(rr / count)];
  return Math.abs(gain) <= max_gain && scatter <= max_scatter;
}

function conforms(actual, { expected, tolerance, whole }, tensor) {
  const [right, limits] = [tensor(expected).data, tensor(tolerance).data];
  return actual.length === right.length
    && right.every((e, i) => elementConforms(actual[i], e, limits[i]))
    && (!whole || wholeConforms(actual, right, tensor(whole.scale).data, whole));
}

// A bfloat16 is the upper half of a float32.
const READ = {
  F64: (buffer) => new Float64Array(buffer),
  F32: (buffer) => new Float32Array(buffer),
  BF16: (buffer) => new Float32Array(Uint32Array.from(new Uint16Array(buffer), (half) => half << 16).buffer),
  I64: (buffer) => new BigInt64Array(buffer),
};

function toBfloat16(value) {
  const [bits] = new Uint32Array(Float32Array.of(value).buffer);
  const nearestEven = (bits + 0x7fff + ((bits >>> 16) & 1)) & 0xffff0000;
  return new Float32Array(Uint32Array.of(nearestEven).buffer)[0];
}

const ROUND = { float32: Math.fround, bfloat16: toBfloat16, int64: BigInt };

function readTensors(path) {
  const file = readFileSync(path);
  const start = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(file.subarray(8, start));
  return (name) => {
    const { dtype, shape, data_offsets: [from, to] } = header[name];
    return { shape, data: READ[dtype](new Uint8Array(file.subarray(start + from, start + to)).buffer) };
  };
}

// The flat positions of each line along the axis.
function* lines(shape, axis) {
  const product = (sizes) => sizes.reduce((a, b) => a * b, 1);
  const [length, ...rest] = shape.slice(axis);
  const step = product(rest);
  for (let block = 0; block < product(shape); block += length * step)
    for (let first = block; first < block + step; first++)
      yield Array.from({ length }, (_, i) => first + i * step);
}

function softmax({ shape, data: x }, axis) {
  const y = new Float32Array(x.length);
  for (const line of lines(shape, axis)) {
    const top = Math.max(...line.map((i) => x[i]));
    const sum = line.reduce((total, i) => total + Math.exp(x[i] - top), 0);
    for (const i of line) y[i] = Math.exp(x[i] - top) / sum;
  }
  return y;
}

function softmaxBackward(x, gy, axis) {
  const y = softmax(x, axis);
  const gx = new Float32Array(y.length);
  for (const line of lines(x.shape, axis)) {
    const dot = line.reduce((total, i) => total + y[i] * gy.data[i], 0);
    for (const i of line) gx[i] = y[i] * (gy.data[i] - dot);
  }
  return gx;
}

// By op and check. Each gives a list of results.
const KERNELS = {
  softmax: {
    forward: (tensor, { inputs, params }) => [softmax(tensor(inputs.x), params.axis)],
    backward: (tensor, { inputs, params, gy }) => [softmaxBackward(tensor(inputs.x), tensor(gy[0]), params.axis)],
  },
};

const folder = process.argv[2];
const manifest = JSON.parse(readFileSync(join(folder, "manifest.json")));
if (manifest.format !== 1) throw new Error(`format ${manifest.format} is not known here`);
for (const entry of manifest.cases.filter(({ op, dtype }) => op in KERNELS && dtype in ROUND)) {
  const tensor = readTensors(join(folder, entry.file));
  for (const [check, kernel] of Object.entries(KERNELS[entry.op]).filter(([check]) => check in entry.checks)) {
    const actual = kernel(tensor, entry);
    const passes = entry.checks[check].every((result, i) =>
      conforms(Array.from(actual[i], ROUND[result.dtype]), result, tensor));
    console.log(!passes ? "fail" : entry.inconclusive?.includes(check) ? "inconclusive" : "pass", check, entry.id);
    if (!passes) process.exitCode = 1;
  }
}
