name: tfjs-wasm
summary: TensorFlow.js on WebAssembly, in Chromium.
extends: tfjs
known: known.yaml
options: {engine: wasm}
