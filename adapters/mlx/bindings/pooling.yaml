avg_pool1d:
  forward: nn.AvgPool1d(kernel, stride, pad)(x.swapaxes(1, 2)).swapaxes(1, 2)
  unsupported:
    - {when: pad and not count_pad, reason: it always counts the padding}

avg_pool2d:
  forward: |
    x = mx.moveaxis(x, 1, -1) if data_format == "NCHW" else x
    y = nn.AvgPool2d(kernel, stride, [before for before, _ in sides])(x)
    return mx.moveaxis(y, -1, 1) if data_format == "NCHW" else y
  unsupported:
    - {when: overhangs or not even, reason: it pads both sides alike and rounds down}
    - {when: np.any(sides) and not count_pad, reason: it always counts the padding}

avg_pool3d:
  forward: mx.moveaxis(nn.AvgPool3d(kernel, stride, pad)(mx.moveaxis(x, 1, -1)), -1, 1)
  unsupported:
    - {when: any(pad) and not count_pad, reason: it always counts the padding}

global_avg_pool1d: mx.mean(x, data_format.index("W"), keepdims)
max_pool1d: nn.MaxPool1d(kernel, stride, pad)(x.swapaxes(1, 2)).swapaxes(1, 2)

max_pool2d:
  forward: |
    x = mx.moveaxis(x, 1, -1) if data_format == "NCHW" else x
    y = nn.MaxPool2d(kernel, stride, [before for before, _ in sides])(x)
    return mx.moveaxis(y, -1, 1) if data_format == "NCHW" else y
  unsupported:
    - {when: "any(before != after for before, after in sides)", reason: it pads both sides alike and rounds down}

max_pool3d: mx.moveaxis(nn.MaxPool3d(kernel, stride, pad)(mx.moveaxis(x, 1, -1)), -1, 1)
