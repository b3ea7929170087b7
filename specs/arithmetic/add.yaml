op: add
summary: The sum a + b, with broadcasting.
params:
  # twice: a + a, with one tensor in the framework.
  operands: [variables, constant_a, constant_b, twice]
  # A Python number in place of that tensor.
  scalar_a: [null, 0.7]
  scalar_b: [null, -1.3]
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
    - {shape_a: [4, 1], shape_b: [1, 7]}
    - {shape_a: [], shape_b: [7]}
where:
  - operands != "twice" or shape_a == shape_b
  - scalar_a is None or scalar_b is None
  - operands == "variables" or (scalar_a is None and scalar_b is None)
inputs:
  a: {shape: shape_a, when: scalar_a is None, constant: operands == "constant_a"}
  b:
    shape: shape_b
    when: scalar_b is None
    constant: operands == "constant_b"
    same_as: {input: a, when: operands == "twice"}
reference: &operator (a if scalar_a is None else scalar_a) + (b if scalar_b is None else scalar_b)
invalid:
  shapes_differ:
    inputs: {b: "b[:, 1:]"}
bindings:
  torch: *operator
  tensorflow: *operator
  keras: |
    # The layer lines up batch axes, so it broadcasts otherwise than NumPy.
    if a is not None and b is not None and a.shape == b.shape:
        return keras.layers.Add()([a, b])
    return keras.ops.add(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
  jax: *operator
  chainer: *operator
  nnabla: |
    if a is None or b is None:
        return scalar_a + b if a is None else a + scalar_b
    # It broadcasts between equal ranks only.
    rank = max(a.ndim, b.ndim)
    lift = lambda t: t if t.ndim == rank else F.reshape(t, (1,) * (rank - t.ndim) + t.shape, inplace=False)
    return F.add2(lift(a), lift(b))
