"""A name that matches nothing is an error if it is a near miss, and a notice if it may belong elsewhere."""

import json

import pytest
import typer
from harness import WAVE, arrays_backend, but_for_shell, command, rows_of, write

from opconform.cli.run import run
from opconform.errors import InputError
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.runner.validation import validate
from opconform.spec.backend import load_backend, shipped_backends
from opconform.spec.load import load_spec

SINE = "np.sin(rate * x)"


def entry(**match):
    return {"e": {"kind": "bug", "cause": "A gain.", "match": match, "symptom": {"max_ratio": 2}}}


def plan_of(folder, keys, known=None, bound=None, spec=None, **options):
    """For the backend `acme`, with the shipped spec of relu unless the text of another is given."""
    keys = {"name": "acme", "extends": "arrays"} | keys
    if known:
        keys["known"] = write(folder / "known.yaml", json.dumps(known)).name
    if bound:
        keys["binding_folder"] = write(folder / "bound" / "activation.yaml", bound).parent.name
    selection = {"specs": (write(folder / "specs" / "wave.yaml", spec),)} if spec else {"ops": ("relu",)}
    backend = write(folder / "acme.yaml", json.dumps(keys))
    return make_plan(Options((str(backend),), tier="smoke", **selection | options))


def code_of(backend, spec, **options):
    with pytest.raises(typer.Exit) as stop:
        run([str(backend)], [spec], check=["forward"], out=spec.parent / "out", **options)
    return stop.value.exit_code


def bound_for(name):
    return WAVE.replace("torch: torch.sin(rate * x)", f"{name}: {SINE}")


RELU = {"bindings": {"relu": {"forward": "x", "variants": {"layer": "x"}}}}
GAP = {"reason": "None.", "variant": "second_cal"}


@pytest.mark.parametrize(
    ("keys", "others", "message"),
    [
        ({"bindings": {"ReLU": "x"}}, {}, "acme.yaml:1: bindings.ReLU: .*did you mean 'relu'"),
        ({"bindings": {"gelu": "x", "GELU": "x"}}, {}, "bindings.GELU: .*did you mean 'gelu'"),
        ({"bindings": {"GELU": "x"}}, {"spec": WAVE}, "did you mean 'gelu'"),
        ({"bindings": {"conv*": "x"}}, {}, "cannot be an op"),
        ({}, {"bound": "GELU: x"}, "activation.yaml:1: GELU: .*did you mean 'gelu'"),
        ({}, {"bound": "sofmax: x"}, "activation.yaml:1: sofmax: .*did you mean 'softmax'"),
        ({}, {"bound": "wave: x", "spec": WAVE}, "move this to .*specs.yaml"),
        ({"extends": "numpy", "ops": ["relu", "sofmax"]}, {}, "ops.1: .*did you mean 'softmax'"),
        ({"options": {"array_modul": "cupy"}}, {}, "options.array_modul: .*did you mean 'array_module'"),
        ({"extends": "jax", "options": {"jit": "no"}}, {}, "options.jit: 'no' is text"),
        (RELU, {"known": entry(op=["relu", "sofmax"])}, "known.yaml:1: e.match.op: .*did you mean 'softmax'"),
        (RELU, {"known": entry(op="ReLU")}, "did you mean 'relu'"),
        (RELU, {"known": entry(op="relu", not_variant="layers")}, "not_variant: .*did you mean 'layer'"),
        ({"bindings": {"relu": {"forward": "x", "unsupported": [GAP]}}}, {}, "did you mean 'second_call'"),
        ({"unsupported": [GAP]}, {"spec": WAVE}, "did you mean 'second_call'"),
        ({}, {"spec": bound_for("Acme")}, "wave.yaml:9: bindings.Acme: .*did you mean 'acme'"),
        ({}, {"spec": bound_for("JAX")}, "did you mean 'jax'"),
        ({}, {"spec": WAVE + "grids: [{mixed: {xx: float16}}]"}, "'xx' is not an input"),
    ],
)
def test_a_near_miss_is_an_error(tmp_path, keys, others, message):
    with pytest.raises(InputError, match=message):
        plan_of(tmp_path, keys, **others)


