"""Right kernels that are easy to blame, and faults of frameworks that are easy to take for false alarms."""

import pytest
from harness import arrays_backend, failures, need, rows_of, write

FMOD = """
op: remainder
params: {n: [5]}
inputs: {a: {shape: [n]}, b: {shape: [n]}}
reference: np.fmod(a, b)
"""


@pytest.mark.parametrize("checks", [("backward",), ("forward", "backward", "jvp")])
@pytest.mark.parametrize(("rounding", "status"), [("trunc", "pass"), ("floor", "fail")])
def test_fmod_by_small_numbers_is_judged(tmp_path, checks, rounding, status):
    binding = {
        "forward": f"(a - b.astype('f8') * np.{rounding}(a / b)).astype(a.dtype)",
        "backward": f"dict(a=gy, b=-gy * np.{rounding}(a / b))",
        "jvp": f"tangents['a'] - tangents['b'] * np.{rounding}(a / b)",
    }
    backend, spec = arrays_backend(tmp_path, {"remainder": binding}), write(tmp_path / "s.yaml", FMOD)
    rows = rows_of(backend, spec, cases=("remainder/n=4099/float64",), checks=checks)
    assert {(row.check, row.status) for row in rows} == {(check, status) for check in checks}


SCATTER = """
op: scatter_prod
inputs:
  x: {shape: [5]}
  index: {shape: [8], dtype: int64, range: [0, 4]}
  src: {shape: [8]}
reference: x * np.prod(np.where(index == np.arange(5)[:, None], src, 1), 1)
"""


@pytest.mark.parametrize(("bend", "status"), [(0, "pass"), (1e-9, "fail")])
def test_a_gradient_taken_as_result_over_x_has_a_second_derivative_of_nearly_zero(tmp_path, bend, status):
    need("torch")
    code = f"torch.scatter_reduce(x, 0, index, src, reduce='prod') + {bend} * (x - x.detach()) ** 2"
    backend = arrays_backend(tmp_path, {"scatter_prod": code}, extends="torch")
    cases = tuple(f"scatter_prod/float64/{regime}" for regime in ("positive", "ties"))
    rows = rows_of(backend, write(tmp_path / "s.yaml", SCATTER), cases=cases, checks=("double_backward",))
    assert [row.status for row in rows] == [status] * len(cases)


def test_a_derivative_far_out_of_range_may_overflow_with_either_sign(tmp_path):
    spec = write(tmp_path / "s.yaml", "{op: grow, inputs: {x: {shape: [2]}}, reference: np.exp(x)}")
    binding = {
        "forward": "np.exp(x) * np.float32([1, -1])",
        "jvp": "tangents['x'] * np.exp(x) * np.float32([1, -1])",
    }
    rows = rows_of(
        arrays_backend(tmp_path, {"grow": binding}),
        spec,
        cases=("grow/x=[1,100]/float32",),
        checks=("forward", "jvp"),
    )
    assert {(row.check, row.status) for row in rows} == {("forward", "fail"), ("jvp", "pass")}


def test_an_overflow_that_is_just_allowed_breaks_no_rule_over_the_whole_tensor():
    """The second derivative in x is -3,534 ± 700, and from 4,094 on it may overflow."""
    need("torch")
    [row] = rows_of("torch", cases=("pow/p=0.001,shape=[1],x=0.001/float16",), checks=("double_backward",))
    assert row.status == "pass"


@pytest.mark.parametrize(("scale", "status"), [(1, "pass"), (1.1, "fail")])
def test_the_terms_of_a_long_mean_s_second_derivative_may_be_subnormal(tmp_path, scale, status):
    need("torch")
    # PyTorch divides each term by 70,000 before it sums them.
    code = f"torch.mean(x, axes, keepdims) * {scale}"
    backend = arrays_backend(tmp_path, {"mean": code}, extends="torch", dtypes=["float16"])
    case = "mean/keepdims=true,shape=[70000]/float16/positive"
    rows = rows_of(backend, cases=(case,), checks=("double_backward",))
    assert [row.status for row in rows] == [status]


