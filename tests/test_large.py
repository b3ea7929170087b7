"""Large cases: their blocks and memory, the sizes that tiers cross, and what a backend leaves out."""

import sys

import numpy as np
import pytest
from harness import RIGHT, ROOT, WAVE, arrays_backend, command, failures, need, rows_of, write, written

import opconform
from opconform.cases import sizes
from opconform.cases.naming import resolve
from opconform.cases.tiers import draw
from opconform.errors import InputError
from opconform.oracle import blocks
from opconform.oracle.cache import Oracle
from opconform.oracle.expected import expect
from opconform.spec.load import load_spec, shipped_files
from opconform.worker import protocol

SMALL_MACHINE = {"OPCONFORM_MEMORY_MB": "200"}
SQUARE = "tanh/shape=[4096,4096]/float32"


def shipped(case):
    spec = load_spec(shipped_files()[case.partition("/")[0]])
    return spec, resolve(spec, case)


@pytest.mark.parametrize(
    ("case", "cut"),
    [
        ("rms_norm/shape=[100,2048]/bfloat16", {"x": 0}),
        ("cross_entropy/batch=101,classes=2000,ignore_index=0/float32", {"x": 0, "target": 0}),
        # Its rows depend on each other, and its columns do not.
        ("softmax/axis=0,shape=[2048,100]/float32", {"x": 1}),
        ("norm/axis=null,shape=[2048,100]/float32", None),
    ],
)
def test_blocks_give_the_targets_of_the_whole(case, cut, monkeypatch):
    splits, find = [], blocks.find_split
    monkeypatch.setattr(blocks, "find_split", lambda *args: splits.append(find(*args)) or splits[-1])
    in_blocks = expect(*shipped(case), 0, 1).targets
    assert (splits[0] and splits[0].axes) == cut
    monkeypatch.setattr(blocks, "LARGE", 1 << 60)
    for quantity, targets in expect(*shipped(case), 0, 1).targets.items():
        for name, whole in targets.items():
            joined = in_blocks[quantity][name]
            np.testing.assert_allclose(joined.value, whole.value, 1e-9, 1e-12 * np.abs(whole.value).max())
            assert np.isfinite(joined.tolerance).mean() > 0.999
            # Each is an estimate from few noise runs, and a scalar has no other elements to even that out.
            slack = 2 if whole.value.size > 1 else 4
            assert 1 / slack < np.nanmedian(joined.tolerance / whole.tolerance) < slack
    assert len(splits) == 1


def test_one_wrong_element_in_the_last_block_fails(tmp_path):
    spoilt = "y = np.tanh(x)\ny[-1, -1] *= 1.001\nreturn y"
    backend = arrays_backend(tmp_path, {"tanh": {"forward": "np.tanh(x)", "variants": {"spoilt": spoilt}}})
    right, wrong = rows_of(backend, cases=("tanh/shape=[300,4096]/float32/large",), checks=("forward",))
    assert (right.status, right.judged) == ("pass", 300 * 4096)
    assert (wrong.status, wrong.detail.wrong, wrong.detail.worst[0].index) == ("fail", 1, [299, 4095])


def test_a_large_array_is_not_copied_into_its_message():
    array = np.arange(1 << 20, dtype=float)
    assert any(np.shares_memory(np.frombuffer(piece, "u1"), array) for piece in protocol.pieces([array]))


