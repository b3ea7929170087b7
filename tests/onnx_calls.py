"""Each ONNX operator as a call of our references.

A function takes `ref`, the node's attributes and its inputs, and gives the node's first outputs.
`ref(op, *inputs, **params)` gives an op's one output, or a tuple of several.
A case that needs an option which our op lacks raises Lacks.
"""

import functools

import numpy as np
from onnx.helper import tensor_dtype_to_np_dtype

CALLS = {}


class Lacks(Exception):
    pass


def only(condition):
    if not condition:
        raise Lacks


def call(*operators):
    def register(function):
        CALLS.update(dict.fromkeys(operators, function))
        return function

    return register


def plain(op, **attributes):
    """`attributes` gives for each param the attribute's name and ONNX's default."""

    def evaluate(ref, a, *inputs):
        only(a.keys() <= {name for name, _ in attributes.values()})
        return ref(op, *inputs, **{param: a.get(*found) for param, found in attributes.items()})

    return evaluate


_SAME = """Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Expm1 Floor Log Log1p Reciprocal
Relu Round Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Tan Tanh Mish Add Sub Mul Equal Less Greater Where Det
Pow MatMul HardSwish IsNaN"""
_RENAMED = {
    "Neg": "negative",
    "Not": "logical_not",
    "Identity": "copy",
    "LessOrEqual": "less_equal",
    "GreaterOrEqual": "greater_equal",
    "BitwiseNot": "bitwise_not",
    **{name: f"logical_{name.lower()}" for name in ("And", "Or", "Xor")},
    **{f"Bitwise{name}": f"bitwise_{name.lower()}" for name in ("And", "Or", "Xor")},
}
CALLS |= {name: plain(name.lower()) for name in _SAME.split()}
CALLS |= {name: plain(op) for name, op in _RENAMED.items()}
CALLS |= {
    "Softmax": plain("softmax", axis=("axis", -1)),
    "LogSoftmax": plain("log_softmax", axis=("axis", -1)),
    "Hardmax": plain("hardmax", axis=("axis", -1)),
    "LogCumSumExp": plain("logcumsumexp", axis=("axis", 0)),
    "Elu": plain("elu", alpha=("alpha", 1.0)),
    "Celu": plain("celu", alpha=("alpha", 1.0)),
    "Selu": plain("selu"),
    "LeakyRelu": plain("leaky_relu", slope=("alpha", 0.01)),
    "HardSigmoid": plain("hard_sigmoid", slope=("alpha", 0.2)),
    "Swish": plain("swish", beta=("alpha", 1.0)),
    "ThresholdedRelu": plain("thresholded_relu", threshold=("alpha", 1.0)),
    "IsInf": plain("isinf"),
    "Gather": plain("gather", axis=("axis", 0)),
    "GatherElements": plain("take_along_axis", axis=("axis", 0)),
    "GatherND": plain("gather_nd"),
    # ONNX merges the axes before `axis` too.
    "Flatten": lambda ref, a, x: only(a.get("axis", 1) == 1) or ref("flatten", x, axis=1),
    "InstanceNormalization": plain("instance_norm", eps=("epsilon", 1e-5)),
    "RMSNormalization": plain("rms_norm", axis=("axis", -1), eps=("epsilon", 1e-5)),
    "LayerNormalization": plain("layer_norm", axis=("axis", -1), eps=("epsilon", 1e-5)),
    "GroupNormalization": plain("group_norm", groups=("num_groups", 1), eps=("epsilon", 1e-5)),
    "MeanVarianceNormalization": plain("standardize", axes=("axes", [0, 2, 3]), eps=("", 1e-18)),
    "DepthToSpace": plain("depth_to_space", block=("blocksize", 2), mode=("mode", "DCR")),
    "SpaceToDepth": plain("space_to_depth", block=("blocksize", 2), mode=("mode", "DCR")),
    "DynamicQuantizeLinear": plain("dynamic_quantize_linear"),
    "Transpose": lambda ref, a, x: ref("transpose", x, axes=a.get("perm", list(range(x.ndim))[::-1])),
    "Gelu": lambda ref, a, x: ref("gelu", x, approximate=a.get("approximate") == "tanh"),
    "GeGLU": lambda ref, a, gate, x: ref("geglu", x, gate, approximate=a.get("approximate") == "tanh"),
    "SwiGLU": lambda ref, a, gate, x: only(a.get("alpha", 1) == 1) or ref("swiglu", x, gate),
    "Div": lambda ref, a, x, y: only(x.dtype.kind == "f") or ref("div", x, y),
    "Mod": lambda ref, a, x, y: ref("fmod" if a.get("fmod") else "remainder", x, y),
    "Max": lambda ref, a, *xs: functools.reduce(functools.partial(ref, "maximum"), xs),
    "Min": lambda ref, a, *xs: functools.reduce(functools.partial(ref, "minimum"), xs),
    "Sum": lambda ref, a, *xs: only(len(xs) == 3) or ref("add_n", *xs),
    "Mean": lambda ref, a, *xs: only(len(xs) == 3) or ref("add_n", *xs, mean=True),
    "Concat": lambda ref, a, x, y: ref("concatenate", x, y, np.take(x, [], a["axis"]), axis=a["axis"]),
    "NonZero": lambda ref, a, x: ref("nonzero", x).T,
    "Expand": lambda ref, a, x, to: ref("broadcast_to", x, new_shape=np.broadcast_shapes(x.shape, tuple(to))),
    "Tile": lambda ref, a, x, repeats: ref("tile", x, repeats=repeats),
    "Squeeze": lambda ref, a, x, axes: ref("squeeze", x, axis=tuple(axes)),
    "Unsqueeze": lambda ref, a, x, axes: ref("expand_dims", x, axis=tuple(axes)),
    "Einsum": lambda ref, a, *xs: ref("einsum", *xs, equation=a["equation"].replace(" ", "")),
    "Clip": lambda ref, a, x, low=None, high=None: ref("clip", x, low=low, high=high),
    "Trilu": lambda ref, a, x, k=0: ref("triu" if a.get("upper", 1) else "tril", x, diagonal=k),
    "GlobalAveragePool": lambda ref, a, x: ref("global_pool", x),
    "GlobalMaxPool": lambda ref, a, x: ref("global_pool", x, mode="max"),
    "GlobalLpPool": lambda ref, a, x: only(a.get("p", 2) == 2) or ref("global_pool", x, mode="norm"),
    "LpNormalization": lambda ref, a, x: ref(
        "normalize", x, p=a.get("p", 2), axis=a.get("axis", -1), eps=1e-30
    ),
    "Range": lambda ref, a, *ends: (
        only(ends[0] % 1 == 0 == ends[2] % 1)
        or ref("arange", 1.0, **dict(zip(("start", "stop", "step"), map(int, ends))))
    ),
    "EyeLike": lambda ref, a, x: ref("eye", 1.0, rows=len(x), columns=x.shape[1], diagonal=a.get("k", 0)),
    "ConstantOfShape": lambda ref, a, size: ref("full", 1.0, size=tuple(size), value=a["value"].item()),
    "MatMulInteger": lambda ref, a, *xs: ref("matmul_integer", *xs),
    "MelWeightMatrix": lambda ref, a, *values: ref(
        "mel_weight_matrix",
        1.0,
        **dict(
            zip(("bands", "fft_size", "rate", "low", "high"), map(np.ndarray.item, map(np.asarray, values)))
        ),
    ),
}


