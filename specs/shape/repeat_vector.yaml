op: repeat_vector
summary: Each row of x (batch, features), repeated along a new middle axis.
params:
  repeats: [4, 1]
blocks:
  sizes:
    - {batch: 3, features: 7}
    - {batch: 4, features: 4}
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: [batch, features]}
reference: np.repeat(x[:, None], repeats, axis=1)
