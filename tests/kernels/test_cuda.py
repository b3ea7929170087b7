"""The CUDA source: NVRTC compiles it, the host runs it, and so does a GPU where there is one."""

import ctypes
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from harness import need

from opconform import kernels
from opconform.kernels import CellActivations, cpu, tape, windows
from opconform.kernels.arrays import to_host
from opconform.kernels.cuda import gpu, host, launch
from opconform.kernels.lstm_state import LstmState
from opconform.kernels.nonlinearity import NAMES


def compile_for_sm_90(text):
    """The cubin, or None, and the compiler's log."""
    if sys.platform != "linux":
        pytest.skip("NVRTC is installed on Linux only")
    files = {file.name.split(".so")[0]: file.locate() for file in metadata.files("nvidia-cuda-nvrtc")}
    ctypes.CDLL(str(files["libnvrtc-builtins"]))
    nvrtc = ctypes.CDLL(str(files["libnvrtc"]))
    program = ctypes.c_void_p()
    assert nvrtc.nvrtcCreateProgram(ctypes.byref(program), text.encode(), b"kernels.cu", 0, None, None) == 0
    options = [option.encode() for option in (*gpu.NVRTC_OPTIONS, "--gpu-architecture=sm_90")]
    failed = nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * len(options))(*options))

    def fetch(what):
        size = ctypes.c_size_t()
        nvrtc[f"nvrtcGet{what}Size"](program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        nvrtc[f"nvrtcGet{what}"](program, buffer)
        return buffer.raw

    result = None if failed else fetch("CUBIN"), fetch("ProgramLog").decode().strip("\0")
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    return result


@pytest.mark.parametrize("dtype", launch.C_TYPES)
def test_nvrtc_compiles_every_kernel_without_a_warning(dtype):
    cubin, log = compile_for_sm_90(launch.source(dtype))
    assert log == ""
    assert len(launch.kernel_names()) == 9
    assert all(f".text.{name}\0".encode() in cubin for name in launch.kernel_names())


def test_nvrtc_refuses_what_only_the_host_has():
    cubin, log = compile_for_sm_90(launch.source("float32").replace("tanh(z)", "std::tanh(z)"))
    assert cubin is None
    assert "error" in log


def test_no_kernel_depends_on_the_order_of_threads():
    # The host runs threads one after another, which proves nothing of a kernel that uses these.
    code = "".join(line.split("//")[0] for line in launch.source("float32").splitlines())
    assert not [word for word in ("atomic", "__shared__", "__sync", "__shfl") if word in code]


def scattered(rng, shape):
    """Small integers, with ties, in a reversed and transposed array that has NaN between its elements."""
    memory = np.full([2 * size for size in reversed(shape)], np.nan)
    array = memory[(slice(None, None, -2),) * len(shape)].T
    array[...] = rng.integers(-3, 4, shape)
    return array


@pytest.fixture
def cupy():
    module = pytest.importorskip("cupy", reason="needs a GPU and the extra [cupy]")
    if not module.is_available():
        pytest.skip("needs a GPU")
    return module


def on_gpu(cupy, a):
    """An array's copy with the same strides; anything else as it is."""
    if not isinstance(a, np.ndarray):
        return a
    low, high = np.lib.array_utils.byte_bounds(a)
    memory = cupy.asarray(np.frombuffer(ctypes.string_at(low, high - low), np.uint8))
    return cupy.ndarray(a.shape, a.dtype, memory.data + (a.ctypes.data - low), a.strides)


def compare_with_numpy(cuda, moved):
    rng = np.random.default_rng(2)

    def both(name, *arguments):
        expected = getattr(cpu, name)(*arguments)
        # The kernels take row numbers from the host.
        there = [moved(a) if np.ndim(a) > 1 else a for a in arguments]
        actual = getattr(cuda, name)(*there)
        actual = tuple(map(to_host, actual)) if isinstance(actual, tuple) else to_host(actual)
        np.testing.assert_equal(actual, expected, err_msg=f"{name}{arguments[1:]}")
        return expected

    for _ in range(100):
        kernel, stride, dilation = rng.integers(1, 5, (3, 2)).tolist()
        size, pad = rng.integers(13, 17, 2).tolist(), rng.integers(0, 4, (2, 2)).tolist()
        window = windows.sliding(size, kernel, stride, pad, dilation, rng.choice(windows.ROUNDINGS))
        image = scattered(rng, (2, 3, *size))
        both("col2im", scattered(rng, both("im2col", image, window).shape), window)
        both("window_sum", image, window)
        image[tuple(rng.integers(0, image.shape, (12, 4)).T)] = [np.nan, np.inf, -np.inf] * 4
        pooled, taps = both("max_pool", image, window)
        both("pick_taps", image, taps, window)
        both("place_taps", scattered(rng, pooled.shape), taps, window)

    rows = rng.integers(0, 9, 200)
    both("take_rows", scattered(rng, (11, 70)), rows)
    both("add_rows", scattered(rng, (200, 70)), rows, 11)

    for name, peepholes in zip(NAMES * 2, [None, scattered(rng, (3, 200))] * 5):
        shapes = (3, 5, 200), (3, 5, 200), (2, 5, 800), (2, 5, 200)
        expected, actual = ([scattered(np.random.default_rng(3), s) for s in shapes] for _ in range(2))
        for state in expected, actual:
            state[2][1, :4, ::200] = np.where(np.eye(4), np.nan, 1)
        w_h, activations = scattered(rng, (800, 200)) / 64, CellActivations.named(name, name, 1 / 6)
        actual = LstmState(*map(moved, actual))
        cpu.lstm_steps(LstmState(*expected), w_h, peepholes, activations)
        cuda.lstm_steps(actual, moved(w_h), moved(peepholes), activations)
        for got, wanted in zip(actual, expected):
            np.testing.assert_allclose(to_host(got), wanted, rtol=1e-11, atol=1e-13)


def test_every_kernel_on_the_host_equals_numpy():
    need("c++")
    device = host.Host()
    compare_with_numpy(host.engine(device), lambda a: a)
    assert sorted(device.launches) == sorted(launch.kernel_names())


def test_every_kernel_on_a_gpu_equals_numpy(cupy):
    compare_with_numpy(gpu.GPU, lambda a: on_gpu(cupy, a))


@pytest.mark.parametrize(
    ("kernel", "shapes"),
    [
        (lambda x, w: kernels.conv2d(x, w, pad=1), [(8, 16, 56, 56), (32, 16, 3, 3)]),
        (lambda x: kernels.max_pool2d(x, 3, 1, 1), [(8, 16, 56, 56)]),
        (lambda w: kernels.embedding(w, np.arange(50_000) % 7), [(7, 64)]),
        (lambda real, imag: kernels.istft(real, imag, kernels.Framing(512, 64, 512)), [(4, 257, 99)] * 2),
        (lambda x, w_x, w_h: kernels.lstm(x, w_x, w_h / 8)[0], [(20, 32, 64), (256, 64), (256, 64)]),
    ],
    ids=["conv2d", "max_pool2d", "embedding", "istft", "lstm"],
)
def test_a_gpu_repeats_every_bit(cupy, kernel, shapes):
    rng = np.random.default_rng(0)
    inputs = {str(n): cupy.asarray(rng.standard_normal(s, "float32")) for n, s in enumerate(shapes)}

    def bits():
        y = kernel(*inputs.values())
        gradients = tape.vjp(lambda xs: (kernel(*xs.values()),), inputs, (y,))
        return tuple(a.get().tobytes() for a in (y, *gradients.values()))

    assert len({bits() for _ in range(10)}) == 1


def test_a_convolution_on_a_gpu_is_one_plain_product():
    need("c++")
    script = Path(__file__).parents[2] / "benchmarks" / "conv_calls.py"
    forward, backward = subprocess.check_output([sys.executable, script], text=True).splitlines()
    assert ": 3 launches, 0 broadcast products" in forward
    assert ", 0 broadcast products" in backward


def test_a_launch_with_the_wrong_arguments_is_refused():
    need("c++")
    with pytest.raises(TypeError, match="do not fit the CUDA kernel im2col"):
        host.Host().launch("im2col", "float64", 1, [bytes(8), bytes(52), bytes(56), bytes(48)])
    with pytest.raises(TypeError, match="expected a numpy array of float64"):
        host.engine(host.Host()).take_rows(np.ones((2, 2)), np.zeros(1, np.int32))
