conv-transpose-loops-on-stride-zero:
  kind: convention
  cause: conv2dTranspose does not check its strides, and its kernel divides by them for the bounds of its loops.
  versions: "==4.22.*"
  options: {engine: cpu}
  match: {op: conv_transpose2d, check: invalid, variant: stride_zero}
  symptom: {hang: 3}

tile-gradient-loops:
  kind: convention
  cause: x
  match: {op: layer_norm, check: double_backward, when: max(shape) > 1000}
  symptom: {hang: 3}
