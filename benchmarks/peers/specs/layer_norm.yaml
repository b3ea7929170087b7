op: layer_norm
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: (x - np.mean(x, -1, keepdims=True)) / np.sqrt(np.var(x, -1, keepdims=True) + 1e-5)