def _reduction(op, **params):
    def evaluate(ref, a, x, axes=()):
        only(x.size and x.dtype != bool and not a.get("noop_with_empty_axes"))
        return ref(op, x, axis=list(map(int, axes)) or None, keepdims=bool(a.get("keepdims", 1)), **params)

    return evaluate


CALLS |= {
    f"Reduce{name}": _reduction(name.lower()) for name in ("Max", "Min", "Mean", "Prod", "Sum", "LogSumExp")
}
CALLS |= {"ReduceLogSum": _reduction("log_sum"), "ReduceSumSquare": _reduction("sum_of_squares")}


def _norm(order, ref, a, x, axes=()):
    only(x.size)
    return ref("norm", x, order=order, axis=tuple(axes) or None, keepdims=bool(a.get("keepdims", 1)))


def _extreme(op, ref, a, x):
    only(not a.get("select_last_index"))
    return ref(op, x, axis=a.get("axis", 0), keepdims=bool(a.get("keepdims", 1)))


def _running(op, ref, a, x, axis):
    return ref(op, x, axis=int(axis), reverse=a.get("reverse"), exclusive=a.get("exclusive"))


def _window(name, ref, a, size):
    only("alpha" not in a)
    return ref("cosine_window", 1.0, window=name, size=int(size), periodic=a.get("periodic", 1))


