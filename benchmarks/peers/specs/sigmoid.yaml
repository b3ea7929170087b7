op: sigmoid
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: ref.sigmoid(x)
