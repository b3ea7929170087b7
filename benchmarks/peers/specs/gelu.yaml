op: gelu
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: 0.5 * x * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))
