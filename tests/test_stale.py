"""No cache, ours or a framework's, answers for code that has changed."""

import json
import os
import sys

import pytest
from harness import RIGHT, WAVE, arrays_backend, command, need, rows_of, write

CASE = "wave/float32/small"

# For each line of its input, a process that is as good as new looks for the case in the cache.
ORACLE = f"""
import os, sys
from pathlib import Path
from opconform.cases.naming import resolve
from opconform.oracle.cache import Oracle
from opconform.spec.load import load_spec

sys.path.insert(0, os.getcwd())
for step in sys.argv[1:]:
    exec(step)
    if not os.fork():
        spec, oracle = load_spec(Path("wave.yaml")), Oracle(Path("oracle"))
        oracle.expected(spec, resolve(spec, "{CASE}"), 0)
        print("computed" if oracle.written else "cached", flush=True)
        os._exit(0)
    os.wait()
"""


def lookups(folder, *steps):
    return command(*steps, cwd=folder, program=[sys.executable, "-c", ORACLE]).output.split()


def rewrite(path, text):
    """With the same size and time, which is all that Python's bytecode is checked by."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def test_the_oracle_follows_what_a_helper_imports_and_reads(tmp_path):
    write(tmp_path / "wave.yaml", WAVE.replace("rate * x", "h.gain() * rate * x", 1) + "helpers: h.py")
    helper = """
        import os, pathlib, outer
        def gain():
            return outer.inner.gain * float(pathlib.Path("gain.txt").read_text()) * len(os.getenv("G", "1"))
    """
    write(tmp_path / "h.py", helper)
    write(tmp_path / "outer.py", "import inner")
    write(tmp_path / "inner.py", "gain = 1")
    write(tmp_path / "gain.txt", "1")
    steps = {
        "": "computed",
        "Path('unread.txt').write_text('')": "cached",
        # These two change no value here, as a change to a derivative's rule would not.
        "Path('inner.py').write_text('gain = 1.0')": "computed",
        "Path('gain.txt').write_text('1.0')": "computed",
        "os.utime('gain.txt')": "cached",
        "os.environ['G'] = '22'": "computed",
        "import outer": "cached",
        "Path('inner.py').write_text('gain = 1.00')": "computed",
        "Path('inner.py').write_text('gain = 1.000')": "computed",
    }
    assert lookups(tmp_path, *steps) == list(steps.values())


def test_the_oracle_follows_a_file_that_the_reference_reads(tmp_path):
    write(tmp_path / "wave.yaml", WAVE.replace("rate * x", "np.loadtxt('gain.txt') * rate * x", 1))
    write(tmp_path / "gain.txt", "1")
    steps = "", "", "Path('gain.txt').write_text('2')"
    assert lookups(tmp_path, *steps) == ["computed", "cached", "computed"]


def test_old_bytecode_of_a_kernel_or_a_reference_is_not_run(tmp_path):
    spec = write(tmp_path / "wave.yaml", WAVE.replace("np.sin", "h.gain * np.sin") + "helpers: h.py")
    write(tmp_path / "h.py", "import sys\nsys.path.insert(0, '')\nfrom gains import gain")
    backend = arrays_backend(tmp_path, {"wave": f"k.gain * {RIGHT['forward']}"}, "gain = 1")
    modules = write(tmp_path / "gains.py", "gain = 1"), tmp_path / "k.py"
    command("-m", "compileall", ".", cwd=tmp_path, program=[sys.executable])
    codes = []
    for module in modules:
        rewrite(module, module.read_text().replace("gain = 1", "gain = 2"))
        codes += [
            command("run", "--spec", spec, "--backend", backend, "--case", CASE, cwd=tmp_path).returncode
        ]
    assert codes == [1, 0]


def statuses(folder, wave, parent, binding, check, **keys):
    fields = {"name": "mine", "extends": parent, "bindings": {"wave": binding}, **keys}
    backend = write(folder / "mine.yaml", json.dumps(fields))
    rows = rows_of(backend, wave, cases=(CASE,), checks=(check,), call_timeout=600)
    return {row.status for row in rows}


CUSTOM_OP = """
import torch

@torch.library.custom_op("mine::wave", mutates_args=())
def wave(x: torch.Tensor, rate: float) -> torch.Tensor:
    return torch.sin(rate * x)

@torch.library.custom_op("mine::slope", mutates_args=())
def slope(gy: torch.Tensor, x: torch.Tensor, rate: float) -> torch.Tensor:
    return gy * rate * torch.cos(rate * x)

def keep(ctx, inputs, output):
    ctx.save_for_backward(inputs[0])
    ctx.rate = inputs[1]

wave.register_fake(lambda x, rate: torch.empty_like(x))
slope.register_fake(lambda gy, x, rate: torch.empty_like(x))
wave.register_autograd(lambda ctx, gy: (slope(gy, *ctx.saved_tensors, %s), None), setup_context=keep)
"""


def test_torch_compile_runs_a_custom_ops_new_backward(tmp_path, wave):
    need("torch-compile", "c++")
    for rate, status in (("ctx.rate", "pass"), ("2 * ctx.rate", "fail")):
        write(tmp_path / "k.py", CUSTOM_OP % rate)
        assert statuses(tmp_path, wave, "torch-compile", "k.wave(x, rate)", "backward", imports=["k"]) == {
            status
        }


ADAPTER = """
import mine, parent_adapter

class Adapter(parent_adapter.Adapter):
    def __init__(self, options):
        super().__init__(options)
        self.names["mine"] = mine
"""


@pytest.mark.parametrize("through", ["adapter", "env"])
def test_a_converter_exports_again_when_what_it_traces_has_changed(tmp_path, wave, through):
    need("chainer-onnx")
    write(tmp_path / "own.py", ADAPTER)
    for function, status in (("sin", "pass"), ("cos", "fail")):
        write(tmp_path / "mine.py", f"from chainer.functions import {function} as sin")
        binding, keys = {
            "adapter": ("mine.sin(rate * x)", {"adapter": "own.py", "provides": ["mine"]}),
            "env": ("getattr(F, chainer.os.environ['NAME'])(rate * x)", {"env": {"NAME": function}}),
        }[through]
        assert statuses(tmp_path, wave, "chainer-onnx", binding, "forward", **keys) == {status}
