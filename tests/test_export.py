"""`opconform export`, read back from Node.js and by the documented rule."""

import json
import subprocess

import ml_dtypes
import numpy as np
import pytest
import safetensors
from harness import ROOT, command, need, write

from opconform.oracle.targets import Target
from opconform.runner.compare import ratios
from opconform.tools.export import plain_tolerance

EXAMPLE = ROOT / "docs/examples/check_export.mjs"
TYPES = {"F64": "f8", "F32": "f4", "F16": "f2", "BF16": ml_dtypes.bfloat16, "I64": "i8", "BOOL": "?"}

PRODUCT = """
op: product
params: {limit: [.inf], twice: [false, true], shape: [[2, 3], []]}
inputs:
  a: {shape: shape}
  b: {shape: shape, same_as: {input: a, when: twice}}
  n: {shape: shape, dtype: int64}
  unused: {shape: shape, when: false}
reference: np.minimum(a * b * n, limit), n > 0
"""


def conforms(a, e, tol):
    with np.errstate(all="ignore"):
        return np.isnan(tol) | (np.abs(a - e) <= tol) | (a == e) | (np.isnan(a) & np.isnan(e))


def read(path):
    found = safetensors.deserialize(path.read_bytes())
    return {name: np.frombuffer(t["data"], TYPES[t["dtype"]]).reshape(t["shape"]) for name, t in found}


def test_node_passes_a_right_kernel_and_fails_wrong_ones(tmp_path):
    need("node")
    flags = ["--dtype=float32", "--dtype=bfloat16", "--check=forward", "--check=backward"]
    done = command("export", "--op", "softmax", *flags, "--out", "cases", cwd=tmp_path)
    assert done.returncode == 0, done.output
    cases = json.loads((tmp_path / "cases/manifest.json").read_bytes())["cases"]

    def node(old="", new=""):
        assert old in EXAMPLE.read_text()
        script = write(tmp_path / "check.mjs", EXAMPLE.read_text().replace(old, new))
        done = subprocess.run(["node", script, tmp_path / "cases"], capture_output=True, text=True)
        assert not done.stderr
        return done.returncode, done.stdout.splitlines()

    wanted = [
        f"{'inconclusive' if check in case['inconclusive'] else 'pass'} {check} {case['id']}"
        for case in cases
        for check in case["checks"]
    ]
    assert len(wanted) > 40 and "pass backward softmax/bfloat16" in wanted
    assert node() == (0, wanted)
    code, unshifted = node(" - top", "")
    assert code == 1
    assert "pass forward softmax/float32" in unshifted
    assert any(line.startswith("fail forward") and line.endswith("/pm1e3") for line in unshifted)
    _, slightly_off = node("- dot)", "- dot) * 1.001")
    assert {"pass forward softmax/float32", "fail backward softmax/float32"} <= set(slightly_off)


def test_the_manifest_describes_every_tensor(tmp_path):
    write(tmp_path / "product.yaml", PRODUCT)
    ids = ["product/twice=true/bfloat16", "product/shape=[]/float16"]
    flags = [flag for case in ids for flag in ("--case", case)]
    done = command("export", "--spec", "product.yaml", *flags, "--seed", 3, "--out", "out", cwd=tmp_path)
    assert done.returncode == 0, done.output
    manifest = json.loads((tmp_path / "out/manifest.json").read_bytes(), parse_constant=pytest.fail)
    assert (manifest["format"], manifest["seed"], [case["id"] for case in manifest["cases"]]) == (1, 3, ids)
    twice, scalar = manifest["cases"]
    assert twice["params"] == {"limit": "Infinity", "twice": True, "shape": [2, 3]}
    assert twice["inputs"] == {"a": "input/a", "b": "input/a", "n": "input/n", "unused": None}
    assert read(tmp_path / "out" / scalar["file"])["input/b"].shape == ()

    stored = read(tmp_path / "out" / twice["file"])
    assert (stored["input/a"].dtype, stored["input/n"].dtype) == (ml_dtypes.bfloat16, np.int64)
    assert twice["gy"][1] is None
    names = ["input/a", "input/n", twice["gy"][0], twice["tangents"]["a"]]
    a, n, gy, v = (stored[name].astype(float) for name in names)
    right = {
        "forward": [a * a * n, n > 0],
        "backward": [2 * a * n * gy],
        "double_backward": [2 * n * gy * v, 2 * a * n * v],
        "jvp": [2 * a * n * v],
    }
    assert twice["checks"].keys() == right.keys()
    for check, results in twice["checks"].items():
        for result, value in zip(results, right[check], strict=True):
            np.testing.assert_allclose(stored[result["expected"]], value, rtol=1e-14)
            assert stored[result["tolerance"]].shape == value.shape
    assert [result["dtype"] for result in twice["checks"]["forward"]] == ["bfloat16", "bool"]


def test_the_rule_is_the_harness_s_but_for_overflow():
    inf, nan = np.inf, np.nan
    values = [0, 1, 1.05, 2, -1, 65504, 7e4, inf, -inf, nan]
    actual, expected, tolerance = np.meshgrid(values, values, [0, 0.1, inf, nan])
    target = Target(expected, tolerance, "float16")
    by_rule = conforms(actual, expected, plain_tolerance(target))
    by_harness = ~(ratios(target, actual) > 1)
    may_overflow = np.isfinite(expected) & (expected >= 65504)
    np.testing.assert_array_equal(by_rule[~may_overflow], by_harness[~may_overflow])
    assert by_rule[by_harness].all()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--op", "matmul", "--check", "invalid", "--out", "new"], "has no expected values"),
        (["--case", "tanh/float32/nan", "--check", "jvp", "--out", "new"], "nothing to export"),
        (["--computes-in", "float23", "--out", "new"], "--computes-in float23: not one of"),
        (["--out", "."], "is left alone"),
        (["--out", "manifest.json"], "cannot write there"),
    ],
)
def test_a_wrong_call_is_refused_and_loses_nothing(tmp_path, flags, message):
    theirs = write(tmp_path / "manifest.json", '{"name": "my web app"}')
    done = command("export", "--op", "tanh", *flags, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert theirs.read_text() == '{"name": "my web app"}'
