"""Bindings that lie in a backend's folder, one file for each family."""

import sys
from pathlib import Path

import pytest
from harness import ROOT, WAVE, command, rows_of, write

from opconform.errors import InputError
from opconform.spec.backend import folder_problems, load_backend, shipped_backends
from opconform.spec.load import load_spec, load_specs, shipped_families, shipped_files

WITH_FOLDER = "name: mine\nextends: arrays\nbinding_folder: bindings\n"


def forwards(backend, spec):
    return [binding.model.forward for binding in load_backend(str(backend)).bindings(spec)]


def test_shipped_specs_hold_no_bindings_and_shipped_folders_no_stray_one():
    specs = load_specs([])[0]
    assert not [op for op, spec in specs.items() if spec.bindings]
    assert {op: spec.family for op, spec in specs.items()} == shipped_families()
    backends = [load_backend(name) for name in shipped_backends()]
    assert not list(folder_problems(backends, ()))
    for layer in (backend.layers[0] for backend in backends):
        assert (layer.folder / "bindings").is_dir() == bool(layer.binding_folder), layer.folder


def test_only_kernels_written_apart_from_the_spec_are_held_to_the_params_that_they_name():
    tanh = load_spec(shipped_files()["tanh"])
    expected = {"torch": False, "keras": False, "torch-onnx": False, "numpy": True, "cupy": True}
    assert {name: load_backend(name).bindings(tanh)[0].only_named_params for name in expected} == expected


def test_a_shipped_spec_is_bound_when_it_is_named_by_a_relative_path(monkeypatch):
    monkeypatch.chdir(ROOT)
    for path in ("specs/activation", "specs/activation/relu.yaml"):
        assert forwards("torch", load_specs([Path(path)])[0]["relu"]) == ["F.relu(x)"]


def test_a_users_op_with_a_shipped_name_gets_no_framework_binding(tmp_path):
    text = "op: tanh\ninputs: {x: {shape: [3]}}\nreference: x\nbindings: {jax: x}"
    spec = load_spec(write(tmp_path / "mine" / "tanh.yaml", text))
    found = {name: forwards(name, spec) for name in ("torch", "jax", "numpy")}
    assert found == {"torch": [], "jax": ["x"], "numpy": ["kernels.tanh(x)"]}


def test_a_plan_of_one_op_reads_one_binding_file_a_backend(tmp_path):
    script = """if True:
        import sys
        from opconform.cli import main
        sys.addaudithook(lambda event, args: event == "open" and print("opened", args[0]))
        main()
    """
    args = "list", "--op", "conv2d", "--backend", "torch-compile", "--backend", "numpy"
    lines = command(*args, cwd=tmp_path, program=[sys.executable, "-c", script]).stdout.splitlines()
    opened = [Path(line.removeprefix("opened ")) for line in lines if line.endswith(".yaml")]
    assert sorted(path for path in opened if path.parent.name == "bindings") == [
        ROOT / "adapters" / name / "bindings" / "convolution.yaml" for name in ("numpy", "torch")
    ]


def test_a_users_folder_binds_as_listed_bindings_do(tmp_path):
    spec = write(tmp_path / "waves" / "wave.yaml", WAVE)
    backend = write(tmp_path / "backend.yaml", WITH_FOLDER)
    write(tmp_path / "bindings" / "waves.yaml", "wave: np.sin(1.5 * x)")
    cases = "wave/float32", "wave/rate=0.5/float32"
    rows = rows_of(backend, spec, cases=cases, checks=("forward",))
    assert {(row.case, row.status) for row in rows} == set(zip(cases, ("pass", "unsupported")))


def test_a_folder_that_the_backend_does_not_name_is_not_read(tmp_path):
    write(tmp_path / "bindings" / "activation.yaml", "relu: x")
    relu = load_spec(shipped_files()["relu"])
    assert forwards(write(tmp_path / "a.yaml", "name: a\nextends: torch"), relu) == ["F.relu(x)"]
    named = write(tmp_path / "b.yaml", "name: b\nextends: torch\nbinding_folder: bindings")
    assert forwards(named, relu) == ["x"]
    assert not forwards(named, load_spec(shipped_files()["elu"])) and not load_backend(str(named)).deviations


@pytest.mark.parametrize(
    "keys, file, text, problem",
    [
        ("", "shape.yaml", "flatten: x\nrelu: x", "shape.yaml:2: relu: the op is of the family 'activation'"),
        ("", "activation.yml", "relu: x", "activation.yml:1: relu: the op is of the family 'activation'"),
        ("", "activation.yaml", "elu: x\nrelu: x +", "activation.yaml:2: relu: syntax error"),
        ("", "activation.yaml", "relu: {forwrd: x}", "activation.yaml:1: relu.forwrd: unknown key"),
        ("", "activation.yaml", "[]", "activation.yaml:1: expected a mapping"),
        ("", "../other.yaml", "", "backend.yaml:3: binding_folder: there is no folder"),
        ("bindings: {elu: x}", "activation.yaml", "", "binding_folder: give this or 'bindings', not both"),
    ],
)
def test_a_bad_folder_is_refused_with_its_place(tmp_path, keys, file, text, problem):
    write((tmp_path / "bindings" / file).resolve(), text)
    with pytest.raises(InputError) as caught:
        load_backend(str(write(tmp_path / "backend.yaml", WITH_FOLDER + keys)))
    assert problem in str(caught.value)


def test_validate_finds_a_binding_that_no_run_would_use(tmp_path):
    write(tmp_path / "waves" / "wave.yaml", WAVE)
    write(tmp_path / "backend.yaml", WITH_FOLDER)
    write(tmp_path / "bindings" / "activation.yaml", "relu: x\nwave: x\nsoftpluss: x")
    done = command("validate", "waves", "--backend", "backend.yaml", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.splitlines() == [
        "error: bindings/activation.yaml:2: wave: the op is of the family 'waves'; "
        "move this to bindings/waves.yaml",
        "error: bindings/activation.yaml:3: softpluss: no spec has this op (did you mean 'softplus'?)",
    ]