@pytest.mark.parametrize(
    ("keys", "others", "notice"),
    [
        ({"bindings": {"fused": "x", "quux": "x"}}, {}, "their op: 'fused', 'quux'"),
        ({"bindings": {"wave": "x", "wave2": "x"}}, {"spec": WAVE}, "'wave2' (did you mean 'wave'?)"),
        ({}, {"bound": "quux: x"}, "activation.yaml:1: these bindings are not run"),
        ({"extends": "numpy", "ops": ["tanh", "quux"]}, {}, "these names select nothing"),
        ({"ops": ["relu"]}, {}, "acme has no binding for 'relu' to keep"),
        ({"bindings": {"relu": "x", "elu": "x"}, "ops": ["relu"]}, {}, "bindings.elu: not run, since 'ops'"),
        (RELU, {"known": entry(op="quux")}, "known.yaml:1: these entries explain nothing"),
        (RELU, {"known": entry(op="quux_*")}, "'quux_*'"),
        (RELU, {"known": entry(op="relu", variant="quux")}, "no row has the label 'quux'"),
        ({}, {"spec": bound_for("quux")}, "bindings.quux: not run, since no backend"),
        ({"bindings": {"wave": "x"}}, {"spec": bound_for("acme")}, "acme.yaml:1 shadows it"),
        (RELU, {"spec": bound_for("acme")}, "acme.yaml shadows it: that lists all its bindings"),
        ({"extends": "jax", "options": {"compile": True}}, {}, "no such option; it takes jit, optimized"),
        ({"extends": "torch-onnx", "options": {"compile": True}}, {}, "no such option"),
        ({}, {"ops": ("relu", "elu"), "cases": ("relu/float32",)}, "--op elu: not run"),
        ({}, {"cases": ("relu/float32", "elu/float32")}, "--case elu/float32: not run"),
        ({}, {"cases": ("relu/float32", "relu/float64"), "dtypes": ("float32",)}, "--case relu/float64"),
        ({}, {"spec": WAVE + "dtypes: float32", "dtypes": ("float32", "float16")}, "--dtype float16"),
        ({}, {"spec": WAVE, "checks": ("forward", "identity")}, "--check identity: not run"),
    ],
)
def test_a_name_that_may_belong_elsewhere_is_a_notice(tmp_path, keys, others, notice):
    [found] = but_for_shell(plan_of(tmp_path, keys, **others).notices)
    assert notice in found


@pytest.mark.parametrize(
    ("keys", "others"),
    [
        (
            {"bindings": {"wave": "x", "softmax": "x"}},
            {"spec": WAVE, "known": entry(op=["softmax", "conv*"])},
        ),
        (RELU, {"known": entry(op="relu", variant=["layer", "only:x", "second_call", "accumulate"])}),
        ({"extends": "nnabla"}, {"known": entry(op="relu", variant="nn.grad")}),
        ({"extends": "keras", "options": {"compile": True}}, {}),
        ({}, {"spec": bound_for("acme")}),
    ],
)
def test_names_that_match_get_no_notice(tmp_path, keys, others):
    assert not but_for_shell(plan_of(tmp_path, keys, **others).notices)


def test_the_op_of_a_neighbouring_spec_is_no_slip(tmp_path):
    write(tmp_path / "specs" / "wave2.yaml", WAVE.replace("op: wave", "op: wave2"))
    [notice] = but_for_shell(plan_of(tmp_path, {}, entry(op="wave2"), spec=WAVE).notices)
    assert "'wave2'" in notice


def test_the_options_of_a_users_adapter(tmp_path):
    write(tmp_path / "adapter.py", "class Adapter:\n    def __init__(self, options): options['devices']")
    keys = {"extends": "torch", "adapter": "adapter.py"}
    assert not but_for_shell(plan_of(tmp_path, keys | {"options": {"devices": 2, "compile": True}}).notices)
    [notice] = but_for_shell(plan_of(tmp_path, keys | {"options": {"quux": 2}}).notices)
    assert "does not mention this option" in notice
    assert not but_for_shell(
        plan_of(tmp_path, keys | {"options": {"quux": 2}, "takes_options": "quux"}).notices
    )
    for wrong in ({"options": {"compiled": True}}, {"options": {"quuxx": 2}, "takes_options": "quux"}):
        with pytest.raises(InputError, match="did you mean"):
            plan_of(tmp_path, keys | wrong)


