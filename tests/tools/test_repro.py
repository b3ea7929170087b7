"""Scripts are run in their backends' own interpreters."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest
from harness import need

from opconform.backends.environments import interpreter, npm_recipe
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.spec.backend import load_backend
from opconform.spec.load import shipped_files
from opconform.tools.repro.script import script_of
from opconform.tools.repro.subject import verdicts_of

SPEC = {
    "op": "gate",
    "params": {"shape": [[2, 3]], "k": [2.0, 3.0]},
    # Names that the script also uses.
    "inputs": {"op": {"shape": "shape"}, "tensor": {"shape": "shape"}},
    "reference": "k * op * op * tensor",
    "invalid": {"unequal": {"inputs": {"tensor": "tensor[:, :2]"}}},
}
DRIVER = """
import json, runpy, sys
codes = []
for script in sys.argv[1:]:
    try:
        runpy.run_path(script)
    except SystemExit as end:
        codes.append(end.code)
assert "opconform.worker" not in sys.modules
print(json.dumps(codes))
"""


def verdicts(backend, spec, *cases):
    """Every row of these cases that ran, with its script's exit code."""
    plan = make_plan(Options(backends=(str(backend),), specs=(spec,), cases=cases))
    python = interpreter(*plan.backends.values())
    with Runner(plan) as runner:
        ran = [verdict for verdict in verdicts_of(runner) if verdict.row.status in ("pass", "fail")]
        for index, verdict in enumerate(ran):
            Path(f"{index}.py").write_text(script_of(verdict, runner.site(verdict.row.backend)))
    rows = [verdict.row for verdict in ran]
    done = subprocess.run(
        [python, "-c", DRIVER, *(f"{i}.py" for i in range(len(rows)))], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-2000:]
    codes = json.loads(done.stdout.splitlines()[-1])
    assert codes == [int(row.status == "fail") for row in rows]
    return {(row.check, row.variant, row.status) for row in rows}


@pytest.mark.parametrize(
    ("framework", "routes"),
    [
        ("torch", ["accumulate", "forward_over_forward"]),
        ("jax", ["forward_over_forward"]),
        ("keras", ["forward_over_forward"]),
        ("chainer", ["accumulate"]),
        ("nnabla", ["accumulate", "nn.grad"]),
    ],
)
def test_every_route_exits_as_the_harness_judges(write, framework, routes):
    need(framework)
    binding = {
        "forward": "k * op * op * tensor",
        "forward_over_forward": True,
        "variants": {"wrong": {"forward": "1.01 * k * op * op * tensor", "forward_over_forward": True}},
    }
    backend = write("b.yaml", name="mine", extends=framework, bindings={"gate": binding})
    strided = ["gate/k=3.0/float32/in:mixed/gy:stepped"] * (framework in ("torch", "chainer"))
    found = verdicts(backend, write("gate.yaml", **SPEC), "gate/float32", *strided)
    variants = {(variant, status) for _, variant, status in found}
    for route in [*routes, "only:tensor", "second_call"]:
        assert {(route, "pass"), (f"wrong+{route}", "fail")} <= variants
    assert {("double_backward", "wrong", "fail"), ("invalid", "unequal", "pass")} <= found


def test_strides_and_dtypes_reach_the_kernel(write):
    need("torch")
    code = "2 * op * op * tensor * (1 + (op.stride() == (15, 2) and op.dtype == torch.bfloat16))"
    backend = write("b.yaml", name="mine", extends="torch", bindings={"gate": code})
    found = verdicts(
        backend, write("gate.yaml", **SPEC), "gate/shape=[2,7]/bfloat16/in:stepped", "gate/float16"
    )
    assert {("forward", "", "fail"), ("forward", "", "pass")} <= found


