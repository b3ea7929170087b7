op: conv1d
params: {m: [2], n: [6]}
inputs: {x: {shape: [m, n]}, w: {shape: [3]}}
reference: ref.windows(np.pad(x, [[0, 0], [1, 1]]), [3]) @ w
