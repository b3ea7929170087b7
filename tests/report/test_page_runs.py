"""index.html of real runs, through every door, and of merged, old and very large results."""

import os
import shlex
import shutil

import numpy as np
import pytest
from harness import OPCONFORM, ROOT, arrays_backend, command, write, written
from playwright.sync_api import expect
from report.pages import cell, facts, move, ops
from report.sample import results, row

import opconform
from opconform.report.text import rerun_command
from opconform.results import load

ODD = "it's $HOME; `id` & co"
SPEC = f"""
op: wave
params:
  label: [plain, "{ODD}"]
  shape: [[3, 19]]
inputs:
  x: {{shape: shape, range: [-8, 8]}}
  w: {{value: "np.ones(3)", constant: true}}
reference: np.sin(x) * (1 if label == 'plain' else 3)
identities:
  doubles:
    left: 2 * ops.wave(x, w, label='plain')
    right: ops.twice(x)
"""
TWICE = "op: twice\ninputs:\n  x: {shape: [3, 19]}\nreference: 2 * np.sin(x)\n"


def in_a_shell(line, folder):
    script = write(folder / "bin" / "opconform", f'#!/bin/sh\nexec {shlex.join(OPCONFORM)} "$@"\n')
    script.chmod(0o755)
    path = {"PATH": f"{script.parent}{os.pathsep}{os.environ['PATH']}"}
    return command("-c", line, program=["sh"], cwd=folder, env=path)


def test_a_copied_command_gives_that_very_row_again(tmp_path, visit):
    own = tmp_path / "my $kernels' folder"
    write(own / "specs" / "wave.yaml", SPEC)
    write(own / "specs" / "twice.yaml", TWICE)
    wave = "np.sin(x) * (1 if label == 'plain' else 3.01)"
    backend = arrays_backend(own, {"wave": wave, "twice": "2.01 * np.sin(x)"})
    files = "--spec", f"{own.name}/specs", "--backend", backend.relative_to(tmp_path)
    options = "--tier", "smoke", "--check", "forward", "--check", "identity", "--seed", 2**60 + 1
    first = command("run", *files, *options, "--out", ".", cwd=tmp_path)
    assert first.returncode == 1, first.output
    before, found = written(tmp_path)["results"], load(tmp_path / "results.json")

    page = visit()
    for check in ("forward", "identity"):
        body = move(page, f"op=wave&on=mine&at={check}").locator(".row[open]")
        case = body.locator("summary code").inner_text()
        assert check == "identity" or ODD in case
        expect(body.locator(".about")).to_contain_text("x [3, 19]w [3]")
        body.get_by_role("button", name="Copy").click()
        expect(body.get_by_role("button")).to_have_text("Copied")
        line = page.evaluate("navigator.clipboard.readText()")
        failure = next(r for r in found.results if (r.case, r.check, r.status) == (case, check, "fail"))
        assert line == rerun_command(failure, found)

        assert in_a_shell(line, tmp_path).returncode == 1
        again = written(tmp_path / "reports")["results"]
        assert again == [r for r in before if (r["case"], r["check"]) == (case, check)]


def test_merged_runs_keep_each_rows_seed_and_shapes(tmp_path, visit, wave):
    for seed, name in enumerate(("left", "right"), 1):
        backend = arrays_backend(tmp_path, {"wave": "1.01 * np.sin(rate * x)"}, name=name)
        case = f"wave/shape=[{seed}]/float32"
        args = "--spec", wave, "--backend", backend, "--case", case, "--check", "forward", "--seed", seed
        command("run", *args, "--out", name, cwd=tmp_path)
    assert command("report", "left", "right", "--out", ".", cwd=tmp_path).returncode == 0
    page = visit()
    expect(page.locator("h1")).to_contain_text("2 faults in 1 op on 2 backends")
    expect(page.locator("#stamp")).to_have_text("2 runs merged")
    expect(page.locator(".fault .command code")).to_contain_text(["--seed 1", "--seed 2"])
    assert facts(move(page, "op=wave&on=right").locator(".row[open]"))["Inputs"] == "x [2]"


