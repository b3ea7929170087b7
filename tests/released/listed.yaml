name: listed
summary: Lists its own binding, which knows no shift and forgets the chain rule.
extends: arrays
dtypes: [float32]
known: known.yaml
bindings:
  wave:
    forward: np.sin(rate * x)
    backward: dict(x=gy * np.cos(rate * x))
    variants:
      mirrored: {forward: -np.sin(-rate * x), when: rate > 1}
