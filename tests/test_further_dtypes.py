"""Complex numbers, integers, float8 and `outputs`, through files: right kernels pass, planted faults fail."""

import json

import numpy as np
import pytest
from harness import arrays_backend, command, failures, need, rows_of, write

from opconform.cases.naming import resolve
from opconform.errors import InputError
from opconform.oracle.expected import expect
from opconform.spec.load import load_spec

KERNELS = """
import ml_dtypes

def fp8(x, saturate=True, toward_zero=False):
    y = (np.clip(x, -448, 448) if saturate else x).astype(ml_dtypes.float8_e4m3fn)
    if toward_zero:
        y = (y.view(np.uint8) - (abs(y.astype(x.dtype)) > abs(x))).view(y.dtype)
    return y
"""


def run(folder, spec, binding, dtypes="[floats, complex, float8, integers, bool]", **options):
    path = write(folder / "mine_op.yaml", "op: it\n" + spec.strip().replace("\n    ", "\n") + "\n")
    backend = arrays_backend(folder, {"it": binding}, KERNELS, dtypes=dtypes.strip("[]").split(", "))
    return rows_of(backend, path, **({"checks": ("forward",)} | options))


def statuses(rows):
    return {row.status for row in rows} - {"inconclusive", "unsupported"}


PRODUCT = """
    dtypes: [complex]
    inputs: {a: {shape: [3, 5]}, b: {shape: [3, 5]}}
    reference: a * np.exp(b)
"""


@pytest.mark.parametrize(
    ("gradient", "status"), [("gy * np.conj(np.exp(b))", {"pass"}), ("gy * np.exp(b)", {"fail"})]
)
def test_a_complex_gradient_is_that_of_the_two_parts(tmp_path, gradient, status):
    binding = {"forward": "a * np.exp(b)", "backward": f"dict(a={gradient}, b=gy * np.conj(a * np.exp(b)))"}
    rows = run(tmp_path, PRODUCT, binding, checks=("backward",), cases=("it/complex64", "it/complex128"))
    assert statuses(rows) == status


@pytest.mark.parametrize("backend", ["torch", "jax", "tensorflow"])
def test_each_framework_s_convention_for_complex_derivatives_is_known(backend):
    need(backend)
    rows = rows_of(
        backend, cases=("mul/complex64", "abs/complex128", "exp/complex64/in:conjugated/gy:conjugated")
    )
    assert {row.check for row in rows if row.status == "pass"} >= {
        "forward",
        "backward",
        "double_backward",
        "jvp",
    }
    assert not failures(rows)


def test_a_kernel_that_reads_the_memory_of_a_lazy_conjugate_fails(tmp_path):
    need("torch")
    spec = write(
        tmp_path / "raw.yaml",
        """
        op: raw
        dtypes: [complex64]
        inputs: {x: {shape: [7]}}
        reference: 2 * x
        bindings:
          torch: 2 * x.new_empty(0).set_(x.untyped_storage(), x.storage_offset(), x.shape, x.stride())
        """,
    )
    assert {row.case for row in failures(rows_of("torch", spec, checks=("forward",)))} == {
        "raw/complex64/in:conjugated/gy:conjugated"
    }


WHOLE = """
    dtypes: [integers]
    inputs: {a: {shape: [200]}, b: {shape: [200], value: "np.where(b == 0, 1, b)"}}
"""


@pytest.mark.parametrize(
    ("reference", "kernel", "wrong"),
    [
        ("a // b", "a // b", set()),
        ("a // b", "(a - np.fmod(a, b)) // b", {"int8", "int16", "int32", "int64"}),
        ("a % b", "np.fmod(a, b)", {"int8", "int16", "int32", "int64"}),
        ("np.maximum(a, b)", "np.maximum(1.0 * a, b).astype(a.dtype)", {"int64", "uint64"}),
        # The sum overflows on the way, though the result fits.
        ("(a + b) // 2", "(a + b) // 2", {f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64)}),
        ("(a + b) // 2", "(a >> 1) + (b >> 1) + (a & b & 1)", set()),
    ],
)
def test_integers_are_exact(tmp_path, reference, kernel, wrong):
    rows = run(tmp_path, f"{WHOLE}    reference: {reference}", kernel)
    assert {row.dtype for row in failures(rows)} == wrong and "pass" in statuses(rows)


