"""The in-house kernels, one function an op, for NumPy and CuPy arrays with any strides.

Given arrays, a kernel returns arrays; given the tensors of `opconform.kernels.tape`, it also records.
It never changes an input. The kernels are under test, so they share no code with the oracle or the specs.
"""

from opconform.kernels.activations import (
    absolute,
    clipped_relu,
    cosh,
    elu,
    hard_sigmoid,
    leaky_relu,
    sigmoid,
    softmax,
    tanh,
)
from opconform.kernels.arithmetic import (
    add,
    axiswise_bias,
    axiswise_scale,
    dense,
    div,
    matmul,
    mul,
    scalar_affine,
    sub,
)
from opconform.kernels.convolution import (
    conv2d,
    conv_transpose1d,
    conv_transpose2d,
    depthwise_conv2d,
    local_conv2d,
)
from opconform.kernels.indexing import embedding, get_item
from opconform.kernels.layers import DenseLayer, LstmLayer
from opconform.kernels.nonlinearity import CellActivations, Nonlinearity
from opconform.kernels.patches import col2im, im2col
from opconform.kernels.pooling import avg_pool2d, global_avg_pool1d, local_response_norm, max_pool2d
from opconform.kernels.recurrent import lstm, peephole_lstm
from opconform.kernels.shapes import flatten, fliplr, repeat_vector, reshape, squeeze, transpose
from opconform.kernels.spectral import Framing, istft, istft_adjoint, stft, stft_adjoint

__all__ = [
    "CellActivations",
    "DenseLayer",
    "Framing",
    "LstmLayer",
    "Nonlinearity",
    "absolute",
    "add",
    "avg_pool2d",
    "axiswise_bias",
    "axiswise_scale",
    "clipped_relu",
    "col2im",
    "conv2d",
    "conv_transpose1d",
    "conv_transpose2d",
    "cosh",
    "dense",
    "depthwise_conv2d",
    "div",
    "elu",
    "embedding",
    "flatten",
    "fliplr",
    "get_item",
    "global_avg_pool1d",
    "hard_sigmoid",
    "im2col",
    "istft",
    "istft_adjoint",
    "leaky_relu",
    "local_conv2d",
    "local_response_norm",
    "lstm",
    "matmul",
    "max_pool2d",
    "mul",
    "peephole_lstm",
    "repeat_vector",
    "reshape",
    "scalar_affine",
    "sigmoid",
    "softmax",
    "squeeze",
    "stft",
    "stft_adjoint",
    "sub",
    "tanh",
    "transpose",
]
