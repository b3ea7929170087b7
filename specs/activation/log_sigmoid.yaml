op: log_sigmoid
summary: log(sigmoid(x)), without underflow in the sigmoid.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: -np.logaddexp(0.0, -x)
