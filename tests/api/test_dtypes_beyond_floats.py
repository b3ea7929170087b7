"""`opconform.check` on complex numbers, integers, float8 and mixed operands."""

import numpy as np
import pytest

import opconform

torch = pytest.importorskip("torch")

FORWARD = {"checks": ["forward"]}


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def failed_checks(report):
    return {row["check"] for row in report.rows if row["status"] == "fail"}


def tells_apart(right, wrong, reference, args, **options):
    opconform.assert_conforms(right, reference, args, **options)
    return failed_checks(opconform.check(wrong, reference, args, **options))


def test_a_complex_gradient_needs_its_conjugate():
    class Unconjugated(torch.autograd.Function):
        @staticmethod
        def forward(ctx, a, b):
            ctx.save_for_backward(a, b)
            return a * b

        @staticmethod
        def backward(ctx, gy):
            a, b = ctx.saved_tensors
            return gy * b, gy * a

    args = tuple(torch.randn(4, 9, dtype=torch.complex64, requires_grad=True) for _ in range(2))
    assert tells_apart(torch.mul, Unconjugated.apply, lambda a, b: a * b, args) == {"backward"}


def test_a_complex_kernel_in_jax():
    jnp = pytest.importorskip("jax.numpy")
    z = jnp.asarray(torch.randn(3, 5, dtype=torch.complex64).numpy())
    found = tells_apart(jnp.square, lambda z: z * z.conj(), lambda z: z * z, (z,), tier="smoke")
    assert found == {"forward", "backward"}


def test_integers_are_checked_forward_and_get_negative_operands():
    def truncating(a, b):
        return torch.div(a, b, rounding_mode="trunc")

    args = tuple(torch.randint(1, 50, (4, 9), dtype=torch.int32) for _ in range(2))
    assert tells_apart(torch.floor_divide, truncating, lambda a, b: a // b, args) == {"forward"}
    with pytest.raises(ValueError, match="nothing to differentiate"):
        opconform.check(torch.floor_divide, lambda a, b: a // b, args, checks=["backward"])


def test_an_integer_kernel_may_not_go_through_a_float():
    def through_float(a, b):
        return np.maximum(a.astype(np.float64), b).astype(np.int64)

    args = np.arange(12).reshape(3, 4), np.ones((3, 4), np.int64)
    with np.errstate(invalid="ignore"):
        assert tells_apart(np.maximum, through_float, lambda a, b: np.where(a > b, a, b), args) == {"forward"}


def test_bools():
    args = tuple(torch.rand(4, 9) > 0.5 for _ in range(2))
    assert tells_apart(torch.logical_xor, torch.logical_or, lambda a, b: a != b, args) == {"forward"}


def test_float8_values_beside_their_scale():
    def quantised(x, top=448):
        scale = x.float().abs().amax(-1, keepdim=True).clamp(min=1e-12) / 448
        return (x.float() / scale).clamp(-top, top).to(torch.float8_e4m3fn), scale

    x = torch.randn(8, 64, dtype=torch.bfloat16)
    assert tells_apart(quantised, lambda x: quantised(x, 240), quantised, (x,), **FORWARD) == {"forward"}


def test_float8_as_an_input():
    def widened(q, scale):
        return q.float() * scale

    def misread(q, scale):
        return q.view(torch.float8_e5m2).float() * scale

    args = torch.randn(8, 64).to(torch.float8_e4m3fn), torch.rand(8, 1)
    assert tells_apart(widened, misread, widened, args, **FORWARD) == {"forward"}


def test_a_float32_result_from_bfloat16_is_held_to_its_dtype():
    def loss(x):
        return x.float().square().mean(-1)

    x = torch.randn(8, 64, dtype=torch.bfloat16, requires_grad=True)
    assert "forward" in tells_apart(loss, lambda x: loss(x).bfloat16(), loss, (x,))


def test_a_tensor_without_axes_beside_a_narrower_one():
    def scaled(x, scale):
        return (x.float() * scale).half()

    # 70,000 is past float16, and the products are not.
    args = torch.rand(4, 9, dtype=torch.float16) / 2, torch.tensor(7e4)
    found = tells_apart(scaled, lambda x, scale: x * scale.half(), scaled, args, **FORWARD)
    assert found == {"forward"}


def test_a_group_stands_for_its_dtypes():
    x = torch.arange(6, dtype=torch.int32)
    report = opconform.assert_conforms(torch.neg, lambda x: 0 - x, (x,), dtypes="signed", tier="example")
    assert {row["dtype"] for row in report.rows} == {"int8", "int16", "int32", "int64"}
