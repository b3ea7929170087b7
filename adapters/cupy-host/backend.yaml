name: cupy-host
summary: The cupy backend's CUDA source, built for the CPU. It checks that source's logic, and is no GPU result.
extends: numpy
adapter: adapter.py
options: {device_name: CPU (CUDA source built for the host)}
# The ops that execute CUDA source.
ops:
  - avg_pool2d
  - col2im
  - conv2d
  - conv_transpose1d
  - conv_transpose2d
  - depthwise_conv2d
  - embedding
  - im2col
  - istft
  - istft_adjoint
  - local_conv2d
  - local_response_norm
  - lstm
  - max_pool2d
  - peephole_lstm
  - stft
  - stft_adjoint
