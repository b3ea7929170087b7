op: cumsum
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: np.cumsum(x, -1)
