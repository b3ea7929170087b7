"""Ops by their names in Core ATen, the array API and ONNX."""

import onnx
import pytest
from harness import arrays_backend, command, need, write

from opconform.report.standards import LISTS, shipped_list
from opconform.spec.load import load_specs
from opconform.spec.lookup import names_of

BINDINGS = {"floor": "np.floor(x)", "ceil": "np.floor(x)"}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coverage")
    file = arrays_backend(folder, BINDINGS)
    ops = "--op=floor", "--op=ceil", "--op=round"
    done = command("run", "--backend", file, *ops, "--tier=smoke", "--check=forward", cwd=folder)
    assert done.returncode == 1
    return folder


@pytest.mark.parametrize("key", LISTS)
def test_each_op_of_a_list_has_a_spec_or_else_a_reason(key):
    ops = shipped_list(key)
    named = ops.specs({op: names_of(spec) for op, spec in load_specs([])[0].items()})
    assert sorted([*named, *ops.left_out]) == sorted(ops.ops)


def test_the_list_of_onnx_is_its_default_domain():
    assert {schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain} <= {
        *shipped_list("onnx").ops
    }


def test_the_list_of_aten_is_what_pytorch_tags():
    need("torch")
    import torch

    def is_core(packet):
        return any(torch.Tag.core in getattr(packet, name).tags for name in packet.overloads())

    names = {name.split("::")[1].split(".")[0] for name in torch._C._dispatch_get_all_op_names()}
    core = {
        name for name in names if hasattr(torch.ops.aten, name) and is_core(getattr(torch.ops.aten, name))
    }
    assert len(core) > 150 and core <= {*shipped_list("aten").ops}


def test_a_run_is_told_by_the_names_of_a_list(ran):
    lines = command("coverage", "--list", "onnx", cwd=ran).stdout.splitlines()
    assert {"    fail: Ceil", "    pass: Floor", "    unbound: Round"} <= {*lines}
    assert "  Left out, since it runs a subgraph:" in lines


def test_a_list_of_ones_own_may_use_any_name(ran):
    write(ran / "ops.txt", "\ufeffFloor  # rounds down\r\n\r\nceil\r\nSigmoid\r\nour_own\r\n")
    text = command("coverage", "--list", "ops.txt", cwd=ran).stdout
    assert "mine: 1 fail, 1 pass, 1 not run, 1 no spec" in text and "no spec: our_own" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--list", "onx"], "neither one of aten, array_api, onnx nor a file"),
        (["--list", "two.txt"], "two.txt:2: expected one op's name on each line"),
        (["--list", "none.txt"], "none.txt: it names no op"),
        (["--backend", "mien"], "has only mine"),
    ],
)
def test_a_bad_request_is_refused(ran, arguments, cause):
    write(ran / "two.txt", "Floor\nCeil, Round\n")
    write(ran / "none.txt", "# later\n")
    done = command("coverage", *arguments, cwd=ran)
    assert done.returncode == 2 and cause in done.output


@pytest.mark.parametrize(
    ("name", "op"),
    [
        ("index_select", "gather"),
        ("aten:gather", "take_along_axis"),
        ("aten::scatter_add", "put_along_axis"),
        ("ScatterND", "index_put"),
        ("linalg.svdvals", "svdvals"),
    ],
)
def test_an_op_is_found_by_its_other_names(tmp_path, name, op):
    assert command("show", name, "--backend=numpy", cwd=tmp_path).stdout.startswith(f"{op}: ")
    listed = command("list", "--op", name, "--tier=smoke", "--backend=numpy", cwd=tmp_path).stdout
    assert op in [line.split()[0] for line in listed.splitlines()]


def test_a_name_that_misleads_points_to_the_other_op(tmp_path):
    text = command("show", "gather", "--backend=numpy", cwd=tmp_path).stdout
    assert text.startswith("gather: ") and "take_along_axis" in text
