name: keras
summary: Keras on TensorFlow, through a layer where there is one.
extends: tensorflow
default: true
adapter: adapter.py
provides: [keras, tf, call_layer]
binding_folder: bindings
inherit_bindings: false
known: known.yaml
env:
  KERAS_BACKEND: tensorflow
