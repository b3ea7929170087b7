name: tensorflow-xla
summary: TensorFlow with each check compiled by XLA as one function.
extends: tensorflow
options: {compile: true}