def test_shipped_backends_set_only_options_that_they_take():
    for backend in map(load_backend, shipped_backends()):
        assert set(backend.merged("options")) <= set(backend.option_names), backend.name


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("  flip: [no, yes]", ":3: params.flip: 'no' is text.*true or false"),
        ("  flip: [true, Off]", "'Off' is text"),
        ("  flip: [[no, yes]]", "'no' is text"),
        ("  axis: [None, 0]", "'None' is text.*write null"),
        ("  flip: [false]\ngrids: [{params: {flip: [yes]}}]\nblocks:", "grids.0.params.flip: 'yes' is text"),
        ("blocks:\n  both: [{flip: false}, {flip: on}]", "blocks.both.1.flip: 'on' is text"),
        ("  flip: ['no', 'yes']", None),
        ("  mode: [off, fast]", None),
        ("  mode: [off, on]\nlet: {flip: mode == 'on'}", None),
    ],
)
def test_words_that_look_like_booleans(tmp_path, text, problem):
    spec = write(tmp_path / "s.yaml", f"op: f\nparams:\n{text}\ninputs: {{x: {{shape: [3]}}}}\nreference: x")
    if problem:
        with pytest.raises(InputError, match=problem):
            load_spec(spec)
    else:
        assert all(
            isinstance(value, str) for values in load_spec(spec).model.params.values() for value in values
        )


def test_a_case_id_with_a_word_for_a_boolean():
    with pytest.raises(InputError, match="'no' is text; give 'approximate' true or false"):
        make_plan(Options(("numpy",), cases=("gelu/approximate=no/float32",)))


def test_a_value_that_a_gap_leaves_out_is_in_the_summary(tmp_path, wave, capsys):
    gap = {"reason": "Too slow.", "when": "rate < 1"}
    backend = arrays_backend(tmp_path, {"wave": {"forward": SINE, "unsupported": [gap]}})
    assert code_of(backend, wave, dtype=["float32"]) == 0
    assert "Not checked: wave (rate=0.5)." in capsys.readouterr().out


def test_notices_and_partly_covered_params_reach_every_format(tmp_path, wave):
    backend = arrays_backend(tmp_path, {"wave": "np.sin(1.5 * x)", "quux": "x"})
    files = "--spec", wave, "--backend", backend, "--tier", "smoke"
    done = command("run", *files, "--check", "forward", cwd=tmp_path)
    assert done.returncode == 0
    pages = [(tmp_path / "reports" / name).read_text() for name in ("matrix.md", "index.html")]
    assert "mine covers only part of the params of 1 op. Not checked: wave (rate=0.5)." in done.stdout
    for text in (done.stdout, *pages):
        assert "these bindings are not run" in text and "covers only part of the params" in text
    assert "these bindings are not run" in command("validate", *files, cwd=tmp_path).stdout


@pytest.mark.parametrize("reference", ["np.log(-1 - x * x)", "x, x * np.nan"])
def test_a_reference_that_is_nan_everywhere_is_the_specs_error(tmp_path, reference):
    spec = write(tmp_path / "wave.yaml", WAVE.replace(SINE, reference, 1))
    backend = arrays_backend(tmp_path, {"wave": "x"})
    [row] = rows_of(backend, spec, cases=("wave/float32",), checks=("forward",))
    assert row.status == "spec_error" and "wave.yaml:7: reference: " in row.message
    with pytest.raises(InputError, match="NaN everywhere"):
        validate(Options((str(backend),), (spec,), tier="smoke"))


def test_a_reference_that_is_nan_in_some_cases_is_a_notice_at_most(tmp_path, capsys):
    spec = write(tmp_path / "wave.yaml", WAVE.replace(SINE, "np.log(x) * np.sqrt(rate - 1)", 1))
    backend = arrays_backend(tmp_path, {"wave": "np.log(x) * (rate - 1) ** 0.5 if rate > 1 else x"})
    cases = [f"wave/{rest}" for rest in ("float32", "float32/negative", "rate=0.5/float32")]
    assert code_of(backend, spec, case=cases) == 0
    assert "in every case: wave (rate=0.5)." in capsys.readouterr().out
