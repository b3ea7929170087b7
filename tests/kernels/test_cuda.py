"""The CUDA source without a GPU: NVRTC compiles it, and the host runs it."""

import ctypes
from importlib import metadata

import numpy as np
import pytest

from opconform.kernels import CellActivations, cpu, windows
from opconform.kernels.cuda import gpu, host, launch
from opconform.kernels.nonlinearity import NAMES


def compile_for_sm_90(text):
    """The cubin, or None, and the compiler's log."""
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


def test_every_kernel_on_the_host_equals_numpy():
    rng = np.random.default_rng(2)
    device = host.Host()
    cuda = host.engine(device)

    def both(name, *arguments):
        expected = getattr(cpu, name)(*arguments)
        np.testing.assert_equal(getattr(cuda, name)(*arguments), expected, err_msg=f"{name}{arguments[1:]}")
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
        inputs = [scattered(rng, shape) for shape in [(4, 3, 200), (4, 3, 200), (3, 200)]]
        inputs[0][:, 0, :4] = np.where(np.eye(4), np.nan, 1)
        expected, actual = outs = scattered(rng, (2, 7, 3, 200))
        for engine, out in zip((cpu, cuda), outs):
            engine.lstm_cell(
                *inputs, peepholes, CellActivations.named(name, name, 1 / 6), (out[:4], *out[4:])
            )
        np.testing.assert_allclose(actual, expected, rtol=1e-13, atol=1e-15)

    assert sorted(device.launches) == sorted(launch.kernel_names())


def test_a_launch_with_the_wrong_arguments_is_refused():
    with pytest.raises(TypeError, match="do not fit the CUDA kernel im2col"):
        host.Host().launch("im2col", "float64", 1, [bytes(8), bytes(52), bytes(56), bytes(48)])
    with pytest.raises(TypeError, match="expected a numpy array of float64"):
        host.engine(host.Host()).take_rows(np.ones((2, 2)), np.zeros(1, np.int32))
