op: global_avg_pool1d
summary: The mean of each channel of x over its whole length.
params:
  data_format: [NCW, NWC]
  keepdims: [false, true]
blocks:
  sizes:
    - {batch: 2, channels: 3, size: 67}
    - {batch: 3, channels: 5, size: 4}
inputs:
  x: {shape: '[batch, channels, size] if data_format == "NCW" else [batch, size, channels]'}
reference: np.mean(x, axis=data_format.index("W"), keepdims=keepdims)
