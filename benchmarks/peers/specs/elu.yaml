op: elu
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: np.where(x > 0, x, np.expm1(np.where(x > 0, 0.0, x)))
