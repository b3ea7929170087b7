"""The right values at inputs where some framework is wrong."""

import numpy as np


def test_cosh_of_89_fits_float32(reference):
    (y,) = reference("cosh", x=np.full(64, 89.0))
    np.testing.assert_allclose(y, 2.2448e38, rtol=1e-4)
    assert np.all(y < np.finfo(np.float32).max)


def test_elu_has_slope_one_where_exp_overflows(derivatives):
    # exp overflows at 100 in float32, and at 1,000 in the reference's own float64.
    expected = derivatives("elu/shape=[2],x=[100.0,1000.0]/float32")
    np.testing.assert_array_equal(expected.targets["backward"]["x"].value, expected.gy[0])
    np.testing.assert_array_equal(expected.targets["double_backward"]["x"].value, 0.0)


def test_softmax_over_4096_equal_values_sums_to_one(reference):
    (y,) = reference("softmax", {"axis": 0}, x=np.zeros((4096, 2), np.float16))
    np.testing.assert_array_equal(y, np.full((4096, 2), 1 / 4096))
