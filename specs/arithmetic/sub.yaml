op: sub
summary: The difference a - b, with broadcasting.
names: {aten: sub, array_api: subtract, onnx: Sub}
params:
  # twice: a - a, with one tensor in the framework.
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
dtypes: [floats, complex, integers]
inputs:
  a: {shape: shape_a, when: scalar_a is None, constant: operands == "constant_a", mixed: promoted}
  b:
    shape: shape_b
    when: scalar_b is None
    constant: operands == "constant_b"
    mixed: promoted
    same_as: {input: a, when: operands == "twice"}
reference: (a if scalar_a is None else scalar_a) - (b if scalar_b is None else scalar_b)
outputs: [{overflow: wrap}]
invalid:
  shapes_differ:
    inputs: {b: "b[:, 1:]"}
