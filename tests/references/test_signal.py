import itertools

import numpy as np
import pytest
from scipy import fft, signal

from opconform.cases.tiers import draw
from opconform.spec.load import load_spec, shipped_files

WINDOWS = {"hann": "hann", "hamming": "hamming", "rectangular": "boxcar"}
FRAMINGS = [(16, 4, 16), (8, 3, 16), (15, 5, 15), (11, 4, 14)]
PADDINGS = [(True, "reflect", "even"), (True, "constant", "zeros"), (False, "reflect", None)]


def noise(*shape):
    return np.random.default_rng(shape).standard_normal(shape)


def framed(window, window_size, hop, fft_size):
    """Our params, SciPy's, and the factor by which SciPy's spectrum is smaller."""
    left = (fft_size - window_size) // 2
    taper = np.pad(signal.get_window(WINDOWS[window], window_size), (left, fft_size - window_size - left))
    ours = {"window": window, "window_size": window_size, "hop": hop, "fft_size": fft_size}
    return (
        ours,
        {"window": taper, "nperseg": fft_size, "noverlap": fft_size - hop, "nfft": fft_size},
        taper.sum(),
    )


@pytest.mark.parametrize(("center", "pad_mode", "boundary"), PADDINGS)
@pytest.mark.parametrize("framing", FRAMINGS)
@pytest.mark.parametrize("window", WINDOWS)
def test_stft_and_its_adjoint_agree_with_scipy(reference, window, framing, center, pad_mode, boundary):
    ours, theirs, scale = framed(window, *framing)
    ours |= {"center": center, "pad_mode": pad_mode}
    # The transforms of unit impulses are the op's matrix.
    matrix = signal.stft(np.eye(37), boundary=boundary, padded=False, **theirs)[2] * scale
    real, imag = reference("stft", ours, x=np.eye(37))
    np.testing.assert_allclose(real + 1j * imag, matrix, atol=1e-13)

    real, imag = noise(2, 1, *matrix.shape[1:])
    (x,) = reference("stft_adjoint", ours | {"length": 37}, real=real, imag=imag)
    np.testing.assert_allclose(x[0], np.sum(matrix.real * real + matrix.imag * imag, (1, 2)), atol=1e-12)


@pytest.mark.parametrize(
    ("window", "framing", "center"),
    [*itertools.product(WINDOWS, FRAMINGS, [True]), ("hamming", (15, 5, 15), False)],
)
def test_istft_and_its_adjoint_agree_with_scipy(reference, window, framing, center):
    ours, theirs, scale = framed(window, *framing)
    ours |= {"center": center}
    real, imag = noise(2, 3, ours["fft_size"] // 2 + 1, 6)
    expected = signal.istft((real + 1j * imag) / scale, boundary=center, **theirs)[1]
    np.testing.assert_allclose(reference("istft", ours, real=real, imag=imag)[0], expected, atol=1e-12)
    (cut,) = reference("istft", ours | {"length": 11}, real=real, imag=imag)
    np.testing.assert_allclose(cut, expected[:, :11], atol=1e-12)

    x = noise(*expected.shape)
    re, im = reference("istft_adjoint", ours, x=x)
    np.testing.assert_allclose(np.sum(re * real + im * imag, (1, 2)), np.sum(x * expected, 1), atol=1e-11)


@pytest.mark.parametrize("norm", ["backward", "ortho", "forward"])
@pytest.mark.parametrize("op", ["fft", "ifft", "rfft", "irfft"])
def test_ffts_agree_with_scipy(reference, op, norm):
    real, imag = noise(2, 3, 6)
    inputs, z = ({"x": real}, real) if op == "rfft" else ({"real": real, "imag": imag}, real + 1j * imag)
    for n, axis in itertools.product([None, 4, 9, 15], [-1, 0]):
        parts = reference(op, {"n": n, "axis": axis, "norm": norm}, **inputs)
        result = sum(unit * part for unit, part in zip((1, 1j), parts))
        np.testing.assert_allclose(result, getattr(fft, op)(z, n, axis, norm), atol=1e-13)


def test_samples_that_rfft_cuts_off_have_no_gradient(derivatives):
    expected = derivatives("rfft/shape=[6],n=4/float64")
    (a, b, c), (_, d, _) = expected.gy
    (gradient,) = expected.targets["backward"].values()
    np.testing.assert_allclose(gradient.value[:4], [a + b + c, a - c - d, a - b + c, a - c + d], atol=1e-14)
    assert gradient.value[4:].tolist() == [0, 0]


STFT = [(16, 2, 16), (16, 4, 16), (16, 8, 32)]
ISTFT = [(16, 8, 16), (16, 4, 16), (16, 8, 32)]
ROUND_TRIP = [(256, 128, 512), (256, 128, 256), (256, 64, 512)]
BOTH = ["reflect", "constant"]
# nnabla's tests, as (framings, signal length in windows, pad modes).
UPSTREAM = {
    "stft": [(STFT, 10, BOTH), (STFT, 8, BOTH), (ISTFT, 10, BOTH), (ROUND_TRIP, 10, BOTH)],
    "istft_adjoint": [(STFT, 10, [None]), (STFT, 8, [None]), (ISTFT, 10, [None])],
    "istft": [(ISTFT, 10, [None])],
    "stft_adjoint": [(ISTFT, 10, BOTH), (ISTFT, 8, ["reflect"])],
}


@pytest.mark.parametrize("op", UPSTREAM)
def test_tier_full_holds_the_upstream_grids(op):
    spec = load_spec(shipped_files()[op])
    held = [spec.defaults | dict(case.settings) for case in draw(spec, "full") if case.dtype == "float32"]
    for framings, repeats, pad_modes in UPSTREAM[op]:
        for (size, hop, n), window, center, pad_mode in itertools.product(
            framings, WINDOWS, [True, False], pad_modes
        ):
            breaks_nola = not center and (window == "hann" or size < n)
            if breaks_nola and op.startswith("istft"):
                continue
            wanted = framed(window, size, hop, n)[0] | {"center": center, "pad_mode": pad_mode}
            wanted |= {
                "samples": repeats * size,
                "frames": (repeats * size - (0 if center else n)) // hop + 1,
            }
            assert spec.defaults | {k: v for k, v in wanted.items() if k in spec.defaults} in held