def test_arrays_with_code_for_each_check(write):
    right = {
        "forward": "2 * op * op * tensor",
        "backward": "dict(op=4 * op * tensor * gy, tensor=2 * op * op * gy)",
        "jvp": "4 * op * tensor * tangents['op'] + 2 * op * op * tangents['tensor']",
        "double_backward": "dict(op=None)",
    }
    variants = {
        "buffered": {"forward": "out[...] = 2 * op * op * tensor", "buffers": True},
        "unwritten": {"forward": "out[1:] = (2 * op * op * tensor)[1:]", "buffers": True},
        "in_place": "op *= 2 * op * tensor\nreturn op",
        "stale": "vars(np).setdefault('memo', {}).setdefault(id(op), (op, 2 * op * op * tensor))[1]",
        "raises": "op.nothing",
        "lenient": "2 * op * op * np.resize(tensor, op.shape)",
        "widened": "2 * op * op * tensor.astype(float)",
    }
    backend = write(
        "b.yaml", name="mine", extends="arrays", bindings={"gate": right | {"variants": variants}}
    )
    found = verdicts(
        backend, write("gate.yaml", **SPEC), "gate/float32", "gate/shape=[9,9]/float16/in:reversed/nan"
    )
    assert {
        ("backward", "", "pass"),
        ("jvp", "", "pass"),
        ("double_backward", "", "fail"),
        ("forward", "buffered", "pass"),
        ("forward", "stale", "pass"),
        ("invalid", "lenient+unequal", "fail"),
        *(
            ("forward", v, "fail")
            for v in ("unwritten", "in_place", "stale+second_call", "raises", "widened")
        ),
    } <= found


def test_the_kernels_own_tape():
    found = verdicts("numpy", shipped_files()["conv2d"], "conv2d/float32")
    assert {(check, "", "pass") for check in ("forward", "backward", "double_backward", "jvp")} <= found


def test_the_command_picks_the_failing_check_and_the_script_sees_a_mend(write, opconform, tmp_path):
    text = '\'"""\nraise SystemExit(7)\n\\'
    spec = write(
        "s.yaml", op="twice", params={"note": ["", text]}, inputs={"x": {"shape": [2]}}, reference="2 * x"
    )
    (tmp_path / "judge.py").write_text("import os\nSLOPE = int(os.environ['SLOPE'])")
    binding = {"forward": "2 * x", "backward": "{'x': judge.SLOPE * gy + 0 * len(note)}"}
    write(
        "b.yaml", name="b", extends="arrays", imports=["judge"], env={"SLOPE": 3}, bindings={"twice": binding}
    )
    case = f"twice/note={json.dumps(text)}/float32"
    done = opconform("repro", case, "--backend", "b.yaml", "--spec", spec, "--out", "far/s.py")
    assert done.returncode == 0 and "backward" in done.stderr
    script = (tmp_path / "far/s.py").read_text()
    assert text in {node.value for node in ast.walk(ast.parse(script)) if isinstance(node, ast.Constant)}
    shown = subprocess.run([sys.executable, "s.py"], cwd="far", capture_output=True, text=True)
    assert shown.returncode == 1 and "expected" in shown.stdout and "actual" in shown.stdout
    (tmp_path / "judge.py").write_text("SLOPE = 2")
    assert subprocess.run([sys.executable, "s.py"], cwd="far").returncode == 0

    refused = opconform("repro", case, "--backend", "b.yaml", "--spec", spec, "--variant", "other")
    assert refused.returncode == 2 and "--variant other" in refused.stderr


TEMPLATE = """
import absent
from helper import scaled

UNUSED = absent.thing

if OPTIONS.get("refuse"):
    raise NotImplementedError("not in " + DTYPE)
elif OPTIONS["factor"] != 1:
    @scaled(OPTIONS["factor"])
    def results(inputs):
        return [op(**inputs)]

    def own_forward(inputs):
        return results(inputs)
else:
    import nowhere
"""