CALLS |= {f"ReduceL{order}": functools.partial(_norm, order) for order in (1, 2)}
CALLS |= {name: functools.partial(_extreme, name.lower()) for name in ("ArgMax", "ArgMin")}
CALLS |= {name: functools.partial(_running, name.lower()) for name in ("CumSum", "CumProd")}
CALLS |= {
    f"{name}Window": functools.partial(_window, name.lower()) for name in ("Hann", "Hamming", "Blackman")
}


@call("PRelu")
def _(ref, a, x, slope):
    only(slope.ndim == 1)
    return np.moveaxis(ref("prelu", np.moveaxis(x, -1, 1), slope), 1, -1)


@call("Shrink")
def _(ref, a, x):
    only(a.get("bias", 0) in (0, a["lambd"]))
    return ref("shrink", x, threshold=a["lambd"], soft="bias" in a)


@call("BitShift")
def _(ref, a, x, by):
    only(np.all((by >= 0) & (by < 8 * x.itemsize)))
    return ref(f"{a['direction'].lower()}_shift", x, by)


@call("BitCast")
def _(ref, a, x):
    to = tensor_dtype_to_np_dtype(a["to"])
    only({x.dtype.kind, to.kind} == {"i", "u"} and to.itemsize == x.itemsize)
    return ref("bit_cast", x)


@call("Cast", "CastLike")
def _(ref, a, x, like=None):
    to = (tensor_dtype_to_np_dtype(a["to"]) if like is None else like.dtype).name
    only(x.dtype.name in ("float64", "float32", "float16", "bfloat16"))
    if to in ("float8_e4m3fn", "float8_e5m2"):
        return ref("cast_to_float8", x, to=to, saturate=a.get("saturate", 1))
    only(to in ("float64", "float32", "float16", "bfloat16"))
    return ref("cast", x, to=to)


@call("Reshape")
def _(ref, a, x, shape):
    kept = [x.shape[axis] if n == 0 and not a.get("allowzero") else n for axis, n in enumerate(shape)]
    return ref("reshape", x, new_shape=kept)


