name: inline
summary: Takes its binding from the spec.
extends: arrays
dtypes: [float32]
