import numpy as np
import pytest

from opconform import kernels
from opconform.kernels import tape


def test_the_three_products_of_a_cubic():
    x, gy, v = np.array([2.0, -3.0]), np.array([5.0, 7.0]), np.array([11.0, 13.0])

    def f(t):
        return (t["x"] * t["x"] * t["x"],)

    np.testing.assert_array_equal(tape.vjp(f, {"x": x}, (gy,))["x"], 3 * x**2 * gy)
    np.testing.assert_array_equal(tape.jvp(f, {"x": x}, {"x": v})[0], 3 * x**2 * v)
    second, (in_gy,) = tape.hvp(f, {"x": x}, (gy,), {"x": v})
    np.testing.assert_array_equal(second["x"], 6 * x * gy * v)
    np.testing.assert_array_equal(in_gy, 3 * x**2 * v)


def test_a_fourth_derivative_needs_no_code_of_its_own():
    x = tape.variable(np.array(0.5))
    y = kernels.cosh(x * 2.0)
    for _ in range(4):
        (y,) = tape.grad([y], [np.array(1.0)], [x])
    assert tape.value(y) == pytest.approx(16 * np.cosh(1.0), rel=1e-15)


def test_an_unused_input_and_an_integer_output_have_no_gradient():
    inputs = {"x": np.ones(2), "unused": np.ones(3)}
    gradients = tape.vjp(lambda t: (-t["x"], np.arange(2)), inputs, (np.ones(2), None))
    assert gradients["x"].tolist() == [-1, -1]
    assert gradients["unused"] is None


def test_a_long_tape_needs_no_recursion():
    def f(t):
        y = t["x"]
        for _ in range(5000):
            y = y + t["x"]
        return (y,)

    assert tape.vjp(f, {"x": np.array(1.0)}, (np.array(1.0),))["x"] == 5001


@pytest.mark.parametrize("function", [np.exp, np.asarray, np.sum, lambda x: np.concatenate([x, x])])
def test_numpy_refuses_a_tensor(function):
    with pytest.raises(NotImplementedError, match=tape.NOT_A_KERNEL):
        function(tape.variable(np.ones(2)))


def test_an_upstream_gradient_of_the_wrong_shape_is_refused():
    with pytest.raises(ValueError, match=r"shape \(3,\) does not fit"):
        tape.vjp(lambda t: (-t["x"],), {"x": np.ones(2)}, (np.ones(3),))


def test_float16_is_rounded_once_even_when_an_input_is_passed_twice():
    # The two terms of the gradient are ±90,000, beyond float16.
    x, gy = np.array([1 / 300], np.float16), np.array([300], np.float16)
    gradient = tape.vjp(lambda t: (kernels.div(t["x"], t["x"]),), {"x": x}, (gy,))["x"]
    assert gradient.dtype == np.float16
    assert gradient.tolist() == [0]


def test_mixed_dtypes_follow_x_and_each_gradient_its_input():
    inputs = {"x": np.ones((1, 1, 2, 2), np.float16), "w": np.ones((1, 1, 2, 2), np.float64)}
    y = kernels.conv2d(inputs["x"], inputs["w"])
    gradients = tape.vjp(lambda t: (kernels.conv2d(t["x"], t["w"]),), inputs, (y,))
    assert (y.dtype, gradients["x"].dtype, gradients["w"].dtype) == (np.float16, np.float16, np.float64)
