op: prod
params: {}
inputs: {x: {shape: [3, 4]}}
reference: np.prod(x, -1)
