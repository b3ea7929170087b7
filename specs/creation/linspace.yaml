op: linspace
summary: Evenly spaced numbers from start to stop, both included.
names: {array_api: linspace}
params:
  start: [-1.5, 2.0]
  stop: [4.0, -0.25]
  count: [19, 1, 300]
where: count > 0
inputs:
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: start * one + np.arange(count) * ((stop * one - start) / max(count - 1, 1))