@pytest.mark.parametrize(
    ("outputs", "wrapping", "saturating"),
    [
        ("[]", "pass", "pass"),
        ("[{overflow: wrap}]", "pass", "fail"),
        ("[{overflow: saturate}]", "fail", "pass"),
    ],
)
def test_overflow_is_judged_only_where_the_spec_defines_it(tmp_path, outputs, wrapping, saturating):
    spec = f"{WHOLE}    reference: a + b\n    outputs: {outputs}"
    for kernel, status in (
        ("a + b", wrapping),
        ("np.clip(a + b.astype(int), -128, 127).astype(a.dtype)", saturating),
    ):
        assert statuses(run(tmp_path, spec, kernel, cases=("it/int8/ends",))) == {status}


CAST = """
    dtypes: [float32]
    inputs: {x: {shape: [400]}}
    reference: x
"""


@pytest.mark.parametrize(
    ("overflow", "kernel", "is_right"),
    [
        ("saturate", "k.fp8(x)", True),
        ("saturate", "k.fp8(x, saturate=False)", False),
        ("saturate", "k.fp8(x, toward_zero=True)", False),
        ("nan", "k.fp8(x, saturate=False)", True),
        ("nan", "k.fp8(x)", False),
        # It moves only the exact ties, to the other neighbour.
        ("saturate", "k.fp8(x.astype(float) * (1 + 2.0**-22))", None),
    ],
)
def test_float8_is_rounded_once_and_overflows_as_the_spec_says(tmp_path, overflow, kernel, is_right):
    spec = f"{CAST}    outputs: [{{dtype: float8_e4m3fn, overflow: {overflow}}}]"
    cases = ("it/x=1.0625/float32",) if is_right is None else ()
    rows = run(tmp_path, spec, kernel, cases=cases)
    assert bool(failures(rows)) is (is_right is False) and "pass" in statuses(rows) | {
        "pass" * (not is_right)
    }


QUANTISE = """
    dtypes: [float32, bfloat16]
    inputs: {x: {shape: [4, 50], range: [-1000, 1000]}}
    reference: |
      scale = (np.max(np.abs(x), -1, keepdims=True) + 1) / 127
      return np.rint(x / scale), scale
    outputs: [{dtype: int8}, {dtype: float32}]
"""


@pytest.mark.parametrize(("rounding", "is_right"), [("np.rint", True), ("np.floor", False)])
def test_quantised_values_come_with_a_scale_of_another_dtype(tmp_path, rounding, is_right):
    scale = "x = x.astype('f')\nscale = (abs(x).max(-1, keepdims=True) + 1) * np.float32(1 / 127)\n"
    kernel = {
        "forward": f"{scale}return {rounding}(x * (1 / scale)).astype('int8'), scale",
        "computes_in": "float32",
    }
    rows = run(tmp_path, QUANTISE, kernel)
    assert {row.dtype for row in failures(rows)} == (set() if is_right else {"float32", "bfloat16"})


def test_a_float32_loss_from_bfloat16_takes_a_float32_upstream_gradient(tmp_path):
    need("torch")
    text = """
        op: loss
        dtypes: [bfloat16]
        inputs: {x: {shape: [4, 9]}}
        reference: np.sum(x * x, -1)
        outputs: [{dtype: float32}]
        bindings: {torch: "KERNEL"}
    """
    for kernel, status in (("x.float().square().sum(-1)", "pass"), ("x.square().sum(-1)", "fail")):
        spec = write(tmp_path / "loss.yaml", text.replace("KERNEL", kernel))
        rows = rows_of("torch", spec, cases=("loss/bfloat16",), checks=("forward", "backward"))
        assert rows[0].status == status and (status == "fail" or not failures(rows))


