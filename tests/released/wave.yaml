op: wave
summary: A sine of x, with an optional shift.
family: released
params:
  rate: [1.5, 0.5]
  shifted: [false, true]
blocks:
  sizes:
    - {rows: 2, columns: 3}
let:
  shape: [rows, columns]
where: rate > 0
inputs:
  x: {shape: shape, range: [-2, 2]}
  shift: {shape: [columns], when: shifted}
reference: np.sin(rate * x) + (0 if shift is None else shift)
bindings:
  torch: torch.sin(rate * x) + (0 if shift is None else shift)
  inline:
    forward: np.sin(rate * x) + (0 if shift is None else shift)
    backward: |
      dict(x=gy * rate * np.cos(rate * x), **({} if shift is None else dict(shift=gy.sum(0))))
