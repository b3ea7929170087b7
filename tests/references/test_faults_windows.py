"""The right answers to calls that a framework gets wrong, and what no framework but one can witness."""

import itertools

import numpy as np
from scipy.ndimage import uniform_filter1d

from opconform.cases.naming import resolve
from opconform.cases.tiers import draw
from opconform.spec.load import load_spec, shipped_files


def test_transposed_convolution_has_a_gradient_in_the_filter(derivatives):
    sizes = "batch=1,channels=1,filters=1,size=[1,2],kernel=[1,1],stride=[1,1]"
    expected = derivatives(f"conv_transpose2d/{sizes},bias=false,x=[1.0,2.0],w=3.0/float64")
    assert expected.targets["forward"]["y"].value.ravel().tolist() == [3, 6]
    # 3 for an upstream gradient of ones.
    np.testing.assert_allclose(
        expected.targets["backward"]["w"].value.item(), expected.gy[0].ravel() @ [1, 2]
    )


def test_depthwise_convolution_with_stride_and_dilation(reference):
    x, w = np.arange(49.0).reshape(1, 1, 7, 7), np.ones((1, 1, 2, 2))
    (y,) = reference("depthwise_conv2d", {"stride": [2, 2], "dilation": [2, 2]}, x=x, w=w)
    assert y[0, 0].tolist() == [[32, 40, 48], [88, 96, 104], [144, 152, 160]]


def test_even_response_window_leans_as_scipys_does(reference):
    x = np.random.default_rng(0).normal(size=(2, 7, 3, 4))
    (y,) = reference("local_response_norm", {"n": 4, "k": 2.0, "alpha": 0.3, "beta": 0.75}, x=x)
    sums = 4 * uniform_filter1d(x * x, 4, axis=1, mode="constant")
    np.testing.assert_allclose(y, x * (2 + 0.3 * sums) ** -0.75)


def test_tier_full_holds_chainers_conv2d_grid():
    spec = load_spec(shipped_files()["conv2d"])
    geometry = "batch=2,channels=3,filters=2,size=[4,3],kernel=[3,3],stride=[2,2],pad=[1,1]"
    both, dtypes, strided = ["true", "false"], ["float16", "float32", "float64"], "/in:stepped/gy:stepped"
    blocks = [
        *itertools.product(["", strided], both, [1, 2], both, ["float32"], ["float32"]),
        *itertools.product([strided], ["false"], [1, 2], both, dtypes, dtypes),
    ]
    assert len(blocks) == 16 + 36
    held = set(draw(spec, "full"))
    for layout, cover_all, groups, bias, x, w in blocks:
        case_id = f"conv2d/{geometry},cover_all={cover_all},groups={groups},bias={bias}/{x}/w:{w}{layout}"
        assert resolve(spec, case_id) in held, case_id