@call("Split")
def _(ref, a, x, sizes=None):
    axis = a.get("axis", 0)
    sizes = (
        [-(-x.shape[axis] // a.get("num_outputs", a["outputs"]))] * a["outputs"] if sizes is None else sizes
    )
    return ref("split", x, axis=axis, sections=np.cumsum(sizes)[:-1])


CALLS["Split"].counts_outputs = True


@call("Slice")
def _(ref, a, x, starts, ends, axes=None, steps=None):
    key = [slice(None)] * x.ndim
    for place, axis in enumerate(range(len(starts)) if axes is None else axes):
        key[axis] = slice(starts[place], ends[place], None if steps is None else steps[place])
    return ref("get_item", x, key=tuple(key))


@call("Pad")
def _(ref, a, x, pads, value=0, axes=None):
    widths = np.zeros((x.ndim, 2), int)
    widths[slice(None) if axes is None else axes] = pads.reshape(2, -1).T
    mode = a.get("mode", "constant")
    only(widths.min() >= 0 and (mode != "constant" or not widths[:-2].any()))
    if mode == "constant":
        return ref("pad", x, pad=widths[-2:].tolist(), value=value)
    return ref("pad_nd", x, pad=widths.tolist(), mode=mode)


@call("CenterCropPad")
def _(ref, a, x, size):
    only(a.get("axes", [0])[0] in (0, -x.ndim))
    return ref("center_crop_pad", x, size=size)


@call("Compress")
def _(ref, a, x, mask):
    return ref("compress", x if "axis" in a else x.ravel(), mask, axis=a.get("axis", 0))


@call("ReverseSequence")
def _(ref, a, x, lengths):
    return np.moveaxis(
        ref("reverse_sequence", np.moveaxis(x, a["batch_axis"], 0), lengths), 0, a["batch_axis"]
    )


@call("OneHot")
def _(ref, a, indices, depth, values):
    indices = np.where(indices < 0, indices + depth, indices).astype(int)
    off, on = values.astype(float)
    return off + (on - off) * ref("one_hot", indices, 1.0, classes=int(depth), axis=a.get("axis", -1))


@call("TopK")
def _(ref, a, x, k):
    # Which of equal values comes first is not part of our op.
    only(a.get("axis", -1) in (-1, x.ndim - 1) and all(len(set(row)) == len(row) for row in np.atleast_2d(x)))
    return ref("top_k", x, k=k.item(), largest=a.get("largest", 1))


@call("Unique")
def _(ref, a, x):
    only(a.get("sorted", 1) and "axis" not in a)
    values, places, counts = ref("unique", x)
    return values, ref("unique_first", x)[1], places.ravel(), counts


@call("Scatter", "ScatterElements")
def _(ref, a, x, indices, updates):
    axis = a.get("axis", 0)
    only(x.dtype.kind == "f")
    only(np.delete(x.shape, axis).tolist() == np.delete(indices.shape, axis).tolist())
    return ref("put_along_axis", x, indices, updates, axis=axis, reduction=a.get("reduction", "none"))


@call("ScatterND")
def _(ref, a, *inputs):
    only(inputs[0].dtype.kind == "f")
    return ref("index_put", *inputs, reduction=a.get("reduction", "none"))


@call("TensorScatter")
def _(ref, a, cache, updates, starts):
    only(cache.ndim == 4)
    return ref("cache_update", cache, updates, starts)


@call("Pack")
def _(ref, a, x):
    only("bits" in a and a.get("axis", -1) in (-1, x.ndim - 1) and a.get("output_type", 2) == 2)
    return ref("pack_bits", x, bits=a["bits"])


@call("Unpack")
def _(ref, a, x, count):
    only("bits" in a and a.get("axis", -1) in (-1, x.ndim - 1) and x.dtype == np.uint8)
    return ref("unpack_bits", x, bits=a["bits"], count=int(count))


@call("Gemm")
def _(ref, a, x, y, c=0.0):
    only(x.ndim == y.ndim == 2)
    x, y = x.T if a.get("transA") else x, y.T if a.get("transB") else y
    return ref("addmm", x, y, c, alpha=a.get("alpha", 1.0), beta=a.get("beta", 1.0))


@call("GroupedMatMul")
def _(ref, a, x, w, chosen, b=None):
    only(x.size and w.size)
    return ref("indexed_matmul", x, w.mT if a.get("transB") else w, chosen, b)


@call("BatchNormalization")
def _(ref, a, *inputs):
    return ref("batch_norm", *inputs, training=bool(a.get("training_mode")), eps=a.get("epsilon", 1e-5))


def _loss(op, ref, a, x, target, weight=None):
    only(weight is None or op == "nll_loss")
    rows, reduction = np.moveaxis(x, 1, -1).reshape(-1, x.shape[1]), a.get("reduction", "mean")
    found = ref(
        op,
        rows,
        target.ravel(),
        *[weight] * (weight is not None),
        reduction=reduction,
        ignore_index=a.get("ignore_index"),
    )
    return found.reshape(target.shape) if reduction == "none" else found


CALLS["NegativeLogLikelihoodLoss"] = functools.partial(_loss, "nll_loss")
CALLS["SoftmaxCrossEntropyLoss"] = functools.partial(_loss, "cross_entropy")


@call("LpPool")
def _(ref, a, x):
    only(x.ndim == 4 and a.keys() <= {"kernel_shape", "strides", "p"})
    return ref("lp_pool2d", x, p=a.get("p", 2), kernel=a["kernel_shape"], stride=a.get("strides", [1, 1]))


@call("MaxUnpool")
def _(ref, a, x, indices, size=None):
    only(size is None and x.ndim == 4 and a.get("strides") == a["kernel_shape"] and x.shape[:2] == (1, 1))
    return ref("max_unpool2d", x, indices, kernel=a["kernel_shape"])


@call("Upsample")
def _(ref, a, x, scales):
    return ref("resize_nearest", x, half_pixel=False, output_size=(scales * x.shape)[2:].astype(int).tolist())


@call("AffineGrid")
def _(ref, a, theta, size):
    only(len(size) == 4)
    return ref("affine_grid", theta, size=size[2:].tolist(), align_corners=a.get("align_corners"))


@call("RoiAlign")
def _(ref, a, *inputs):
    only(a["coordinate_transformation_mode"] == "half_pixel" and "mode" not in a)
    return ref(
        "roi_align", *inputs, output_size=[a["output_height"], a["output_width"]], samples=a["sampling_ratio"]
    )


@call("DeformConv")
def _(ref, a, x, w, offset, b=None, mask=None):
    only(a.get("offset_group", 1) == 1)
    y = ref("deformable_conv2d", x, w, offset, mask, pad=a["pads"][:2])
    return y if b is None else y + b[:, None, None]


@call("NonMaxSuppression")
def _(ref, a, boxes, scores, most, threshold, least):
    only(
        scores.shape[:2] == (1, 1)
        and not a.get("center_point_box")
        and np.all(boxes[..., 2:] >= boxes[..., :2])
    )
    kept = ref("non_max_suppression", boxes[0], scores[0, 0], most=most.item(), threshold=threshold.item())
    return np.array([[0, 0, box] for box in kept if scores[0, 0, box] > least])


@call("DFT")
def _(ref, a, x, n=None, axis=None):
    only(not a.get("onesided"))
    axis = a.get("axis", -2 if axis is None else int(axis)) % x.ndim
    imag = x[..., 1] if x.shape[-1] == 2 else 0 * x[..., 0]
    return np.stack(ref("ifft" if a.get("inverse") else "fft", x[..., 0], imag, axis=axis, n=n), -1)


@call("STFT")
def _(ref, a, x, hop, window=None, size=None):
    taper = np.ones(size) if window is None else window
    found = ref("stft", x[..., 0], hop=int(hop), fft_size=len(taper), center=False, taper=taper)
    return np.stack(found, -1).swapaxes(1, 2)


def _linear(op, ref, a, x, scale, zero=None):
    only(
        zero is not None and zero.dtype.name in ("int8", "uint8") and a.get("axis", 1) == 1 and scale.ndim < 2
    )
    return ref(op, x, scale, zero, to=zero.dtype.name, per_channel=scale.size > 1)


CALLS["QuantizeLinear"] = functools.partial(_linear, "quantize_linear")
CALLS["DequantizeLinear"] = functools.partial(_linear, "dequantize_linear")


@call("DequantizePacked")
def _(ref, a, x):
    size = {"gguf:q4_0": 18, "gguf:q8_0": 34}.get(a["format"])
    only(size)
    return ref("dequantize_packed", x.reshape(-1, size), format=a["format"][5:]).reshape(a["shape"])


@call("ConvInteger")
def _(ref, a, x, w, x_zero, w_zero=None):
    w_zero = np.zeros(1, w.dtype) if w_zero is None else w_zero
    return ref("conv_integer", x, w, x_zero, w_zero.reshape(-1, 1, 1, 1), pad=a.get("pads", [0, 0])[:2])


@call("QLinearMatMul", "QLinearConv")
def _(ref, a, x, x_scale, x_zero, w, w_scale, w_zero, scale, zero):
    factor = x_scale.astype(float) * w_scale / scale
    return ref("qlinear_conv" if x.ndim == 4 else "qlinear_matmul", x, w, x_zero, w_zero, factor, zero)


def _recurrent(op, ref, a, x, w, r, b=None):
    only(a.keys() == {"hidden_size"})
    biases = [None, None] if b is None else np.split(b[0], 2)
    if op == "simple_rnn":
        ys, last = ref(op, x, w[0], r[0], b if b is None else sum(biases))
    else:
        # ONNX's gates are z, r, h.
        order = np.arange(len(w[0])).reshape(3, -1)[[1, 0, 2]].ravel()
        ys, last = ref(
            op, x, *(t if t is None else t[order] for t in (w[0], r[0], *biases)), reset_after=False
        )
    return ys[:, None], last[None]


CALLS["RNN"], CALLS["GRU"] = (functools.partial(_recurrent, op) for op in ("simple_rnn", "gru"))


@call("RotaryEmbedding")
def _(ref, a, x, cos, sin, positions=None):
    only(x.ndim == 4 and positions is not None)
    return ref("rotary_embedding", x, cos, sin, positions, interleaved=a.get("interleaved"))


@call("Attention")
def _(ref, a, q, k, v, mask=None, past_k=None, past_v=None, lengths=None):
    only(q.ndim == 4 and lengths is None)
    has_past, left = past_k is not None, a.get("left_window_size", -1)
    k, v = (np.concatenate(pair, 2) if has_past else pair[1] for pair in ((past_k, k), (past_v, v)))
    only(a.get("right_window_size", -1) < 0 and (left < 0 or a.get("is_causal")))
    if mask is not None:
        only(not (a.get("is_causal") or a.get("softcap")) and mask.shape[-1] == k.shape[2])
        is_flag = mask.dtype == bool
        only(np.all(np.any(mask if is_flag else mask > -np.inf, -1)))
        params = {"masking": "boolean" if is_flag else "additive", "group": q.shape[1] // k.shape[1]}
        return ref(
            "scaled_dot_product_attention",
            q,
            k,
            v,
            *[None] * (not is_flag),
            mask,
            scale=a.get("scale"),
            **params,
        )
    only(not (has_past and a.get("is_causal")) or past_k.shape[2] + q.shape[2] == k.shape[2])
    causal = "none" if not a.get("is_causal") else "bottom_right" if has_past else "top_left"
    params = {
        "causal": causal,
        "window": left + 1 or None,
        "softcap": a.get("softcap"),
        "scale": a.get("scale"),
    }
    return ref("attention", *(t.swapaxes(1, 2) for t in (q, k, v)), **params).swapaxes(1, 2)


@call("LinearAttention")
def _(ref, a, q, k, v, state=None, decay=None, beta=None):
    heads = a["q_num_heads"]
    only(heads == a["kv_num_heads"] and not a.get("v_num_heads") and q.shape[1])
    only(decay is None or decay.shape[-1] == heads)
    q, k, v = (t.reshape(*t.shape[:2], heads, -1) for t in (q, k, v))
    state = np.zeros((len(q), heads, k.shape[-1], v.shape[-1])) if state is None else state
    params = {
        "gated": decay is not None,
        "delta": beta is not None,
        "scale": a.get("scale") or k.shape[-1] ** -0.5,
    }
    y, last = ref("linear_attention", q, k, v, state, decay, beta, **params)
    return y.reshape(*y.shape[:2], -1), last


@call("CausalConvWithState")
def _(ref, a, x, w, b=None, state=None):
    only(a.get("dilation", 1) == 1 and x.shape[2])
    return ref(
        "causal_conv1d", x, w[:, 0], b, state, activation=a.get("activation", "none").replace("swish", "silu")
    )
