op: arange
summary: From start in equal steps, up to but without stop.
names: {aten: arange, array_api: arange, onnx: Range}
blocks:
  steps:
    - {start: 0, stop: 19, step: 1}
    - {start: 3, stop: 100, step: 7}
    - {start: 40, stop: 2, step: -3}
dtypes: [floats, signed]
inputs:
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: start * one + np.arange(max(-((start - stop) // step), 0)) * (step * one)
