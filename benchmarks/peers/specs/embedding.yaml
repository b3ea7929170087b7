op: embedding
params: {n: [4]}
inputs: {x: {shape: [5, 3]}, at: {shape: [n], dtype: int64, range: [0, 4]}}
reference: x[at]
