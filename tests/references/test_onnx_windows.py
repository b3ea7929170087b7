"""The window ops' references against ONNX's own node cases."""

import numpy as np
from onnx.helper import get_attribute_value


def attributes(node):
    return {attribute.name: get_attribute_value(attribute) for attribute in node.attribute}


def geometry(given, rank):
    """Stride, pad and dilation as the specs of this rank take them; None if the sides are padded unevenly."""
    pads = given.get("pads", [0] * 2 * rank)
    mode = given.get("auto_pad", b"NOTSET").decode()
    if pads[:rank] != pads[rank:] or (mode.startswith("SAME") and rank != 2):
        return None
    params = {
        "stride": given.get("strides", [1] * rank),
        "pad": "same" if mode.startswith("SAME") else pads[:rank],
        "dilation": given.get("dilations", [1] * rank),
    }
    return {name: value[0] for name, value in params.items()} if rank == 1 else params


def pads_start_more(given, x, kernel):
    """SAME_LOWER is our `same` only where the padding is even."""
    strides = given.get("strides", [1] * len(kernel))
    missing = [max((-(-n // s) - 1) * s + k - n, 0) for n, s, k in zip(x.shape[2:], strides, kernel)]
    return given.get("auto_pad") == b"SAME_LOWER" and any(total % 2 for total in missing)


def pooling(given, x):
    """A pool's params, or None where the spec of its rank cannot express them."""
    kernel, rank = given["kernel_shape"], x.ndim - 2
    params = geometry(given, rank)
    if params is None or np.max(params.pop("dilation")) > 1 or pads_start_more(given, x, kernel):
        return None
    if given.get("ceil_mode"):
        if rank != 2:
            return None
        params["rounding"] = "ceil"
    return params | {"kernel": kernel[0] if rank == 1 else kernel}


def agrees(name, actual, expected, rtol=1e-5):
    assert actual.shape == expected.shape, name
    np.testing.assert_allclose(actual, expected, rtol=rtol, atol=1e-6, err_msg=name)


def test_conv(reference, onnx_cases):
    used = 0
    for name, node, (x, w), (y,) in onnx_cases("Conv"):
        given = attributes(node)
        params = geometry(given, x.ndim - 2)
        if params and not pads_start_more(given, x, w.shape[2:]):
            agrees(name, reference(f"conv{x.ndim - 2}d", params, x=x, w=w)[0], y)
            used += 1
    assert used >= 6


def test_conv_transpose(reference, onnx_cases):
    used = 0
    for name, node, (x, w), (y,) in onnx_cases("ConvTranspose"):
        given, rank = attributes(node), x.ndim - 2
        if rank < 3 and not given.keys() & {"auto_pad", "output_shape"}:
            params = geometry(given, rank) | {"groups": given.get("group", 1)}
            params["output_padding"] = given.get("output_padding", [0, 0] if rank == 2 else 0)
            agrees(name, reference(f"conv_transpose{rank}d", params, x=x, w=w)[0], y)
            used += 1
    assert used >= 7


def test_max_pool(reference, onnx_cases):
    used = 0
    for name, node, (x,), (y, *_) in onnx_cases("MaxPool"):
        if params := pooling(attributes(node), x):
            agrees(name, reference(f"max_pool{x.ndim - 2}d", params, x=x.astype(float))[0], y)
            used += 1
    assert used >= 14


def test_average_pool(reference, onnx_cases):
    used = 0
    for name, node, (x,), (y,) in onnx_cases("AveragePool"):
        given = attributes(node)
        if params := pooling(given, x):
            params["count_pad"] = bool(given.get("count_include_pad"))
            # One case gives its values to four digits.
            rtol = 1e-3 if name.endswith("last_window_starts_on_pad") else 1e-5
            agrees(name, reference(f"avg_pool{x.ndim - 2}d", params, x=x)[0], y, rtol)
            used += 1
    assert used >= 13


def test_local_response_norm(reference, onnx_cases):
    cases = onnx_cases("LRN")
    for name, node, (x,), (y,) in cases:
        given = {"alpha": 1e-4, "beta": 0.75, "bias": 1.0} | attributes(node)
        params = {"n": given["size"], "k": given["bias"], "beta": given["beta"]}
        params["alpha"] = given["alpha"] / given["size"]
        rtol = max(1e-5, float(np.finfo(y.dtype).eps))
        agrees(name, reference("local_response_norm", params, x=x)[0], y, rtol)
    assert len(cases) >= 3


def test_col2im(reference, onnx_cases):
    used = 0
    for name, node, (columns, size, kernel), (y,) in onnx_cases("Col2Im"):
        if len(size) == 2:
            params = geometry(attributes(node), 2) | {"size": size.tolist(), "kernel": kernel.tolist()}
            reach = size + 2 * np.array(params["pad"]) - (kernel - 1) * params["dilation"] - 1
            x = columns.reshape(*columns.shape[:2], *(reach // params["stride"] + 1))
            agrees(name, reference("col2im", params, x=x)[0], y)
            used += 1
    assert used >= 4