def test_a_third_partys_template_replaces_chooses_includes_and_refuses(write, opconform):
    Path("mine.py").write_text("from opconform.worker.arrays import ArraysAdapter as Adapter")
    Path("repro.py").write_text(TEMPLATE)
    Path("helper.py").write_text("def scaled(k):\n    return lambda f: lambda inputs: [k * f(inputs)[0]]")
    spec = write("gate.yaml", **SPEC)

    def written(**options):
        bindings = {"gate": "k * op * op * tensor"}
        write("b.yaml", name="b", extends="arrays", adapter="mine.py", options=options, bindings=bindings)
        return opconform("repro", "gate/float32/small", "--backend=b.yaml", "--spec", spec, "--out=far/s.py")

    assert written(factor=2).returncode == 0
    shown = subprocess.run([sys.executable, "s.py"], cwd="far", capture_output=True, text=True)
    assert shown.returncode == 1 and "6 of 6 elements are wrong" in shown.stdout
    refused = written(refuse=True)
    assert refused.returncode == 2 and "has no script: not in float32" in refused.stderr


@pytest.mark.parametrize("code", ["os.abort()", "time.sleep(60)"])
def test_a_crash_or_a_hang_exits_1(write, opconform, code):
    write("b.yaml", name="b", extends="arrays", imports=["os", "time"], bindings={"gate": code})
    spec = write("gate.yaml", **SPEC)
    opconform("repro", "gate/float64", "--backend=b.yaml", "--spec", spec, "--call-timeout=0.5", "--out=s.py")
    shown = subprocess.run([sys.executable, "s.py"], capture_output=True, text=True, timeout=30)
    assert shown.returncode == 1 and "expected: exit code 0" in shown.stdout


def test_a_converters_script_exports_and_runs_the_graph(write):
    need("chainer-onnx")
    binding = {"forward": "2 * op * op * tensor", "variants": {"wrong": "3 * op * op * tensor"}}
    backend = write("b.yaml", name="mine", extends="chainer-onnx", bindings={"gate": binding})
    found = verdicts(backend, write("gate.yaml", **SPEC | {"invalid": {}}), "gate/float32")
    assert {("forward", "constant_weights", "pass"), ("forward", "wrong", "fail")} <= found
    assert "onnxruntime.InferenceSession" in Path("0.py").read_text()


def test_a_browsers_script_runs_on_the_packages_beside_it(write):
    need("torch-onnx-wasm")
    Path("node_modules").symlink_to(npm_recipe(load_backend("torch-onnx-wasm")).folder / "node_modules")
    binding = {"forward": "2 * op * op * tensor", "variants": {"wrong": "3 * op * op * tensor"}}
    backend = write("b.yaml", name="mine", extends="torch-onnx-wasm", bindings={"gate": binding})
    found = verdicts(backend, write("gate.yaml", **SPEC | {"invalid": {}}), "gate/float32/large")
    assert found == {("forward", "", "pass"), ("forward", "wrong", "fail")}


@pytest.mark.parametrize("framework", ["arrays", "torch"])
def test_a_script_lets_the_kernel_overwrite_what_mutates_names(write, framework):
    need(*{framework} - {"arrays"})
    code = "first = 1 * op\nop *= 2 * first\nop *= tensor\nreturn op"
    variants = {"wrong": {"forward": f"{code} * 1.01", "mutates": ["op", "gy"]}}
    if framework == "arrays":
        variants["other"] = {"forward": code.replace("return", "tensor *= 2\nreturn"), "mutates": "op"}
    binding = {"forward": code, "mutates": ["op", "gy"], "variants": variants}
    backend = write("b.yaml", name="mine", extends=framework, bindings={"gate": binding})
    cases = "gate/float32/in:stepped", "gate/float32/in:broadcast"
    found = verdicts(backend, write("gate.yaml", **SPEC), *cases)
    assert {status for _, variant, status in found if not variant} == {"pass"}
    assert {("forward", variant, "fail") for variant in variants} <= found
