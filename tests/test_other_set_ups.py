"""Other versions, devices and settings than ours: each is named, and none changes a verdict unseen."""

import json
import os
import sys
from pathlib import Path

import pytest
from harness import RIGHT, arrays_backend, but_for_shell, command, failures, need, rows_of, write, written

from opconform.errors import InputError
from opconform.spec.backend import load_backend

OLD_FAULT = """
off-by-a-tenth:
  kind: bug
  cause: A wrong constant.
  versions: "<1"
  match: {op: wave, check: forward}
  symptom: {max_error: 15%}
"""


def run(folder, *args, **env):
    done = command("run", *args, "--check=forward", cwd=folder, env=env)
    return done, written(folder / "reports")


@pytest.mark.parametrize(("factor", "is_that_fault"), [(1.1, True), (2, False)])
def test_a_failure_that_is_known_for_another_version(tmp_path, wave, factor, is_that_fault):
    write(tmp_path / "known.yaml", OLD_FAULT)
    backend = arrays_backend(tmp_path, {"wave": f"{factor} * np.sin(rate * x)"}, known="known.yaml")
    args = "--spec", wave, "--backend", backend, "--case=wave/float32"
    done, results = run(tmp_path, *args)
    assert done.returncode == 1 and ("add --carry-known" in done.stdout) == is_that_fault
    assert ("off-by-a-tenth of numpy<1" in results["results"][0]["message"]) == is_that_fault
    done, results = run(tmp_path, *args, "--carry-known")
    assert results["results"][0]["status"] == ("known" if is_that_fault else "fail")
    assert (done.returncode == 0) == ("2 rows carried over" in done.stdout) == is_that_fault
    assert is_that_fault or "--check forward --carry-known" in done.stdout


def test_a_borrowed_entry_speaks_of_its_own_framework(tmp_path):
    theirs = load_backend("jax").deviations[0]
    file = write(tmp_path / "b.yaml", f"{{name: b, extends: keras, known_from: {{jax: [{theirs.id}]}}}}")
    [borrowed] = [
        each for each in load_backend(str(file)).deviations if each.document.path == theirs.document.path
    ]
    assert borrowed.applies_to({"keras": "3.16.0", "jax": "0.10.2"})
    assert not borrowed.applies_to({"keras": "0.10.2", "jax": "0.1"})
    write(file, file.read_text().replace(theirs.id, theirs.id[:-1]))
    with pytest.raises(InputError, match=f"did you mean '{theirs.id}'"):
        load_backend(str(file)).deviations  # noqa: B018


def test_a_variable_that_can_change_results_is_named(tmp_path, wave):
    keys = {"reads_env": ["ACME_*"], "env": {"ACME_MODE": "exact"}}
    args = "--spec", wave, "--backend", arrays_backend(tmp_path, {"wave": RIGHT}, **keys)
    done, results = run(tmp_path, *args, ACME_FAST="1", ACME_MODE="rough", ACNE="1", PYTHONOPTIMIZE="1")
    notices = but_for_shell(results["runs"][0]["notices"])
    assert [notice for notice in notices if notice in " ".join(done.stdout.split())] == [
        "Your environment's ACME_FAST=1 can change the results of mine.",
        "Your environment's ACME_MODE=rough is replaced by the backend's own `env` for mine.",
        "Your environment's PYTHONOPTIMIZE=1 can change the results of mine.",
    ]


@pytest.mark.parametrize("backend", ["keras", "keras-numpy"])
def test_a_users_keras_json_changes_nothing(tmp_path, backend):
    need(backend)
    settings = {"image_data_format": "channels_first", "floatx": "float16", "epsilon": 0.1}
    write(tmp_path / ".keras" / "keras.json", json.dumps(settings))
    cases = "--case=conv2d/float32", "--case=kl_divergence/float32"
    done, results = run(tmp_path, "--backend", backend, *cases, HOME=str(tmp_path))
    assert {row["status"] for row in results["results"]} == {"pass"}, done.output


def test_a_vendors_device_is_named(tmp_path, wave):
    need("torch")
    text = "{name: toy, extends: torch, imports: [toy_device], options: {device: toy}}"
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    args = "--spec", wave, "--backend", write(tmp_path / "toy.yaml", text), "--case=wave/float32"
    done, results = run(tmp_path, *args, PYTHONPATH=path)
    assert done.returncode == 0 and results["backends"]["toy"]["device"] == "toy:0", done.output


@pytest.mark.parametrize(("parent", "device"), [("torch", "xpu"), ("tensorflow", "GPU:7")])
def test_a_device_that_is_absent_is_not_replaced_by_the_cpu(tmp_path, parent, device):
    need(parent)
    file = write(tmp_path / "b.yaml", f"{{name: b, extends: {parent}, options: {{device: '{device}'}}}}")
    [row] = rows_of(file, cases=("tanh/float32",), checks=("forward",))
    assert row.status == "unavailable" and f"device {device}" in row.message


def test_tensorflow_is_asked_where_each_result_lives(tmp_path):
    """XLA's CPU is the one device beside the plain CPU that every machine has."""
    need("tensorflow")
    text = """
        name: b
        extends: tensorflow
        env: {TF_XLA_FLAGS: --tf_xla_enable_xla_devices}
        options: {device: "/device:XLA_CPU:0"}
        bindings:
          tanh: |
            assert not tf.config.experimental.tensor_float_32_execution_enabled()
            return tf.tanh(x)
          sin: |
            with tf.device("CPU"):
                return tf.sin(x)
    """
    args = "--backend", write(tmp_path / "b.yaml", text), "--case=tanh/float32", "--case=sin/float32"
    done, results = run(tmp_path, *args)
    assert results["backends"]["b"]["device"] == "XLA_CPU:0", done.output
    assert {row["op"]: row["status"] for row in results["results"]} == {"tanh": "pass", "sin": "unsupported"}


@pytest.mark.parametrize("engine", ["jax", "torch", "numpy"])
def test_keras_runs_on_the_engine_that_is_named(tmp_path, wave, engine):
    need(f"keras-{engine}")
    binding = f"keras: keras.ops.sin(rate * x) * (keras.backend.backend() == '{engine}')"
    write(wave, wave.read_text().replace("torch: torch.sin(rate * x)", binding))
    rows = rows_of(f"keras-{engine}", wave, cases=("wave/float32",))
    passed = {row.check for row in rows if row.status == "pass"}
    assert not failures(rows) and len(passed) == (1 if engine == "numpy" else 4)


def test_leaky_relu_on_numpy_takes_the_larger_branch(tmp_path):
    need("keras-numpy")
    [row] = rows_of(
        "keras-numpy", cases=("leaky_relu/shape=[2],slope=2,x=[-1,3]/float32",), checks=("forward",)
    )
    assert row.status == "known"
    assert sorted((each.expected, each.actual) for each in row.detail.worst) == [(-2, -1), (3, 6)]
