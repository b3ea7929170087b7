op: softmax
params: {shape: [[3, 5]]}
inputs: {x: {shape: shape}}
reference: ref.softmax(x)
