op: lgamma
summary: The logarithm of the size of the gamma function.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  # TensorFlow and SciPy take |x| steps over the second derivative at a negative x: minutes a call at -1e9.
  x: {shape: shape}
reference: ref.lgamma(x)
