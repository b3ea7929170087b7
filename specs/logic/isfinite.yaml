op: isfinite
summary: Whether x is neither NaN nor infinite.
names: {array_api: isfinite}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.isfinite(x)
cases:
  - isfinite/shape=[6],x=[0,-1,NaN,Infinity,-Infinity,3e38]/float32
