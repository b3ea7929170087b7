fft:
  forward: |
    z = torch.fft.fft(torch.complex(real, imag), n, axis, norm)
    return z.real, z.imag
  unsupported:
    - dtypes: [float16, bfloat16]
      error: "doesn't support tensors of type|Unsupported dtype|Expected both inputs to be Half, Float or Double"
      reason: no FFT in this dtype

ifft:
  forward: |
    z = torch.fft.ifft(torch.complex(real, imag), n, axis, norm)
    return z.real, z.imag
  unsupported:
    - dtypes: [float16, bfloat16]
      error: "doesn't support tensors of type|Unsupported dtype|Expected both inputs to be Half, Float or Double"
      reason: no FFT in this dtype

irfft:
  forward: torch.fft.irfft(torch.complex(real, imag), n, axis, norm)
  unsupported:
    - dtypes: [float16, bfloat16]
      error: "doesn't support tensors of type|Unsupported dtype|Expected both inputs to be Half, Float or Double"
      reason: no FFT in this dtype

istft:
  forward: |
    named = {"hann": torch.hann_window, "hamming": torch.hamming_window, "rectangular": torch.ones}[window]
    weights = named(window_size, dtype=real.dtype, device=real.device)
    return torch.istft(torch.complex(real, imag), fft_size, hop, window_size, weights, center, length=length)
  unsupported:
    - dtypes: [float16, bfloat16]
      error: "doesn't support tensors of type|Unsupported dtype|Expected both inputs to be Half, Float or Double"
      reason: no FFT in this dtype

istft_adjoint:
  composed: true
  forward: |
    real, imag = (x.new_zeros(len(x), fft_size // 2 + 1, frames, requires_grad=True) for _ in range(2))
    with torch.enable_grad():
        y = torch.istft(torch.complex(real, imag), fft_size, hop, fft_size, x.new_tensor(taper), center, length=x.shape[1])
        return torch.autograd.grad(y, (real, imag), x, create_graph=True)
  unsupported:
    - {variant: [vmap, vmap_first], reason: "the binding calls autograd.grad, which vmap does not take"}
    - dtypes: [float16, bfloat16]
      error: "doesn't support tensors of type|Unsupported dtype|Expected both inputs to be Half, Float or Double"
      reason: no FFT in this dtype

rfft:
  forward: |
    z = torch.fft.rfft(x, n, axis, norm)
    return z.real, z.imag
  unsupported:
    - {dtypes: [float16, bfloat16], error: Unsupported dtype, reason: no FFT in this dtype}

stft:
  forward: |
    named = {"hann": torch.hann_window, "hamming": torch.hamming_window, "rectangular": torch.ones}[window]
    weights = named(window_size, dtype=x.dtype, device=x.device)
    z = torch.stft(x, fft_size, hop, window_size, weights, center, pad_mode, return_complex=True)
    return z.real, z.imag
  unsupported:
    - {dtypes: [float16, bfloat16], error: "doesn't support tensors of type|Unsupported dtype", reason: no FFT in this dtype}

stft_adjoint:
  composed: true
  forward: |
    x = real.new_zeros(len(real), samples, requires_grad=True)
    with torch.enable_grad():
        z = torch.stft(x, fft_size, hop, fft_size, real.new_tensor(taper), center, pad_mode, return_complex=True)
        return torch.autograd.grad((z.real, z.imag), x, (real, imag), create_graph=True)[0]
  unsupported:
    - {variant: [vmap, vmap_first], reason: "the binding calls autograd.grad, which vmap does not take"}
    - {dtypes: [float16, bfloat16], error: "doesn't support tensors of type|Unsupported dtype", reason: no FFT in this dtype}

fftn: torch.fft.fftn(x, s, axes, norm)
ifftn: torch.fft.ifftn(x, s, axes, norm)
rfftn: torch.fft.rfftn(x, s, axes, norm)
irfftn: torch.fft.irfftn(x, s, axes, norm)
hfft: torch.fft.hfft(x, n, axis, norm)
ihfft: torch.fft.ihfft(x, n, axis, norm)
fftshift: torch.fft.fftshift(x, axes)
ifftshift: torch.fft.ifftshift(x, axes)
fftfreq: torch.fft.fftfreq(n, spacing, dtype=one.dtype, device=one.device)
rfftfreq: torch.fft.rfftfreq(n, spacing, dtype=one.dtype, device=one.device)
cosine_window: getattr(torch, window + "_window")(size, periodic, dtype=one.dtype, device=one.device)

mel_weight_matrix:
  forward: |
    mels = (2595 * torch.log10(1 + torch.tensor([low, high], dtype=torch.float64) / 700)).tolist()
    hertz = 700 * (10 ** (torch.linspace(*mels, bands + 3, dtype=torch.float64)[:-1] / 2595) - 1)
    y = one.new_zeros(fft_size // 2 + 1, bands)
    for band, (left, centre, right) in enumerate(((fft_size + 1) * hertz // rate).long().unfold(0, 3, 1).tolist()):
        y[centre : right + 1, band] = torch.linspace(1, 0, right - centre + 1, dtype=y.dtype)
        y[left : centre + 1, band] = torch.linspace(1, 0, centre - left + 1, dtype=y.dtype).flip(0)
    return y
  composed: true