def test_a_large_case_stays_out_of_the_cache(tmp_path):
    oracle = Oracle(tmp_path)
    oracle.expected(*shipped("abs/shape=[600,4096]/float32"), 0, 0)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    oracle.expected(*shipped("abs/float32"), 0, 0)
    assert [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize("door", ["run", "pytest"])
def test_a_case_that_cannot_fit_is_refused_and_is_not_green(door, tmp_path):
    flags = ["--backend=numpy", f"--case={SQUARE}", "--case=tanh/float32", "--check=backward", "--out=out"]
    through = {"program": [sys.executable, "-m", "pytest"]} if door == "pytest" else {}
    first = ROOT / "conformance" if through else "run"
    done = command(first, *flags, cwd=tmp_path, env=SMALL_MACHINE, **through)
    rows = {row["case"]: row for row in written(tmp_path / "out")["results"]}
    assert (rows[SQUARE]["status"], rows["tanh/float32"]["status"]) == ("not_run", "pass")
    assert "needs about 1.0 GB of memory, and 200 MB is free" in done.output
    assert done.returncode == command("report", "--gate", "out/results.json", cwd=tmp_path).returncode == 2
    assert 'errors="1"' in (tmp_path / "out/junit.xml").read_text()


def test_the_estimate_sees_a_step_larger_than_any_input(monkeypatch):
    monkeypatch.setenv("OPCONFORM_MEMORY_MB", "200")
    case = "scaled_dot_product_attention/batch=1,features=4,heads=1,keys=8192,queries=8192/float32"
    [row] = rows_of("torch", cases=(case,), checks=("forward",))[:1]
    assert row.too_large and "GB of memory" in row.message


def test_check_is_not_ok_where_the_example_cannot_fit(monkeypatch):
    monkeypatch.setenv("OPCONFORM_MEMORY_MB", "20")
    report = opconform.check(np.tanh, np.tanh, (np.ones((1024, 1024)),), checks=["forward"], tier="smoke")
    assert not report.ok and "was not run: this case needs about" in str(report)
    assert {row["status"] for row in report.rows} == {"pass", "not_run"}


def test_tier_full_crosses_the_limits_on_each_dimension():
    spec, _ = shipped("matmul/float32")
    crossed = {
        (name, size) for case in draw(spec, "full") for name, size in case.settings.items() if name in "mkn"
    }
    assert crossed >= {(name, 2**bits + 1) for name in "mkn" for bits in (15, 16, 24)}
    for case in draw(spec, "full"):
        assert all(np.prod(shape) < 2**26 for shape in sizes.shapes(spec, case.settings).values())


def from_tier_full(op, is_wanted):
    return tuple(case.id for case in draw(shipped(f"{op}/float32")[0], "full") if is_wanted(case))


def test_tier_full_shows_pytorchs_norm_drifting_over_a_long_sum():
    need("torch")
    cases = from_tier_full("norm", lambda case: case.settings.get("shape") == [1, 1, 1, 2**24 + 1])
    [row] = rows_of("torch", cases=cases, checks=("forward",))
    assert (row.status, row.known) == ("known", "vector-norm-sums-in-sequence")


def test_tier_full_shows_pytorchs_grid_sample_misreading_a_large_image():
    need("torch")
    cases = from_tier_full("grid_sample", lambda case: case.settings.get("shape", [])[2:] == [257, 257])
    rows = {row.dtype: row for row in rows_of("torch", cases=cases, checks=("forward",))}
    assert (rows["float32"].status, rows["float16"].known) == (
        "pass",
        "grid-sample-addresses-pixels-in-int16",
    )


def test_tier_quick_finds_a_kernel_that_tells_axes_apart_by_their_length(tmp_path):
    spec = (
        "op: bias\nparams: {m: [2], n: [5]}\ninputs: {x: {shape: [m, n]}, b: {shape: [n]}}\nreference: x + b"
    )
    backend = arrays_backend(tmp_path, {"bias": "x + (b[:, None] if len(b) == len(x) else b)"})
    rows = rows_of(backend, write(tmp_path / "bias.yaml", spec), checks=("forward",), dtypes=("float32",))
    assert {row.case for row in failures(rows)} == {"bias/m=3,n=3/float32"}


NARROW = """
assert x.flags.c_contiguous and x.size <= 100 and max(x.shape) <= 19 and not (x == 0).any()
return np.sin(rate * x)
"""
REGIMES = ["zeros", "one_zero", "integers", "spread"]


@pytest.mark.parametrize("in_binding", [False, True])
def test_what_a_backend_leaves_out_is_not_run_and_is_told(in_binding, tmp_path):
    rule = {
        "leave_out": {"layouts": ["strided"], "regimes": REGIMES, "length_over": 19, "elements_over": 100}
    }
    binding = {"forward": NARROW} | (rule if in_binding else {})
    backend = arrays_backend(tmp_path, {"wave": binding}, **({} if in_binding else rule))
    spec = write(tmp_path / "wave.yaml", WAVE + "cases: ['wave/shape=[11,10]/float32']")
    done = command("run", "--backend", backend, "--spec", spec, "--check=forward", cwd=tmp_path)
    assert done.returncode == 0, done.output
    for kind in (
        "axes longer than 19",
        "inputs of over 100 elements (1 case)",
        "strided layouts",
        "regime zeros",
    ):
        assert kind in done.stdout and kind in (tmp_path / "reports/matrix.md").read_text()
    rows = written(tmp_path / "reports")["results"]
    assert {row["status"] for row in rows if "left_out" in row} == {"unsupported"}


def test_a_layout_is_left_out_only_where_the_kernel_would_see_it(tmp_path):
    backend = arrays_backend(tmp_path, {"wave": RIGHT}, leave_out={"layouts": ["stepped"]})
    cases = "wave/float32/gy:stepped", "wave/float32/in:mixed", "wave/float32/in:reversed"
    rows = rows_of(backend, write(tmp_path / "wave.yaml", WAVE), cases=cases, checks=("forward", "backward"))
    assert [row.status[0] for row in rows] == list("pup" + "uup")


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"layouts": ["steped"]}, "mine.yaml:.*did you mean 'stepped'"),
        ({"regimes": ["NaN"]}, "did you mean 'nan'"),
        ({"length_over": 0}, "leave_out.length_over"),
    ],
)
def test_a_wrong_name_under_leave_out_is_an_error(rule, message, tmp_path):
    with pytest.raises(InputError, match=message):
        rows_of(arrays_backend(tmp_path, {"tanh": "np.tanh(x)"}, leave_out=rule), ops=("tanh",))
