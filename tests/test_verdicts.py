"""Wrong kernels fail the check that they get wrong, for the reason that they get it wrong."""

import pytest
from harness import RIGHT, arrays_backend, failures, need, rows_of, write


def test_a_right_kernel_passes_every_check(tmp_path, wave):
    rows = rows_of(arrays_backend(tmp_path, {"wave": RIGHT}), wave)
    assert not failures(rows)
    assert {row.check for row in rows if row.status == "pass"} == set(RIGHT)
    assert {row.message for row in rows if row.status == "unsupported"} == {
        "the backend has no float16",
        "the backend has no bfloat16",
    }
    assert any(row.layout_reached for row in rows)
    assert len({row.key for row in rows}) == len(rows)


@pytest.mark.parametrize("check", RIGHT)
def test_a_kernel_wrong_in_one_check_fails_that_check_alone(tmp_path, wave, check):
    wrong = RIGHT | {check: RIGHT[check].replace("rate * x", "rate * x + 0.001")}
    assert {row.check for row in failures(rows_of(arrays_backend(tmp_path, {"wave": wrong}), wave))} == {
        check
    }


def test_a_gradient_one_part_in_ten_thousand_off_fails_in_float32(tmp_path, wave):
    wrong = RIGHT | {"backward": RIGHT["backward"].replace("gy *", "1.0001 * gy *")}
    [row, _] = rows_of(
        arrays_backend(tmp_path, {"wave": wrong}), wave, cases=("wave/float32",), checks=("backward",)
    )
    assert row.status == "fail"
    assert row.cause.startswith("a constant factor of 1.000")
    worst = row.detail.worst[0]
    assert worst.actual == pytest.approx(1.0001 * worst.expected, rel=1e-5)
    assert abs(worst.actual - worst.expected) / worst.tolerance == pytest.approx(row.ratio, rel=0.01)


@pytest.mark.parametrize(
    ("check", "code", "symptom"),
    [
        ("forward", "np.sin(rate * x)[None]", "shape"),
        ("forward", "np.sin(rate * x), x", "shape"),
        ("forward", "None", "shape"),
        ("forward", "'text'", "exception"),
        ("forward", "np.sin(rate * x).astype('f8')", "dtype"),
        ("forward", "x *= rate\nreturn np.sin(x)", "changed"),
        ("forward", "np.cos(rate * x)", "value"),
        ("forward", "np.nan * x", "non_finite"),
        ("backward", "gy *= rate * np.cos(rate * x)\nreturn {'x': gy}", "changed"),
        ("backward", "dict(z=gy)", "exception"),
    ],
)
def test_symptoms(tmp_path, wave, check, code, symptom):
    backend = arrays_backend(tmp_path, {"wave": RIGHT | {check: code}})
    row = failures(rows_of(backend, wave, cases=("wave/float32",), checks=(check,)))[-1]
    assert (row.status, row.symptom, row.cause) == ("fail", symptom, None)


def test_a_long_sum_is_made_without_the_author_and_names_a_float16_accumulator(tmp_path):
    spec = write(
        tmp_path / "s.yaml",
        "{op: total, params: {n: [5]}, inputs: {x: {shape: [n, 2]}}, reference: 'x.sum(0)'}",
    )
    narrow = arrays_backend(tmp_path, {"total": "np.add.accumulate(x)[-1]"}, dtypes=["float16", "float32"])
    found = failures(rows_of(narrow, spec, checks=("forward",)))
    assert all(row.case.startswith(("total/n=4099/float16", "total/n=32003/float16")) for row in found)
    assert {row.case: row.cause for row in found}[
        "total/n=4099/float16/positive"
    ] == "low-precision accumulator"


def test_a_param_that_a_binding_does_not_name_keeps_its_default(tmp_path, wave):
    rows = rows_of(
        arrays_backend(tmp_path, {"wave": "np.sin(1.5 * x)"}), wave, checks=("forward",), dtypes=("float32",)
    )
    assert {row.status for row in rows if "rate=" in row.case} == {"unsupported"}
    assert {row.status for row in rows if "rate=" not in row.case} == {"pass"}
    assert any("shape=" in row.case and row.status == "pass" for row in rows)


def test_only_a_declared_exception_is_unsupported(tmp_path, wave):
    gap = {"reason": "no fast rates", "error": "too fast"}
    binding = {
        "forward": "raise ValueError('too fast' if rate > 1 else 'broken')\nreturn x",
        "unsupported": [gap],
    }
    cases = "wave/float32/large", "wave/rate=0.5/float32"
    rows = rows_of(arrays_backend(tmp_path, {"wave": binding}), wave, cases=cases, checks=("forward",))
    assert [row.status for row in rows] == ["unsupported", "fail"]