def test_an_existing_backend_file_gains_no_dtype_and_no_form(tmp_path):
    need("torch")
    fields = {"name": "mine", "extends": "torch", "bindings": {"exp": "torch.exp(x.double()).to(x.dtype)"}}
    rows = rows_of(write(tmp_path / "mine.yaml", json.dumps(fields)), ops=("exp",), checks=("forward",))
    ran = [row for row in rows if row.status != "unsupported"]
    assert not failures(rows) and {row.dtype for row in ran} == {"float64", "float32", "float16", "bfloat16"}
    assert {row.variant for row in ran} == {"", "second_call"}
    asked = write(tmp_path / "asked.yaml", json.dumps(fields | {"dtypes": ["floats", "complex"]}))
    assert {row.dtype for row in failures(rows_of(asked, ops=("exp",), checks=("forward",)))} == {
        "complex64",
        "complex128",
    }


def test_a_kernel_may_refuse_an_edge_case_and_may_not_get_it_wrong(tmp_path):
    spec = "params: {n: [5]}\n    inputs: {x: {shape: [n]}}\n    reference: np.sum(x)"

    def of_empty(kernel):
        return {row.status for row in run(tmp_path, spec, kernel) if row.case.endswith("/empty")}

    assert of_empty("x[0] + x[1:].sum()") == {"unsupported"}
    assert of_empty("x.sum() if x.size else np.ones((), x.dtype)") == {"fail"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("outputs: [{dtype: flaot32}]", "did you mean 'float32'"),
        ("outputs: [{overflow: clamp}]", "nor one of wrap, saturate, nan, inf"),
        ("dtypes: [interers]", "did you mean 'integers'"),
    ],
)
def test_a_wrong_word_is_named_with_its_line(tmp_path, line, message):
    path = write(tmp_path / "it.yaml", f"op: it\ninputs: {{x: {{shape: [3]}}}}\nreference: x\n{line}\n")
    with pytest.raises(InputError, match=rf"it\.yaml:4: .*{message}"):
        load_spec(path)


def test_outputs_must_list_each_output(tmp_path):
    (row, *_) = run(tmp_path, f"{CAST}    outputs: [{{}}, {{}}]", "x")
    assert row.status == "spec_error" and "lists 2, and the reference returns 1" in row.message


def test_the_audit_plants_faults_in_each_dtype_and_form(tmp_path):
    write(
        tmp_path / "it.yaml",
        "op: it\n" + CAST.replace("\n    ", "\n") + "outputs: [{dtype: float8_e5m2, overflow: saturate}]\n",
    )
    output = command("audit", "-v", "--spec", "it.yaml", cwd=tmp_path).output
    shipped = command("audit", "-v", "--op", "add", "--op", "transpose", "--max-width", "64", cwd=tmp_path)
    caught = [line for line in (output + shipped.output).splitlines() if line.startswith("  caught")]
    words = ["rounds towards zero", "past an output's range", "backward: complex64 results are conjugated"]
    words += ["lazy conjugation", "int64 is computed in float64", "in float8_e4m3fn alone", "in bool alone"]
    words += [
        f"form {form} alone"
        for form in ("in_place_view", "out_strided", "vmap", "batched", "reverse_over_forward")
    ]
    assert [word for word in words if not any(word in line for line in caught)] == []
    assert shipped.returncode == 0


def test_a_group_selects_its_dtypes(tmp_path):
    rows = run(
        tmp_path,
        PRODUCT.replace("[complex]", "[floats, complex]"),
        "a * np.exp(b)",
        dtypes="[floats, complex]",
    )
    chosen = rows_of(
        tmp_path / "mine.yaml", tmp_path / "mine_op.yaml", checks=("forward",), dtypes=("complex",)
    )
    assert {row.dtype for row in chosen} == {"complex128", "complex64"} < {row.dtype for row in rows}


def test_of_equal_integers_no_place_is_judged_and_all_others_are(tmp_path):
    text = (
        "{op: order, dtypes: [int8], inputs: {x: {shape: [600, 9], range: [0, 5]}}, reference: np.argsort(x)}"
    )
    spec = load_spec(write(tmp_path / "s.yaml", text))
    expected = expect(spec, resolve(spec, "order/int8"), 0)
    ordered = np.sort(expected.operands.arrays["x"])
    is_tied = (ordered[..., None] == ordered[:, None]).sum(-1) > 1
    assert np.array_equal(np.isnan(expected.targets["forward"]["y"].tolerance), is_tied)
