// node check_export.mjs DIR: checks a softmax written in JavaScript against the float32 cases of an export.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const conforms = (a, e, tol) => isNaN(tol) || Math.abs(a - e) <= tol || a === e || (isNaN(a) && isNaN(e));

function readTensors(path) {
  const file = readFileSync(path);
  const start = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(file.subarray(8, start));
  return (name) => {
    const { dtype, shape, data_offsets: [from, to] } = header[name];
    const bytes = new Uint8Array(file.subarray(start + from, start + to));
    return { shape, data: new { F32: Float32Array, F64: Float64Array }[dtype](bytes.buffer) };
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

const folder = process.argv[2];
const manifest = JSON.parse(readFileSync(join(folder, "manifest.json")));
if (manifest.format !== 1) throw new Error(`format ${manifest.format} is not known here`);
for (const { id, op, dtype, file, params, inputs, gy, checks } of manifest.cases) {
  if (op !== "softmax" || dtype !== "float32") continue;
  const tensor = readTensors(join(folder, file));
  const kernels = {
    forward: () => softmax(tensor(inputs.x), params.axis),
    backward: () => softmaxBackward(tensor(inputs.x), tensor(gy[0]), params.axis),
  };
  for (const [check, [result]] of Object.entries(checks).filter(([check]) => check in kernels)) {
    const [actual, expected, tolerance] = [kernels[check](), tensor(result.expected), tensor(result.tolerance)];
    const passes = expected.data.every((e, i) => conforms(actual[i], e, tolerance.data[i]));
    console.log(passes ? "pass" : "fail", check, id);
    if (!passes) process.exitCode = 1;
  }
}
