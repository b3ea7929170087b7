"""A run, its script and its export give one verdict. The export is judged by the documented reader."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ROOT, need
from safetensors.numpy import load_file

from opconform.report.text import describe
from opconform.results import Results
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.tools.export import export
from opconform.tools.repro.script import script_of
from opconform.tools.repro.subject import choose, verdicts_of

READER = ROOT / "docs/examples/check_export.mjs"
TABLE = "const KERNELS = {"
# With several roundings, an element's tolerance is above 3% in bfloat16.
CHAIN = {
    "inputs": {"x": {"shape": [4, 256], "range": [2, 3]}},
    "reference": "np.exp(np.log(x * x * x))",
}
CUBE = "(x.astype('float32') ** 3 * ({})).astype(x.dtype)"


@pytest.fixture
def judged(write):
    """Gives the run's row. `js` computes an element from `x`, `gy` and its position `i`."""
    need("node")

    def judge(spec, dtype, check, code, js, computes_in=None):
        binding = {"forward": "x", check: code} | ({"computes_in": computes_in} if computes_in else {})
        backend = write("b.yaml", name="b", extends="arrays", dtypes=[dtype], bindings={"f": binding})
        specs = (write("f.yaml", op="f", **spec),)
        plan = make_plan(Options((str(backend),), specs, checks=(check,), cases=(f"f/{dtype}",)))
        with Runner(plan) as runner:
            verdict = choose(verdicts_of(runner), "")
            Path("script.py").write_text(script_of(verdict, runner.site("b")))
        export(plan, computes_in)
        kernel = f"""f: {{ {check}: (tensor, entry) => [Array.from(tensor(entry.inputs.x).data, (x, i) => {{
            const gy = entry.gy[0] && tensor(entry.gy[0]).data[i];
            return {js};
        }})] }},"""
        Path("reader.mjs").write_text(READER.read_text().replace(TABLE, TABLE + kernel))
        row = verdict.row
        for command in ([sys.executable, "script.py"], ["node", "reader.mjs", plan.options.out]):
            done = subprocess.run(command, capture_output=True, text=True)
            assert (done.returncode, done.stderr) == (int(row.status == "fail"), ""), done.stdout
        assert done.stdout == f"{row.status} {check} {row.case}\n"
        return row

    return judge


@pytest.mark.parametrize(("factor", "rule"), [(1, None), (1.03, "gain"), (0.97, "gain"), (2, "element")])
def test_a_scale_error_in_bfloat16(judged, factor, rule):
    row = judged(CHAIN, "bfloat16", "forward", CUBE.format(factor), f"x ** 3 * {factor}")
    assert (row.status, row.rule) == ("fail" if rule else "pass", rule)


def test_errors_of_both_signs_that_each_element_allows(judged):
    spec = {"inputs": {"x": {"shape": [4, 256], "value": "2.5 + 0 * x"}}, "reference": CHAIN["reference"]}
    right = judged(spec, "bfloat16", "forward", CUBE.format(1), "x ** 3")
    [case] = json.loads(Path("reports/manifest.json").read_bytes())["cases"]
    [result] = case["checks"]["forward"]
    assert result["resolution"] == pytest.approx(right.resolution, rel=0.01)
    size = 0.9 * load_file(f"reports/{case['file']}")[result["tolerance"]].min() / 2.5**3
    code = CUBE.format(f"1 + {size} * (-1) ** np.arange(256)")
    assert judged(spec, "bfloat16", "forward", code, f"x ** 3 * (1 + {size} * (-1) ** i)").rule == "scatter"


@pytest.mark.parametrize(
    ("factor", "computes_in", "status"),
    [(1.004, None, "pass"), (1.004, "float32", "fail"), (1, "float32", "pass")],
)
def test_a_kernel_is_held_to_the_dtype_that_it_claims(judged, factor, computes_in, status):
    row = judged(CHAIN, "bfloat16", "forward", CUBE.format(factor), f"x ** 3 * {factor}", computes_in)
    assert row.status == status


@pytest.mark.parametrize(("number", "status"), [(2**53 + 1, "pass"), (2**53, "fail")])
def test_integers_past_float64(judged, number, status):
    spec = {"inputs": {"x": {"shape": [3]}}, "reference": f"np.full(3, {2**53 + 1})"}
    row = judged(spec, "float32", "forward", f"np.full(3, {number})", f"{number}n")
    assert row.status == status
    assert (f"expected {2**53 + 1}, actual {2**53}" in describe(row, Results(1, []))) == (status == "fail")


@pytest.mark.parametrize(("slope", "rule"), [(0, None), (0.5, None), (1, None), (1000, "kink")])
def test_a_slope_at_a_kink(judged, slope, rule):
    spec = {"inputs": {"x": {"value": [-1.0, 0.0, 2.0]}}, "reference": "np.maximum(x, 0)"}
    code = f"dict(x=(gy * np.where(x == 0, {slope}, x > 0)).astype(x.dtype))"
    row = judged(spec, "float32", "backward", code, f"gy * (x === 0 ? {slope} : x > 0)")
    assert (row.status, row.rule) == ("fail" if rule else "pass", rule)


def test_an_export_says_where_zeros_would_pass(write):
    lax = {"bfloat16": {"rtol": 2, "atol": 0}, "reason": "It lets zeros pass."}
    spec = write("f.yaml", op="f", **CHAIN, tolerance=lax)
    plan = make_plan(Options(specs=(spec,), checks=("forward",), cases=("f/bfloat16", "f/float32")))
    blind, sharp = export(plan)["cases"]
    assert (blind["inconclusive"], blind["checks"]["forward"][0]["resolution"]) == (["forward"], 1)
    assert sharp["inconclusive"] == [] and 0 < sharp["checks"]["forward"][0]["resolution"] < 1e-4
