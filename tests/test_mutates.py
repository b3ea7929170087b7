"""The binding key `mutates`: a kernel may overwrite what it names, and nothing else."""

import pytest
from harness import arrays_backend, command, failures, need, rows_of, write

from opconform.errors import InputError

SPEC = """
op: fused
params:
  shape: [[3, 5]]
  same: [false, true]
inputs:
  x: {shape: shape}
  w: {shape: shape, same_as: {input: x, when: same}}
reference: 3 * x * w
bench: [{shape: [40, 5]}]
identities:
  commutes: {left: "ops.fused(x, w)", right: "ops.fused(w, x)"}
"""
CASES = (
    "fused/float32",
    "fused/same=true/float32",
    "fused/float32/in:stepped/gy:stepped",
    "fused/float32/in:broadcast/gy:broadcast",
)
IN_PLACE = {
    "forward": "x *= 3\nx *= w\nreturn x",
    "backward": "gy *= 3\nx *= gy\ngy *= w\nreturn dict(x=gy, w=x)",
}


@pytest.fixture
def spec(tmp_path):
    return write(tmp_path / "fused.yaml", SPEC)


def test_a_kernel_that_overwrites_what_it_names_passes(tmp_path, spec):
    backend = arrays_backend(tmp_path, {"fused": IN_PLACE | {"mutates": ["x", "gy"]}})
    rows = rows_of(backend, spec, cases=CASES, checks=("forward", "backward", "identity"))
    assert {row.status for row in rows} == {"pass"}
    assert {row.variant for row in rows} == {"", "second_call", "commutes"}
    reached = {row.case: row.layout_reached for row in rows if row.check == "backward"}
    assert (reached[CASES[2]], reached[CASES[3]]) == (True, False)


@pytest.mark.parametrize(
    ("mutates", "changed"), [([], ["x", "gy[0]"]), ("x", ["gy[0]"]), (["w", "gy"], ["x"])]
)
def test_any_other_change_fails(tmp_path, spec, mutates, changed):
    backend = arrays_backend(tmp_path, {"fused": IN_PLACE | {"mutates": mutates}})
    row, _ = rows_of(backend, spec, cases=CASES[:1], checks=("backward",))
    assert (row.symptom, row.tensors) == ("changed", changed)


def test_a_write_between_the_elements_of_a_named_input_fails(tmp_path, spec):
    code = "y = 3 * x * w\nnp.lib.stride_tricks.as_strided(x, [2], [4])[1] = 0\nreturn y"
    backend = arrays_backend(tmp_path, {"fused": {"forward": code, "mutates": "x"}})
    [row] = rows_of(backend, spec, cases=CASES[2:3], checks=("forward",))
    assert row.symptom == "changed"


@pytest.mark.parametrize(
    ("name", "hint"), [("gyy", r"\(did you mean 'gy'\?\)"), ("shape", "the inputs are x, w")]
)
def test_an_unknown_name_is_an_error(tmp_path, spec, name, hint):
    backend = arrays_backend(tmp_path, {"fused": IN_PLACE | {"mutates": ["x", name]}})
    with pytest.raises(InputError, match=rf"mine.yaml:\d+: .*mutates.1: '{name}' is neither .*{hint}"):
        rows_of(backend, spec)


def test_bench_gives_each_timed_call_new_inputs(tmp_path, spec):
    backend = arrays_backend(tmp_path, {"fused": IN_PLACE | {"mutates": ["x", "gy"]}})
    checks = "--check", "forward", "--check", "backward"
    done = command("bench", "--spec", spec, "--backend", backend, "--rounds", 1, *checks, cwd=tmp_path)
    assert done.returncode == 0, done.output


OVERWRITING = """
import torch

class Triple(torch.autograd.Function):
    @staticmethod
    def forward(x):
        return x.mul_(3)

    @staticmethod
    def setup_context(ctx, inputs, output):
        ctx.mark_dirty(output)

    @staticmethod
    def backward(ctx, gy):
        return gy.mul_(3)

    @staticmethod
    def jvp(ctx, tangent):
        return tangent.mul_(3)
"""


def test_pytorch_may_overwrite_a_leaf_and_gy(tmp_path, spec):
    need("torch")
    both = {"mutates": ["x", "gy"]}
    variants = {
        "function": {"forward": "k.Triple.apply(x.mul_(w))", **both},
        "wrong": {"forward": "x.mul_(3).mul_(w.detach())", **both},
        "strides": {"forward": "3 * x * w * x.is_contiguous()", **both},
        "undeclared": {"forward": "k.Triple.apply(x * w)", "mutates": "x"},
    }
    binding = {"forward": "x.mul_(3).mul_(w)", "forward_over_forward": True, "variants": variants, **both}
    backend = arrays_backend(tmp_path, {"fused": binding}, OVERWRITING, extends="torch")
    rows = rows_of(backend, spec, cases=CASES)

    def of(name):
        return [row for row in rows if row.variant.split("+")[0] == name]

    right = [row for row in rows if row.variant.split("+")[0] not in ("wrong", "strides", "undeclared")]
    assert {row.status for row in right} == {"pass"}
    assert {"accumulate", "forward_over_forward", "function+only:w"} <= {row.variant for row in right}
    assert {row.check for row in failures(of("wrong"))} == {"backward", "double_backward", "jvp"}
    assert CASES[2] in {row.case for row in failures(of("strides")) if row.check == "backward"}
    assert {row.check for row in failures(of("undeclared"))} == {"backward", "double_backward"}


@pytest.mark.parametrize(
    ("framework", "code"),
    [
        ("jax", "3 * x * w"),
        ("chainer", "y = F.identity(3 * x) * w\nx.array[...] = 0\nreturn y"),
        ("nnabla", "y = 3 * x * w\ny.forward()\nx.d = 0\nreturn nn.Variable.from_numpy_array(y.d)"),
    ],
)
def test_other_adapters(tmp_path, spec, framework, code):
    need(framework)
    bindings = {"fused": {"forward": code, "mutates": "x"}}
    backend = arrays_backend(tmp_path, bindings, extends=framework, dtypes=["float32"])
    assert {row.status for row in rows_of(backend, spec, cases=CASES, checks=("forward",))} == {"pass"}
