name: tfjs-webgl
summary: TensorFlow.js on WebGL, in Chromium.
extends: tfjs
known: known.yaml
options: {engine: webgl}
