op: softplus
params: {shape: [[3, 5]], beta: [1.0, 2.0]}
inputs: {x: {shape: shape}}
reference: np.logaddexp(0, beta * x) / beta