def test_a_long_product_may_be_taken_in_vector_lanes():
    need("torch")
    rows = rows_of("torch", ops=("prod",), dtypes=("bfloat16",), checks=("forward",))
    assert any("4099" in row.case for row in rows)
    assert not failures(rows)


def test_a_sampling_point_may_be_rounded_by_many_pixels():
    need("torch")
    wide = "grid_sample/output_size=[1,1],shape=[1,1,2,4099]"
    cases = (f"{wide}/float16/positive", f"{wide}/bfloat16/positive")
    rows = rows_of("torch", cases=cases, checks=("backward", "double_backward"))
    assert {row.status for row in rows} == {"inconclusive"}


def test_a_sampling_point_near_zero_is_rounded_to_the_size_of_the_one_that_is_added():
    need("torch")
    case = "grid_sample/grid=[-0.01545,0.5],output_size=[1,1],shape=[1,1,2,4099]/float16"
    [row] = rows_of("torch", cases=(case,), checks=("backward",))
    assert row.status == "inconclusive"


def test_fused_attention_may_round_a_saturated_gradient_whichever_checks_are_selected():
    need("torch")
    cases = ("scaled_dot_product_attention/float32/pm1e9", "scaled_dot_product_attention/float64/negative1e9")
    rows = rows_of("torch", cases=cases, checks=("backward", "double_backward"))
    assert {row.status for row in rows if row.check == "backward"} == {"pass"}


def test_tensorflow_raises_nothing_because_of_earlier_calls():
    need("tensorflow")
    # More shapes than TensorFlow traces exactly, and then other ranks.
    earlier = [f"logdet/batch=[{size}],n=2/float64/positive" for size in range(1, 35)]
    rows = rows_of("tensorflow", cases=(*earlier, "logdet/batch=[2,3],n=3/float64"), checks=("jvp",))
    assert not failures(rows)
    assert [row.status for row in rows if row.variant == "forward_over_forward"] == ["pass"]


def test_a_bfloat16_scalar_is_read_from_tensorflow():
    need("tensorflow")
    rows = rows_of("tensorflow", cases=("tanh/shape=[]/bfloat16",), checks=("forward", "backward"))
    assert [row.status for row in rows] == ["pass", "pass"]


SLOPE = {"pow/float16/small": "pow-slope-overflows-near-zero"}
THROUGH_TENSORFLOW = SLOPE | {
    "prod/shape=[2,3,4,5]/float16/small": "prod-second-derivative-underflows",
    "prod/keepdims=true,shape=[2,3,2,3]/float16/gy:fortran/offset1e4": "partial-products-overflow",
    "pow/exponent=3.0,shape=[8],x=41/float16": "pow-jvp-is-nan-where-the-power-overflows",
    "logdet/float64/in:broadcast/gy:stepped/huge": "slogdet-second-derivative-goes-through-svd",
}


@pytest.mark.parametrize(
    ("backend", "faults"),
    [
        ("torch", SLOPE | {"prod/shape=[2,3,2,31]/float16": "product-derivatives-divide-by-x"}),
        ("jax", SLOPE),
        ("tensorflow", THROUGH_TENSORFLOW),
        ("keras", THROUGH_TENSORFLOW),
    ],
)
def test_a_framework_s_fault_is_known_by_its_own_entry(backend, faults):
    need(backend)
    rows = rows_of(backend, cases=tuple(faults))
    assert not failures(rows)
    assert {(row.case, row.known) for row in rows if row.status == "known"} >= set(faults.items())


@pytest.mark.parametrize("kept", ["mask", "x > 0"])
def test_a_second_call_fits_an_output_whose_shape_the_values_decide(tmp_path, kept):
    need("torch")
    text = f"""
        op: select
        inputs: {{x: {{shape: [40]}}, mask: {{shape: [40], dtype: bool}}}}
        reference: x[np.flatnonzero({kept})]
        bindings: {{torch: "x[{kept}]"}}
    """
    spec = write(tmp_path / "s.yaml", text)
    for seed in range(3):
        rows = rows_of("torch", spec, cases=("select/float32",), checks=("backward",), seed=seed)
        assert {row.status for row in rows if row.variant == "second_call"} == {"pass"}
