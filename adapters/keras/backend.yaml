name: keras
summary: Keras on TensorFlow, through a layer where there is one.
extends: tensorflow
default: true
adapter: adapter.py
provides: [keras, tf, call_layer]
binding_folder: bindings
inherit_bindings: false
# Keras has no complex tensors.
dtypes: [floats, signed, uint8, uint16, uint32, bool]
known: known.yaml
known_from:
  tensorflow: [cumprod-gradient-is-zero-at-zero, moments-hold-the-mean-constant]
reads_env: [KERAS_X64_MODE, KERAS_NNX_ENABLED, KERAS_USE_*]
env:
  KERAS_BACKEND: tensorflow
  # No keras.json lies there. A user's could change the order of axes, the default dtype or epsilon.
  KERAS_HOME: /dev/null
