cosine-similarity-second-derivative-underflows:
  kind: accuracy
  cause: >-
    The loss multiplies by the rsqrt of a sum of squares, whose second derivative is subnormal in float16 from a sum of
    50, and 0 in float32 from 1e15.
  versions: "==3.16.*"
  match:
    - {op: cosine_similarity, check: double_backward, dtype: float16, regime: [large, positive]}
    - op: cosine_similarity
      check: double_backward
      dtype: float16
      regime: spread
      max_error: 1
      where: np.maximum(np.sum(a * a, axis, keepdims=True), np.sum(b * b, axis, keepdims=True)) > 50
    - {op: cosine_similarity, check: double_backward, dtype: float32, regime: pm1e9}
  symptom: {max_error: 10%, tensor: [a, b]}
  example: cosine_similarity/float32/pm1e9
  finding: {input: "second derivative of rsqrt at 300, float16", actual: "2e-7", right: "4.8e-7"}

gru-without-bias-raises-in-half:
  kind: bug
  cause: >-
    Without a bias, the engine's GRU makes a bias of float32 zeros. That widens a 16-bit state, which scan refuses.
  versions: "==3.16.*"
  match: {op: gru, dtype: [float16, bfloat16], when: not bias}
  symptom: {exception: carry input and carry output must have equal types}
  example: gru/bias=false,go_backwards=true/float16
  finding: {input: "GRU(use_bias=False) in float16", actual: "TypeError", right: "the states"}

kl-divergence-clips-at-one:
  kind: convention
  cause: >-
    Both arguments are clipped to at most 1, and JAX's clip passes on half of the gradient at its bound. A probability
    of exactly 1 is common in 16 bits.
  versions: "==3.16.*"
  match: {op: kl_divergence, check: [backward, double_backward, jvp], dtype: [float16, bfloat16]}
  symptom: {max_error: 0.5, where: (p == 1) | (q == 1)}
  example: kl_divergence/bfloat16
  finding: {input: "gradient in p at p = q = 1", actual: "0.5", right: "1"}

kl-divergence-squares-its-divisor:
  kind: accuracy
  cause: >-
    The loss is written with log(p / q), whose derivatives in JAX hold q ** -2 and higher powers in float16. For small
    probabilities they lose digits, and then overflow.
  versions: "==3.16.*"
  match: {op: kl_divergence, check: [backward, double_backward, jvp], dtype: float16}
  symptom:
    non_finite: true
    max_error: 1%
    where: |
      small = (q < 0.04) | (p < 0.005)
      return small if expected.ndim == q.ndim else small.any(-1)
  example: kl_divergence/float16
  finding: {input: "gradient in q at p = q = 0.002, float16", actual: "-inf", right: "-1"}

sums-outside-jnp-accumulate-in-half:
  kind: accuracy
  cause: >-
    Pooling windows and the gradient of a broadcast are summed by lax in the 16-bit dtype, where jnp.sum would widen to
    float32.
  versions: "==3.16.*"
  match:
    - {op: adaptive_avg_pool2d, dtype: [float16, bfloat16], when: "max(shape[2:]) > 1000"}
    - {op: cosine_similarity, check: backward, dtype: float16, regime: positive, when: "shape[axis] > 1000"}
  symptom: {max_ratio: 5, max_error: 10%}
  example: adaptive_avg_pool2d/output_size=[1,1],shape=[1,1,2,32003]/bfloat16/periodic
  finding: {input: "the mean of 2×32,003 values in one cell, bfloat16", actual: "2.7% off", right: "within rounding"}

oversized-window-is-folded-slowly:
  kind: convention
  cause: >-
    Where a cell spans a whole axis, adaptive pooling also pools with a window that is larger than the input. The gradient
    of that is a constant, which XLA folds in time that grows with the square of the axis: 9 s for 2,000.
  versions: "==3.16.*"
  match:
    - {op: adaptive_avg_pool2d, check: backward, when: "max(shape[2:]) > 4000 * max(output_size)"}
    - {op: adaptive_avg_pool1d, check: backward, when: "shape[-1] > 30000 * output_size[0]"}
  symptom: {hang: 2}
  example: adaptive_avg_pool2d/output_size=[1,1],shape=[1,1,2,32003]/bfloat16/periodic
  finding: {input: "gradient of the mean of 2×32,003 values", actual: no answer in 8 minutes, right: a gradient}

cast-to-float64-gives-float32:
  kind: convention
  cause: Unless JAX's 64-bit mode is on, a cast to float64 gives float32, and so does a float64 array that Keras is given.
  versions: "==3.16.*"
  match: {op: cast, when: to == "float64"}
  symptom: {dtype: true, changed: true, tensor: [y, gy]}
  example: cast/to=float64/float32
  finding: {input: "a float32 array cast to float64", actual: float32, right: float64}
