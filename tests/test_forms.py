"""In place, out=, vmap and the like: each shows a fault that the plain call does not."""

import subprocess
import sys

import pytest
from harness import command, failures, need, rows_of, write

import opconform

torch = pytest.importorskip("torch")


@pytest.mark.parametrize(
    ("backend", "variants"),
    [
        ("torch", {"in_place", "in_place_view", "out", "out_strided"}),
        ("jax", set()),
        ("tensorflow", set()),
    ],
)
def test_a_shipped_op_is_called_in_every_form_that_its_framework_has(backend, variants):
    need(backend)
    rows = rows_of(backend, cases=("mul/float32",))
    passing = {row.variant for row in rows if row.status == "pass"}
    assert passing >= variants | {"vmap", "vmap_first", "batched", "reverse_over_forward"} and not failures(
        rows
    )


def test_an_update_of_a_view_is_compiled():
    need("c++")
    rows = rows_of("torch-compile", cases=("mul/float32",), checks=("forward", "backward"), call_timeout=300)
    assert [row.status for row in rows if row.variant == "in_place_view"] == ["pass", "pass"]


@pytest.mark.parametrize(
    ("case", "variant"),
    [
        ("gelu/float32", "out_strided"),
        ("logsumexp/float32", "reverse_over_forward"),
        ("pow/p=0,shape=[1],x=0/complex64", ""),
    ],
)
def test_a_script_shows_a_fault_of_a_form_or_a_complex_dtype(tmp_path, case, variant):
    done = command("repro", "--backend", "torch", case, "--variant", variant, "--out", "it.py", cwd=tmp_path)
    assert done.returncode == 0 and "opconform." not in (tmp_path / "it.py").read_text().partition("\n")[2]
    shown = subprocess.run([sys.executable, "it.py"], cwd=tmp_path, capture_output=True, text=True)
    assert shown.returncode == 1 and "expected" in shown.stdout


def test_a_binding_asks_for_forms_by_name(tmp_path):
    text = "op: it\ninputs: {x: {shape: [5]}}\nreference: np.sin(x)\n"
    text += "bindings: {torch: {forward: torch.sin(x)%s}}"
    for keys, more in (("", set()), (", forms: out", {"out", "out_strided"})):
        rows = rows_of(
            "torch", write(tmp_path / "it.yaml", text % keys), cases=("it/float32",), checks=("forward",)
        )
        assert {row.variant for row in rows} == {"", "second_call"} | more


class Scaled(torch.autograd.Function):
    """x times its sum. Its rule for vmap takes the samples to lie along the first axis."""

    @staticmethod
    def forward(x):
        return x * x.sum()

    @staticmethod
    def setup_context(ctx, inputs, output):
        pass

    @staticmethod
    def vmap(info, axes, x):
        return x * x.sum(1, keepdim=True), axes[0]


def test_check_finds_a_wrong_batching_rule_when_asked():
    x = torch.randn(6)
    assert opconform.check(Scaled.apply, lambda x: x * x.sum(), (x,), checks=["forward"], tier="example").ok
    report = opconform.check(Scaled.apply, lambda x: x * x.sum(), (x,), checks=["vmap"], tier="example")
    assert {row["variant"] for row in report.rows if row["status"] == "fail"} == {"vmap"}


def test_check_is_not_ok_if_a_form_that_was_asked_for_does_not_exist():
    report = opconform.check(torch.sum, torch.sum, (torch.randn(6),), checks=["in_place"], tier="example")
    assert not report.ok and "in_place was asked for" in str(report)


def test_check_takes_every_form():
    x = torch.randn(3, 5, requires_grad=True)
    forms = ["in_place", "out", "vmap", "batched", "reverse_over_forward", "forward_over_forward"]
    opconform.assert_conforms(torch.sin, torch.sin, (x,), checks=forms, tier="smoke")


def test_check_takes_complex_tensors():
    x = torch.randn(3, 5, dtype=torch.complex64, requires_grad=True)

    def reference(x):
        return x * x.conj().exp()

    opconform.assert_conforms(reference, reference, (x,), dtypes=["complex64", "complex128"], tier="smoke")
    assert not opconform.check(lambda x: x * x.exp(), reference, (x,), tier="example").ok


def test_check_takes_integers_of_every_width():
    a, b = torch.tensor([7, 9, 30]), torch.tensor([2, 4, 7])
    options = {"checks": ["forward"], "dtypes": ["int8", "int64"]}
    opconform.assert_conforms(torch.maximum, lambda a, b: torch.where(a > b, a, b), (a, b), **options)
    report = opconform.check(torch.fmod, lambda a, b: a - b * (a // b), (a, b), **options)
    assert {row["dtype"] for row in report.rows if row["status"] == "fail"} == {"int8", "int64"}


def test_check_takes_float8():
    def quantise(x, top=448):
        scale = (x.abs().amax() + 1) / top
        return (x / scale).to(torch.float8_e4m3fn), scale

    def wrong(x):
        return quantise(x, 430)[0], quantise(x)[1]

    x, options = torch.randn(4, 32), {"checks": ["forward"], "tier": "smoke"}
    opconform.assert_conforms(quantise, quantise, (x,), **options)
    assert not opconform.check(wrong, quantise, (x,), **options).ok
    q, scale = quantise(x)
    opconform.assert_conforms(lambda q, s: s * q.float(), lambda q, s: q.float() * s, (q, scale), **options)


def test_check_gives_a_wider_operand_values_that_only_it_holds():
    args = torch.tensor(2.0), torch.randn(9).half()
    report = opconform.check(lambda x, s: s * x, lambda x, s: x * s, args[::-1], checks=["forward"])
    assert any(row["case"].endswith("promoted_far") for row in report.rows if row["status"] == "fail")
