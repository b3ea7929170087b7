name: tfjs-webgpu
summary: TensorFlow.js on WebGPU, in Chromium.
extends: tfjs
known: known.yaml
options: {engine: webgpu}
