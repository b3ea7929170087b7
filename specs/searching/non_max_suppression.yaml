op: non_max_suppression
summary: The indices of boxes (y1, x1, y2, x2) by falling score, without each that overlaps an earlier kept one by more than the threshold.
names: {onnx: NonMaxSuppression}
params:
  threshold: [0.25, 0.5]
  most: [6, 3]
  count: [12]
dtypes: [float32, float16]
inputs:
  boxes:
    shape: [count, 4]
    range: [0, 3]
    value: np.concatenate([boxes[:, :2] / 2, boxes[:, :2] / 2 + 1 + boxes[:, 2:]], 1)
    constant: true
  scores: {shape: [count], range: [0, 1], constant: true}
reference: |
  low, high = boxes[:, :2], boxes[:, 2:]
  areas = np.prod(high - low, -1)
  shared = np.prod(np.maximum(np.minimum(high[:, None], high) - np.maximum(low[:, None], low), 0.0), -1)
  overlaps = shared > threshold * (areas[:, None] + areas - shared)
  kept = []
  for box in np.argsort(-scores, kind="stable"):
      if len(kept) < most and not overlaps[box, kept].any():
          kept.append(box)
  return np.asarray(kept, int)
