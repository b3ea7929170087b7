"""Complex numbers and Fourier transforms."""

from collections.abc import Sequence

from opconform.definition.mended import NP as np
from opconform.lowering.graph import Array, Rule


def _norm(normalization: int, is_forward: bool) -> str:
    """ATen says what to divide by: 1, √n or n. NumPy says which direction divides by n."""
    names = ("backward", "ortho", "forward")
    return names[normalization if is_forward else 2 - normalization]


def _complex_to_complex(z: Array, dims: Sequence[int], normalization: int, forward: bool) -> Array:
    return (np.fft.fftn if forward else np.fft.ifftn)(z, None, dims, _norm(normalization, forward))


def _real_to_complex(x: Array, dims: Sequence[int], normalization: int, onesided: bool) -> Array:
    return (np.fft.rfftn if onesided else np.fft.fftn)(x, None, dims, _norm(normalization, True))


def _complex_to_real(z: Array, dims: Sequence[int], normalization: int, length: int) -> Array:
    lengths = [*(np.shape(z)[axis] for axis in dims[:-1]), length]
    return np.fft.irfftn(z, lengths, dims, _norm(normalization, False))


RULES: dict[str, Rule] = {
    "complex": lambda real, imag: real + 1j * imag,
    "polar": lambda size, angle: size * np.cos(angle) + 1j * (size * np.sin(angle)),
    "angle": lambda z: np.angle(z) if np.iscomplexobj(z) else np.where(np.isnan(z), z, np.pi * (z < 0)),
    "view_as_real": lambda z: np.stack([np.real(z), np.imag(z)], -1),
    "view_as_complex": lambda x: x[..., 0] + 1j * x[..., 1],
    **dict.fromkeys(("_conj", "_conj_physical", "conj_physical"), np.conj),
    "_neg_view": np.negative,
    "_fft_c2c": _complex_to_complex,
    "_fft_r2c": _real_to_complex,
    "_fft_c2r": _complex_to_real,
}
