"""Bad files are refused with their place and cause; files as people save them change nothing."""

import pytest
from harness import RIGHT, WAVE, arrays_backend, command, rows_of, write, written

from opconform.errors import InputError
from opconform.runner.options import Options
from opconform.runner.validation import validate
from opconform.spec.load import load_spec

BOMB = "a0: &a0 [1, 1, 1, 1]\n" + "".join(f"a{i}: &a{i} [{f'*a{i - 1}, ' * 9}]\n" for i in range(1, 20))
MANY = "".join(f"  p{i}: [1, 2, 3, 4]\n" for i in range(12))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("reference:", "referense:", ":7: referense: unknown key (did you mean 'reference'?)"),
        ("range:", "rnage:", ":6: inputs.x.rnage: unknown key (did you mean 'range'?)"),
        ("  shape: [[3", "  rate: [[3", ":4: the key 'rate' is repeated; see line 3"),
        ("[1.5, 0.5]", "[]", ":3: params.rate: too few values"),
        ("[1.5, 0.5]", "1.5", ":3: params.rate: expected a list"),
        ("np.sin(rate * x)", "np.sin(rat * x)", ":7: reference: undefined name 'rat' (did you mean 'rate'?)"),
        ("np.sin(rate * x)", "|\n  y = x\n  return y +", ":9: reference: syntax error"),
        (
            "np.sin(rate * x)",
            "|\n  y = x\n  y + 1",
            ":8: reference: more than one expression needs a 'return'",
        ),
        ("np.sin(rate * x)", "|\n  y = x\n  return y[99]", ":9: reference: raised IndexError"),
        ("np.sin(rate * x)", "np.sinn(x)", ":7: reference: raised AttributeError"),
        ("np.sin(rate * x)", "np.i0(x)", "VJP of i0"),
        ("np.sin(rate * x)", "x * __import__('autograd').tracer.getval(x)", "central differences"),
        ("torch.sin(rate * x)", "tf.sin(x)", ":9: bindings.torch: undefined name 'tf'"),
        ("  torch:", "  torhc:", ":9: bindings.torhc: no backend of this name"),
        ("torch.sin(rate * x)", "{forward: x, backward: x}", "only `extends: arrays` takes this key"),
        ("shape: shape", "shape: shap", ":6: inputs.x.shape: undefined name 'shap' (did you mean 'shape'?)"),
        ("shape: shape", "shape: [2.5]", "is not a list of integers"),
        ("shape: shape", "shape: [100000, 100000]", "over the limit of 268,435,456 elements"),
        ("[-8, 8]", "[8, -8]", ":6: inputs.x.range: [8, -8] is not [low, high]"),
        ("  x: {", "  gy: {", "'gy' is a name that bindings or references already see"),
        ("op: wave", "op: Wave", ":1: op:"),
        ("op: wave", "op: wave\ndtypes: [float23]", "did you mean 'float32'?"),
        ("op: wave", "op: wave\ntolerance: {scale: 2}", ":2: tolerance.reason: this key is required"),
        ("op: wave", "op: wave\nwhere: rate < 1", ":2: where.0: is false for the defaults"),
        ("op: wave", "op: wave\ncases: [wave/rat=2/float32]", "did you mean 'rate'?"),
        ("op: wave", "op: Wave", ":1: op: 'Wave' may hold only a to z"),
        ("op: wave", "op: !!python/name:os.system", "is not supported"),
        ("  rate", "\trate", "indent with spaces"),
        ("op: wave", "op: wave\n---", "a second YAML document"),
        ("params:\n", f"params:\n{MANY}", "over the limit of 100,000 cases"),
        ("op: wave\n", BOMB, "limit of 200,000 values"),
        ("[1.5, 0.5]", "[" * 40, "limit of 32 levels"),
        ("[1.5, 0.5]", "[" * 100_000, "nesting"),
        ("[1.5, 0.5]", "&a [*a]", "no complete anchor"),
        (WAVE.strip(), "", "the file is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_spec(tmp_path, old, new, message):
    spec = write(tmp_path / "bad.yaml", WAVE.replace(old, new, 1))
    with pytest.raises(InputError) as caught:
        validate(Options(("numpy",), (spec,)))
    assert str(caught.value).startswith(f"{spec}:")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "name: a\nextends: torhc",
            ":2: extends: 'torhc' is neither 'arrays' nor a shipped backend (did you mean 'torch'?)",
        ),
        ("name: my kernels\nextends: arrays", ":1: name: 'my kernels' may hold only letters, digits"),
        ("name: a", "needs 'extends'"),
        ("name: a\nextends: torch\npython: 3.10", ":3: python: put the version in quotes"),
        ("name: a\nextends: arrays\nknown: nowhere.yaml", ":3: known: there is no file"),
        ("name: a\nextends: arrays\nbindings: {wavee: x}", "did you mean 'wave'?"),
        (
            "name: a\nextends: arrays\nbindings:\n  wave: {forward: gy}",
            ":4: bindings.wave.forward: undefined name 'gy'",
        ),
        (
            "name: a\nextends: arrays\nbindings:\n  wave: {forward: x, backward: {'x': gy}}",
            "put Python in quotes",
        ),
    ],
)
def test_a_bad_backend(tmp_path, wave, text, message):
    with pytest.raises(InputError) as caught:
        rows_of(write(tmp_path / "b.yaml", text), wave)
    assert message in str(caught.value)


