name: tensorflow-onednn
summary: TensorFlow, eager, on the calls that oneDNN serves.
extends: tensorflow
env: {TF_ENABLE_ONEDNN_OPTS: 1}
options: {onednn: true}
