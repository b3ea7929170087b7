op: matmul
params: {m: [2], k: [4], n: [3]}
inputs: {x: {shape: [m, k]}, w: {shape: [k, n]}}
reference: x @ w