def test_results_of_the_release_render_whole(tmp_path, visit):
    shutil.copy(ROOT / "tests" / "released" / "results.json", tmp_path / "old.json")
    assert command("report", "old.json", "--out", ".", cwd=tmp_path).returncode == 0
    page = visit()
    expect(page.locator("h1")).to_contain_text("No unexplained failure in 1 op on 2 backends")
    shown = 0
    for view in (f"op=wave&on={b}&at={c}" for b in ("inline", "listed") for c in ("forward", "backward")):
        shown += move(page, view).locator(".row").count()
    assert shown == len(written(tmp_path)["results"])
    expect(page.locator(".body h3")).to_contain_text("The gradient of x")
    expect(page.locator(".about .chip")).to_have_text(["rate=1.5", "shifted=false", "rows=2", "columns=3"])


def test_a_check_from_python(tmp_path, visit):
    def scale(x, factor):
        return 1.01 * factor * x

    report = opconform.check(
        scale, lambda x, factor: factor * x, (np.ones((2, 5)), 0.5), checks="forward", tier="smoke"
    )
    report.write(tmp_path)
    page = visit()
    expect(page.locator(".fault h3")).to_contain_text("scale forward on numpy: y is wrong")
    page.locator(".fault h3 a").click()
    body = page.locator(".row[open]")
    tensors = eval(body.locator(".command code").inner_text().replace("opconform.check(...)", "report"))
    told = facts(body)
    assert told["Inputs"] == f"x {list(tensors.args[0].shape)}"
    assert "factor=0.5" in told["Params"]
    assert "opconform run" not in (tmp_path / "matrix.md").read_text() + (tmp_path / "junit.xml").read_text()


def test_a_check_that_is_not_ok_is_not_green(tmp_path, visit):
    torch = pytest.importorskip("torch")
    x = torch.ones(3, requires_grad=True)

    class Once(torch.autograd.Function):
        forward = staticmethod(lambda context, x: 2 * x)

    report = opconform.check(Once.apply, lambda x: 2 * x, (x,), checks=("forward", "jvp"), tier="example")
    assert not report.ok and "fail" not in {row["status"] for row in report.rows}
    report.write(tmp_path)
    page = visit()
    expect(page.locator("h1")).to_contain_text("the run does not pass")
    expect(page.locator(".reasons")).to_contain_text("jvp was asked for, and has no verdict")


def test_a_check_of_a_model(tmp_path, visit):
    torch = pytest.importorskip("torch")

    class Square(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            context.save_for_backward(x)
            return x * x

        @staticmethod
        def backward(context, gy):
            return 3 * gy * context.saved_tensors[0]

    class Head(torch.nn.Module):
        def forward(self, x):
            return Square.apply(x)

    model = torch.nn.Sequential(torch.nn.Tanh(), Head())
    report = opconform.check_model(model, (torch.linspace(-1, 1, 6, requires_grad=True),))
    report.write(tmp_path)
    page = visit()
    expect(page.locator(".fault h3")).to_contain_text("backward on torch: the gradient of")
    expect(cell(page, "tanh", "torch").locator(".caught")).to_be_visible()
    page.locator(".fault h3 a").click()
    body = page.locator(".row[open]")
    told = facts(body)
    assert told["Module"] == "1" and "[6]" in told["Call"] and __file__ in told["Source"]
    line = body.locator(".command code").inner_text()
    assert eval(line.replace("opconform.check_model(...)", "report")).args[0].shape == (6,)


def test_a_very_large_report_renders_to_its_last_cell(show):
    # More distinct cases than two bytes can number.
    rows = [
        row(
            "fail" if (o, b, n) == (299, 14, 14) else "pass",
            f"op{o:03}/n={15 * b + n}/float32",
            backend=f"b{b:02}",
        )
        for o in range(300)
        for b in range(15)
        for n in range(15)
    ]
    page = show(results(*rows))
    expect(page.locator(".counts a")).to_have_text(["✕1 fail", "✓67,499 pass"])
    expect(ops(page)).to_have_count(300)
    # The failing cell is the last to be drawn.
    cell(page, "op299", "b14").wait_for(timeout=120_000)
    expect(page.locator(".matrix .judged")).to_have_count(4500)
    cell(page, "op299", "b14").click()
    expect(page.locator(".row[open] summary code")).to_have_text("op299/n=224/float32")
