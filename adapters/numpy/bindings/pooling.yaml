avg_pool2d: kernels.avg_pool2d(x, kernel, stride, pad, rounding, count_pad, data_format)
global_avg_pool1d: kernels.global_avg_pool1d(x, data_format, keepdims)
max_pool2d: kernels.max_pool2d(x, kernel, stride, pad, 1, rounding, data_format)