@pytest.mark.parametrize(
    ("code", "symptom"),
    [
        ("np.sin(rate * x, out=out)", None),
        ("out += np.sin(rate * x)", "non_finite"),
        ("out[:-1] = np.sin(rate * x)[:-1]", "non_finite"),
        (
            "np.sin(rate * x, out=out)\nnp.lib.stride_tricks.as_strided(out, [out.size + 1], [4])[-1] = 0",
            "exception",
        ),
    ],
)
def test_buffers_start_as_nan_and_are_guarded(tmp_path, wave, code, symptom):
    backend = arrays_backend(tmp_path, {"wave": {"forward": code, "buffers": True}})
    cases = "wave/float32/large", "wave/shape=[7]/float32"
    assert [row.symptom for row in rows_of(backend, wave, cases=cases, checks=("forward",))] == [symptom] * 2


PRODUCT = """
op: product
params: {twice: [false, true], n: [5]}
inputs:
  a: {shape: [n]}
  b: {shape: [n], same_as: {input: a, when: twice}}
reference: a * b, np.argmax(a)
invalid:
  sizes_differ: {inputs: {b: "b[:1]"}}
identities:
  commutes: {left: "ops.product(a, b)[0]", right: "ops.product(b, a)[0]"}
"""
STRICT = "assert a.shape == b.shape\nreturn a * b, np.argmax(a)"


@pytest.mark.parametrize(
    ("forward", "failing"),
    [
        (STRICT, set()),
        ("a * b, np.argmax(a)", {"invalid"}),
        (STRICT.replace("argmax", "argmin"), {"forward"}),
        (STRICT.replace("a * b", "a * (b + 0.001)"), {"forward", "identity"}),
        (STRICT.replace("a * b", "a * np.nan"), {"forward", "identity"}),
        ("raise ValueError\nreturn a", {"forward", "identity", "invalid"}),
    ],
)
def test_integer_outputs_aliases_identities_and_invalid_calls(tmp_path, forward, failing):
    binding = {"forward": forward, "backward": "dict(a=gy[0] * b, b=gy[0] * a)"}
    rows = rows_of(arrays_backend(tmp_path, {"product": binding}), write(tmp_path / "p.yaml", PRODUCT))
    assert {row.check for row in failures(rows)} == failing
    assert {row.check for row in rows if row.status == "pass"} >= {
        "forward",
        "backward",
        "identity",
        "invalid",
    } - failing


def test_a_false_identity_blames_the_spec(tmp_path):
    spec = write(tmp_path / "p.yaml", PRODUCT.replace("(b, a)", "(b, b)"))
    found = failures(rows_of(arrays_backend(tmp_path, {"product": STRICT}), spec, checks=("identity",)))
    assert {row.status for row in found} == {"spec_error"}
    assert "does not hold for the references" in found[0].message


FROZEN_SLOPE = """
import torch

class Wave(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, rate):
        ctx.rate, ctx.cosine = rate, torch.cos(rate * x)
        return torch.sin(rate * x)

    @staticmethod
    def backward(ctx, gy):
        return ctx.rate * ctx.cosine * gy, None
"""


def test_a_torch_function_that_loses_its_second_derivative(tmp_path, wave):
    need("torch")
    write(tmp_path / "frozen.py", FROZEN_SLOPE)
    text = "{name: mine, extends: torch, imports: [frozen], bindings: {wave: 'frozen.Wave.apply(x, rate)'}}"
    rows = rows_of(write(tmp_path / "b.yaml", text), wave)
    assert {row.check for row in failures(rows)} == {"double_backward"}
    assert {row.status for row in rows if row.check == "jvp"} == {"unsupported"}
    reached = {row.case: row.layout_reached for row in rows if row.check == "forward" and "in:" in row.case}
    assert {value for case, value in reached.items() if "in:reversed" in case} == {False}
    assert {value for case, value in reached.items() if "in:stepped" in case} == {True}


@pytest.mark.parametrize(
    ("backend", "wrong"),
    [
        ("tensorflow", "tf.sin(rate * x) + 1e-3 * (x - tf.stop_gradient(x)) ** 2"),
        ("jax", "jnp.sin(rate * x) + 1e-3 * (x - jax.lax.stop_gradient(x)) ** 2"),
        ("chainer", "F.sin(rate * x) + 1e-3 * F.square(x - x.array)"),
        ("nnabla", "d = x - nn.Variable.from_numpy_array(x.d)\nreturn F.sin(rate * x) + 1e-3 * d * d"),
    ],
)
def test_each_adapter_really_takes_second_derivatives(tmp_path, wave, backend, wrong):
    need(backend)
    file = arrays_backend(tmp_path, {"wave": wrong}, extends=backend, dtypes=["float32"])
    rows = rows_of(file, wave, cases=("wave/float32", "wave/float32/in:stepped"))
    assert {row.check for row in failures(rows)} == {"double_backward"}
    assert {row.check for row in rows if row.status == "pass"} >= {"forward", "backward"}
    assert {row.layout_reached for row in rows if "in:" in row.case} - {None} == {backend == "chainer"}
