"""The normalisation, reduction, attention and loss references against exact values, SciPy and ONNX."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from onnx.helper import get_attribute_value
from scipy import spatial, special, stats

RNG = np.random.default_rng(0)
X, Y = RNG.standard_normal((2, 3, 4, 5))


def attributes(node):
    return {attribute.name: get_attribute_value(attribute) for attribute in node.attribute}


def test_batch_norm_gradient_is_the_textbook_one_whatever_the_layout_of_gy(derivatives):
    found = derivatives("batch_norm/affine=false,shape=[1,2,2,3]/float64/gy:channels_last")
    x, gy = found.operands.arrays["x"], found.gy[0]
    mean = lambda t: t.mean((0, 2, 3), keepdims=True)  # noqa: E731
    deviation = np.sqrt(mean((x - mean(x)) ** 2) + 1e-5)
    y = (x - mean(x)) / deviation
    assert_allclose(found.targets["backward"]["x"].value, (gy - mean(gy) - y * mean(gy * y)) / deviation)


def test_group_norm_of_a_ramp_far_from_zero(reference):
    x = 1000 + np.arange(32).reshape(1, 2, 4, 4) / 32
    (y,) = reference("group_norm", {"groups": 1, "affine": False}, x=x)
    assert y.flat[0] == pytest.approx(-1.679, abs=5e-4)


def test_layer_norm_far_from_zero(reference):
    (y,) = reference("layer_norm", {"affine": False}, x=1e4 + np.arange(3.0))
    assert_allclose(y, [-1.2247, 0, 1.2247], atol=5e-5)


def test_layer_norm_forward_over_forward(derivatives):
    def first_output(*x):
        mean = sum(x) / 3
        return (x[0] - mean) / mpmath.sqrt(sum((t - mean) ** 2 for t in x) / 3 + mpmath.mpf("1e-5"))

    unit = np.eye(3, dtype=int)
    hessian = np.array(
        [[float(mpmath.diff(first_output, (1, 2, 4), (i + j).tolist())) for j in unit] for i in unit]
    )
    assert hessian[0, 0] == pytest.approx(0.19635, abs=5e-6)
    found = derivatives("layer_norm/affine=false,shape=[3],x=[1,2,4]/float64")
    (second,) = found.targets["forward_over_forward"].values()
    assert second.value[0] == pytest.approx(found.tangents["x"] @ hessian @ found.second_tangents["x"])


def test_extremes_have_no_starting_value(reference):
    assert reference("max", x=[-3e9, -2e9]) == (-2e9,)
    assert reference("min", x=[3e9, 2e9]) == (2e9,)


def test_prod_gradient_at_a_zero(derivatives):
    found = derivatives("prod/shape=[3],x=[0,2,3]/float64")
    assert_allclose(found.targets["backward"]["x"].value / found.gy[0], [6, 0, 0])


def test_mean_of_more_values_than_float16_can_count(derivatives):
    (y,) = derivatives("mean/shape=[70000],x=0.5/float16").targets["forward"].values()
    assert y.value == 0.5 and y.tolerance < 0.05


@pytest.mark.parametrize("ddof", [0, 1])
def test_var_and_std_agree_with_scipy(reference, ddof):
    assert_allclose(reference("var", {"ddof": ddof}, x=X)[0], stats.tvar(X, axis=-1, ddof=ddof))
    assert_allclose(reference("std", {"ddof": ddof}, x=X)[0], stats.tstd(X, axis=-1, ddof=ddof))


def test_kl_divergence_agrees_with_scipy_also_at_zeros(reference):
    p, q = np.maximum(special.expit(X) - 0.3, 0), special.expit(Y)
    q[0, 0, np.argmax(p[0, 0])] = 0
    with np.errstate(divide="ignore"):
        assert_allclose(reference("kl_divergence", p=p, q=q)[0], special.rel_entr(p, q).sum(-1))


def test_cosine_similarity_agrees_with_scipy(reference):
    expected = [1 - spatial.distance.cosine(a, b) for a, b in zip(X[0], Y[0])]
    assert_allclose(reference("cosine_similarity", a=X[0], b=Y[0])[0], expected)


def test_rms_norm_agrees_with_onnx(reference, onnx_cases):
    cases = onnx_cases("RMSNormalization")
    assert cases
    for name, node, (x, w), (y,) in cases:
        given = attributes(node)
        params = {"axis": given.get("axis", -1), "eps": given.get("epsilon", 1e-5)}
        assert_allclose(reference("rms_norm", params, x=x, w=w)[0], y, atol=1e-5, err_msg=name)


def test_top_k_agrees_with_onnx(reference, onnx_cases):
    cases = [
        case for case in onnx_cases("TopK") if "same_values" not in case[0] and case[2][0].dtype.kind == "f"
    ]
    assert {attributes(case[1]).get("largest", 1) for case in cases} == {0, 1}
    for name, node, (x, k), outputs in cases:
        params = {"k": int(k[0]), "largest": bool(attributes(node).get("largest", 1))}
        for found, expected in zip(reference("top_k", params, x=x), outputs, strict=True):
            assert_array_equal(found, expected, err_msg=name)


def test_rotary_embedding_agrees_with_onnx(reference, onnx_cases):
    cases = [case for case in onnx_cases("RotaryEmbedding") if len(case[2]) == 4 and case[2][0].ndim == 4]
    assert len(cases) >= 4
    for name, node, (x, cos, sin, positions), (y,) in cases:
        params = {"interleaved": bool(attributes(node).get("interleaved"))}
        (found,) = reference("rotary_embedding", params, x=x, cos=cos, sin=sin, positions=positions)
        assert_allclose(found, y, atol=1e-6, err_msg=name)


@pytest.mark.parametrize("interleaved", [False, True])
def test_rotary_embedding_is_a_complex_product(reference, interleaved):
    turns = np.exp(1j * Y[0])
    z = (X + 1j * X[::-1])[None]
    real = lambda t: np.stack([t.real, t.imag], -1 if interleaved else -2).reshape(1, 3, 4, 10)  # noqa: E731
    tables = {"cos": turns.real, "sin": turns.imag, "positions": [[2, 0, 3, 3]]}
    (found,) = reference("rotary_embedding", {"interleaved": interleaved}, x=real(z), **tables)
    assert_allclose(found, real(z * turns[[2, 0, 3, 3]]))
