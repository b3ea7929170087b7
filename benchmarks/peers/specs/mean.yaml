op: mean
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: np.mean(x, -1)
