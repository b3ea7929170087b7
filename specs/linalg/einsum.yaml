op: einsum
summary: Sums of products of up to three operands, in Einstein's notation.
names: {onnx: Einsum}
params:
  equation:
    - ij,jk->ik
    - lij,lkj->lik
    - ...ij,jk->...ik
    - i,j->ij
    - ijk->ki
    - iij->ji
    - ij,jk,kl->il
    # Without an arrow, the output has the letters that appear once, in alphabetical order.
    - kj,ji
  # Of i, j, k and l. An ellipsis is one axis of l's size.
  sizes: [[3, 7, 4, 2]]
let:
  shapes: |
    terms = equation.replace("...", "l").split("->")[0].split(",")
    return [[sizes["ijkl".index(letter)] for letter in term] for term in terms]
dtypes: [floats, complex, integers]
inputs:
  a: {shape: "shapes[0]"}
  b: {shape: "shapes[1]", when: len(shapes) > 1}
  c: {shape: "shapes[2]", when: len(shapes) > 2}
reference: np.einsum(equation, *(t for t in (a, b, c) if t is not None))
outputs: [{overflow: wrap}]
invalid:
  sizes_differ:
    inputs: {b: "b[1:]"}
  unknown_output_letter:
    params: {equation: "ij,jk->il"}
