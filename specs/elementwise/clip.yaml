op: clip
summary: x, limited to the interval from low to high. A null end is open.
names: {aten: clamp, array_api: clip, onnx: Clip}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
blocks:
  interval:
    - {low: -0.7, high: 1.3}
    - {low: null}
    - {low: 0.0, high: null}
let:
  floor: -np.inf if low is None else low
  ceiling: np.inf if high is None else high
inputs:
  x: {shape: shape}
reference: np.minimum(np.maximum(x, floor), ceiling)
