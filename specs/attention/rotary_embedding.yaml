op: rotary_embedding
summary: Pairs of features of x (batch, head, position, feature), each rotated by the cosine and sine that tables hold for its position.
names: {onnx: RotaryEmbedding}
params:
  # A pair is two neighbours, and not one feature from each half.
  interleaved: [false, true]
blocks:
  # The last `unrotated` features pass through.
  sizes:
    - {batch: 2, heads: 3, length: 4, pairs: 3, unrotated: 0, rows: 7}
    - {batch: 1, heads: 2, length: 3, pairs: 9, unrotated: 4}
inputs:
  x: {shape: [batch, heads, length, 2 * pairs + unrotated]}
  cos: {shape: [rows, pairs], range: [-1, 1], constant: true}
  sin: {shape: [rows, pairs], value: "np.copysign(np.sqrt(1 - cos**2), sin)", constant: true}
  positions: {shape: [batch, length], dtype: int64, range: [0, rows - 1]}
reference: |
  n = cos.shape[1]
  c, s = cos[positions][:, None], sin[positions][:, None]
  u, v = (x[..., 0 : 2 * n : 2], x[..., 1 : 2 * n : 2]) if interleaved else (x[..., :n], x[..., n : 2 * n])
  rotated = np.stack([u * c - v * s, u * s + v * c], -1 if interleaved else -2)
  return np.concatenate([rotated.reshape(*x.shape[:-1], 2 * n), x[..., 2 * n :]], -1)
