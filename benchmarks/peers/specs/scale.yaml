op: scale
params: {m: [3], n: [4]}
inputs: {x: {shape: [m, n]}, w: {shape: [n]}}
reference: x * w
