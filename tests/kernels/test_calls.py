"""What the conformance run cannot see: the wording of refusals, and memory."""

import tracemalloc

import numpy as np
import pytest

from opconform import kernels
from opconform.kernels import Framing, cpu, tape, windows
from opconform.kernels.tiling import Plan

ones = np.ones
IMAGE, FILTERS = ones((1, 4, 3, 3)), ones((2, 4, 2, 2))
SPECTRUM = ones((1, 9, 5)), ones((1, 9, 5))

REFUSALS = {
    "stride must be whole and at least 1, not 0": lambda: kernels.conv2d(IMAGE, FILTERS, stride=0),
    "spans 4 is larger than the padded input of 3": lambda: kernels.conv2d(IMAGE, FILTERS, dilation=3),
    "has 4 channels, but the weights are for 2": lambda: kernels.conv2d(IMAGE, FILTERS[:, :2]),
    "2 filters cannot be split into 4 groups": lambda: kernels.conv2d(IMAGE, FILTERS[:, :1], groups=4),
    "the bias must have shape (2,), not (1,)": lambda: kernels.conv2d(IMAGE, FILTERS, ones(1)),
    "pad must be whole and at least 0": lambda: kernels.conv2d(IMAGE, FILTERS, pad=-1),
    "the axes (N, C, H, W), but has shape (4, 3, 3)": lambda: kernels.max_pool2d(IMAGE[0], 2, 2),
    "wholly outside the input": lambda: kernels.avg_pool2d(IMAGE, 1, 1, pad=1, count_pad=False),
    "has (4, 4) windows, not (3, 3)": lambda: kernels.col2im(IMAGE, (5, 5), 2),
    "index -1 is out of range for a table of 3": lambda: kernels.embedding(ones((3, 2)), np.array([0, -1])),
    "index 3 is out of bounds": lambda: kernels.get_item(ones(3), [0, 3]),
    "NOLA": lambda: kernels.istft(*SPECTRUM, Framing(16, 4, 16, center=False)),
    "has 6 frames, not 5": lambda: kernels.stft_adjoint(*SPECTRUM, Framing(16, 4, 16), length=20),
    "cannot reflect 8 samples of a signal of 8": lambda: kernels.stft(ones((1, 8)), Framing(16, 4, 16)),
    "w_x must have shape (8, 3)": lambda: kernels.lstm(ones((1, 1, 3)), ones((8, 4)), ones((8, 2))),
    "needs an array of float16, float32 or float64": lambda: kernels.tanh(np.arange(3)),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_refusal_says_why(message):
    with pytest.raises((ValueError, IndexError, TypeError)) as caught:
        REFUSALS[message]()
    assert message in str(caught.value)


@pytest.mark.parametrize("scratch", [1, 700, 3000, 40_000])
@pytest.mark.parametrize(
    "options",
    [
        {"pad": 1},
        {"stride": (2, 3), "dilation": (2, 1), "pad": ((0, 3), (2, 1)), "rounding": "cover_all"},
        {"pad": 6, "stride": 2},  # Some tiles lie wholly in the padding.
    ],
)
def test_tiles_of_any_size_give_the_same_convolution(monkeypatch, scratch, options):
    rng = np.random.default_rng(0)
    # Small integers, so that the order of a sum cannot matter.
    inputs = {"x": rng.integers(-4, 5, (3, 4, 7, 6)) * 1.0, "w": rng.integers(-4, 5, (6, 2, 3, 2)) * 1.0}

    def f(t):
        return (kernels.conv2d(t["x"], t["w"], groups=2, **options),)

    def results():
        ys = f(inputs)
        return ys, tape.vjp(f, inputs, ys)

    whole = results()
    monkeypatch.setattr(cpu, "scratch_bytes", scratch)
    np.testing.assert_equal(results(), whole)


def convolution_and_gradients(inputs, gy, **options):
    def f(t):
        return (kernels.conv2d(t["x"], t["w"], **options),)

    return f(inputs), tape.vjp(f, inputs, (gy,))


@pytest.mark.parametrize("odd_one", [None, "x", "w", "gy"])
def test_shifted_products_equal_plain_im2col(monkeypatch, odd_one):
    rng = np.random.default_rng(1)
    for _ in range(60):
        groups, filters, dilation, width, kernel = rng.integers([1, 1, 1, 1, 2], [4, 4, 4, 8, 6]).tolist()
        before, stride = int(rng.integers(kernel)), int(rng.integers(1, 3))
        pad = (int(rng.integers(3)), (before * dilation, (kernel - 1 - before) * dilation))
        options = {"stride": (stride, 1), "pad": pad, "dilation": (1, dilation), "groups": groups}
        shapes = {"x": (5, 2 * groups, 11, width), "w": (groups * filters, 2, 2, kernel)}
        shapes["gy"] = kernels.conv2d(*map(ones, shapes.values()), **options).shape
        arrays = {
            name: rng.integers(-4, 5, s).astype(float, rng.choice(["C", "F"])) for name, s in shapes.items()
        }
        if odd_one:
            arrays[odd_one][0, 0, 0, rng.choice([0, -1])] = np.inf
        gy = arrays.pop("gy")

        monkeypatch.setattr(cpu, "scratch_bytes", int(rng.choice([4000, 30_000, 1 << 20])))
        monkeypatch.setattr(cpu, "shifts_products", True)
        window = windows.sliding((11, width), (2, kernel), (stride, 1), pad, (1, dilation))
        assert Plan(window, groups, shapes["w"]).fastest(arrays["x"]).shifts == kernel
        shifted = convolution_and_gradients(arrays, gy, **options)
        monkeypatch.setattr(cpu, "shifts_products", False)
        np.testing.assert_equal(shifted, convolution_and_gradients(arrays, gy, **options))


@pytest.mark.parametrize("scratch", [1, 3000, 1 << 20])
@pytest.mark.parametrize(("hop", "batch"), [(1, 5), (3, 5), (4, 5), (16, 5), (4, 0), (3, 0)])
def test_istft_inverts_stft_in_batches_of_any_size(monkeypatch, scratch, hop, batch):
    monkeypatch.setattr(cpu, "scratch_bytes", scratch)
    x, framing = np.random.default_rng(0).standard_normal((batch, 32)), Framing(16, hop, 16, "hamming")
    np.testing.assert_allclose(
        kernels.istft(*kernels.stft(x, framing), framing, 32), x, atol=1e-13, strict=True
    )


def test_a_kernel_leaves_numpys_settings_as_they_were():
    before = np.getbufsize(), np.geterr()
    tape.vjp(lambda t: (kernels.conv2d(t["x"], FILTERS),), {"x": IMAGE}, (ones((1, 2, 2, 2)),))
    assert (np.getbufsize(), np.geterr()) == before


@pytest.mark.parametrize(("shape", "kernel"), [((1, 2, 300, 300), (9, 9)), ((1, 2, 1, 90_000), (1, 81))])
def test_a_convolution_never_holds_all_its_patches(shape, kernel):
    inputs = {"x": ones(shape, np.float32), "w": ones((1, 2, *kernel), np.float32)}
    gy = ones((1, 1, *shape[2:]), np.float32)
    tracemalloc.start()
    tape.vjp(lambda t: (kernels.conv2d(t["x"], t["w"], pad="same"),), inputs, (gy,))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 81 * inputs["x"].nbytes / 10
