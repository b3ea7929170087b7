op: max
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: np.max(x, -1)
