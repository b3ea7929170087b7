attention-has-no-grouped-heads:
  kind: bug
  cause: >-
    dot_product_attention documents grouped query heads, but this engine does not repeat the heads of the keys and
    values.
  versions: "==3.16.*"
  match: {op: scaled_dot_product_attention, when: group > 1 and heads > 1}
  symptom: {exception: operands could not be broadcast together}
  example: scaled_dot_product_attention/group=2/float32
  finding: {input: "4 query heads on 2 key heads", actual: "ValueError", right: "each pair of query heads shares a key head"}

class-out-of-range-has-no-loss:
  kind: convention
  cause: The target becomes a one-hot row, which is all zeros for a class that is out of range.
  versions: "==3.16.*"
  match: {op: cross_entropy, check: invalid, variant: target_too_large}
  symptom: {accepted: true}
  example: cross_entropy/float32
  finding: {input: "class 2 of 2", actual: "0", right: "an error"}

cross-entropy-with-logits-clips-probabilities:
  kind: bug
  cause: >-
    binary_crossentropy turns logits into probabilities and clips those to within 1e-7 of 0 and 1, so no loss exceeds
    16.2. In float16 the upper limit is 1, and a large logit gives NaN.
  versions: "==3.16.*"
  match:
    - {op: binary_cross_entropy_with_logits, dtype: float32, regime: [large, huge, spread, offset64, offset1e3, offset1e4, pm30, pm100, pm1e3, pm1e9, negative1e9, huge_tiny, inf]}
    - {op: binary_cross_entropy_with_logits, dtype: float16, regime: [large, spread, pm1e3, mass_first, mass_last, mass_rest]}
  symptom: {non_finite: true, max_error: 1, where: abs(x) > 4}
  example: binary_cross_entropy_with_logits/shape=[1],target=0,x=100/float32
  finding: {input: "a logit of 100, target 0", actual: "15.94", right: "100"}

leaky-relu-takes-the-larger-branch:
  kind: bug
  cause: leaky_relu is maximum(x, slope x), which picks the wrong branch on both sides for a slope above 1.
  versions: "==3.16.*"
  match: {op: leaky_relu, when: slope > 1}
  symptom: {max_error: 1, where: "abs(actual - np.maximum(x, slope * x)) <= 0.01 * abs(actual)"}
  example: leaky_relu/shape=[2],slope=2,x=[-1,3]/float32
  finding: {input: "[-1, 3], slope 2", actual: "[-1, 6]", right: "[-2, 3]"}

lgamma-of-minus-infinity:
  kind: convention
  cause: lgamma is SciPy's gammaln, which gives -inf at -inf.
  versions: "==3.16.*"
  match: {op: lgamma, regime: inf}
  symptom: {non_finite: true, where: np.isneginf(x)}
  example: lgamma/float32/inf
  finding: {input: "lgamma(-inf)", actual: "-inf", right: "inf"}

numpy-squares-overflow-in-half:
  kind: accuracy
  cause: >-
    The sum of squares is held in float16 and overflows before its root is taken. Whatever is divided by that root is 0.
  versions: "==3.16.*"
  match:
    - {op: std, dtype: float16, regime: [pm1e3, spread]}
    - {op: norm, dtype: float16, regime: [huge, pm1e3, spread], when: order == 2}
    - {op: cosine_similarity, dtype: float16, regime: [pm1e3, spread, periodic], non_finite: false, max_error: 1, where: actual == 0}
  symptom: {non_finite: true, where: np.isposinf(actual)}
  example: norm/shape=[2],x=[300,400]/float16
  finding: {input: "the 2-norm of [300, 400], float16", actual: "inf", right: "500"}

numpy-sums-accumulate-in-half:
  kind: accuracy
  cause: >-
    NumPy adds float16 terms one by one in float16, in a running sum, in einsum, in add.at, and in a sum along any axis
    but the contiguous one.
  versions: "==3.16.*"
  match:
    - {op: [sum, logsumexp, log_softmax, norm, std], dtype: float16, when: "axis not in (None, -1) and max(np.take(shape, axis).flat) > 1000"}
    - {op: softmax, dtype: float16, regime: periodic, when: "axis == 0 and shape[0] > 1000", max_error: 12}
    - {op: [softmax, cosine_similarity], dtype: float16, when: "axis != -1 and shape[axis] > 1000"}
    - {op: scatter_add, dtype: float16, when: count > 1000, where: null}
    - {op: cumsum, dtype: float16, when: "shape[axis] > 1000"}
    - {op: einsum, dtype: float16, when: "equation.count(',') > 1 and max(sizes) > 1000", max_error: 0.3}
    - {op: scaled_dot_product_attention, dtype: float16, regime: positive, when: keys > 1000, max_error: 0.3}
  symptom: {max_error: 0.95, where: actual * expected > 0}
  example: sum/axis=0,shape=[4099,1,1,2]/float16/positive
  finding: {input: "the sum of 4,099 values of 0.7 over axis 0, float16", actual: "2048", right: "2870"}

reflection-may-exceed-the-signal:
  kind: convention
  cause: >-
    stft centres its frames with a pad that reflects again and again, so a signal shorter than the margin is not
    refused.
  versions: "==3.16.*"
  match: {op: stft, check: invalid, variant: reflection_longer_than_signal}
  symptom: {accepted: true}
  example: stft/float32
  finding: {input: "7 samples, centred frames of 16", actual: "one frame", right: "an error"}

resize-multiplies-by-a-dense-matrix:
  kind: convention
  cause: >-
    Resizing multiplies by a dense matrix of weights, so one inf or NaN reaches its whole row and column as 0 * inf.
  versions: "==3.16.*"
  match: {op: resize_bilinear, regime: [inf, nan]}
  symptom: {non_finite: true, max_share: 90%}
  example: resize_bilinear/float32/inf
  finding: {input: "[1, 2, 3, inf] to eight pixels", actual: "five NaN, then inf", right: "five numbers, then inf"}

results-come-in-float32:
  kind: convention
  cause: solve_triangular and istft return what SciPy gives, which is float32 for float16 inputs.
  versions: "==3.16.*"
  match: {op: [triangular_solve, istft], dtype: float16}
  symptom: {dtype: true}
  example: triangular_solve/float16
  finding: {input: "float16 operands", actual: "float32", right: "float16"}

scatter-update-overwrites-its-input:
  kind: convention
  cause: On this engine scatter_update and slice_update write into the tensor that they are given, where the others return a new one.
  versions: "==3.16.*"
  match:
    - {op: scatter_add, layout: broadcast, max_error: 2}
    - {op: scatter_add}
    - {op: [index_put, slice_scatter], tensor: x}
  symptom: {changed: true, tensor: [x, y]}
  example: scatter_add/float32
  finding: {input: "x after adding 5 at index 0 of x = [1, 2]", actual: "[6, 2]", right: "[1, 2]"}
