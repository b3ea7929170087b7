"""Resizing and sampling against ONNX's node cases."""

import numpy as np
from onnx.helper import get_attribute_value


def attributes(node):
    found = {attribute.name: get_attribute_value(attribute) for attribute in node.attribute}
    return {name: value.decode() if isinstance(value, bytes) else value for name, value in found.items()}


def test_grid_sample(reference, onnx_cases):
    seen = set()
    for name, node, (x, grid), (y,) in onnx_cases("GridSample"):
        given = attributes(node)
        mode = {"linear": "bilinear", "nearest": "nearest"}.get(given.get("mode", "linear"))
        if x.ndim == 4 and mode:
            params = {
                "mode": mode,
                "padding": given.get("padding_mode", "zeros"),
                "align_corners": bool(given.get("align_corners")),
            }
            found = reference("grid_sample", params, x=x, grid=grid)[0]
            np.testing.assert_allclose(found, y, atol=1e-4, err_msg=name)
            seen.update(params.values())
    assert seen == {"bilinear", "nearest", "zeros", "border", "reflection", True, False}


def test_resize_bilinear(reference, onnx_cases):
    cases = {name: (inputs[0], y) for name, _, inputs, (y,) in onnx_cases("Resize")}
    for suffix in ("", "_align_corners"):
        x, y = cases[f"test_resize_upsample_scales_linear{suffix}"]
        params = {"output_size": y.shape[2:], "align_corners": bool(suffix)}
        np.testing.assert_allclose(reference("resize_bilinear", params, x=x)[0], y, rtol=1e-6)


def test_pixel_shuffle(reference, onnx_cases):
    cases = [case for case in onnx_cases("DepthToSpace") if attributes(case[1]).get("mode") == "CRD"]
    assert cases
    for _, node, (x,), (y,) in cases:
        params = {"factor": attributes(node)["blocksize"]}
        np.testing.assert_array_equal(reference("pixel_shuffle", params, x=x)[0], y)
