op: relu
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: np.maximum(x, 0)