def test_one_bad_file_does_not_hide_the_next(tmp_path):
    write(tmp_path / "specs" / "a.yaml", WAVE.replace("inputs", "inpts"))
    write(tmp_path / "specs" / "b.yaml", "op: [")
    write(tmp_path / "specs" / "c.yaml", WAVE.replace("np.sin(rate * x)", "x[99]"))
    done = command("validate", "specs", cwd=tmp_path)
    assert done.returncode == 2
    assert [line.split(":")[1].strip() for line in done.stderr.splitlines()] == [
        f"specs/{n}.yaml" for n in "abc"
    ]


def test_scalars_follow_yaml_1_2(tmp_path):
    spec = load_spec(
        write(tmp_path / "s.yaml", WAVE.replace("[1.5, 0.5]", "[1e-5, 1:3, off, '2', 010, .inf, ~]"))
    )
    assert spec.model.params["rate"] == [1e-5, "1:3", "off", "2", 10, float("inf"), None]


def test_a_file_as_windows_saves_it_under_an_ascii_locale(tmp_path, wave):
    text = WAVE.replace("op: wave", "op: wave\nsummary: sin(ωx) — 波").replace("\n", "\r\n")
    folder = tmp_path / "my spécs"
    folder.mkdir()
    (folder / "Wave.YAML").write_bytes(text.encode("utf-8-sig"))
    backend = arrays_backend(folder / "à part", {"wave": RIGHT})
    backend = backend.rename(tmp_path / "my backend.yml")
    (folder / "à part" / "k.py").rename(tmp_path / "k.py")
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for spec, out, env in ((folder, "odd", ascii_locale), (wave, "clean", {})):
        assert (
            command(
                "run", "--spec", spec, "--backend", backend, "--out", out, cwd=tmp_path, env=env
            ).returncode
            == 0
        )
    assert written(tmp_path / "odd")["results"] == written(tmp_path / "clean")["results"]
    assert written(tmp_path / "odd")["ops"]["wave"]["summary"] == "sin(ωx) — 波"


def test_a_let_that_cannot_reach_a_binding_is_the_specs_error(tmp_path):
    spec = write(tmp_path / "wave.yaml", WAVE + "let:\n  sine: np.sin\n")
    backend = arrays_backend(tmp_path, {"wave": "sine(rate * x)"})
    [row] = rows_of(backend, spec, cases=("wave/float32",), checks=("forward",))
    assert row.status == "spec_error"
    assert "wave.yaml:11: let.sine: a binding reads it, but a function cannot be sent" in row.message
