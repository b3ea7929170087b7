fft:
  forward: |
    z = jnp.fft.fft(jax.lax.complex(real, imag), n, axis, norm)
    return z.real, z.imag
  unsupported:
    - {dtypes: [float16, bfloat16], reason: no complex type of this width}

ifft:
  forward: |
    z = jnp.fft.ifft(jax.lax.complex(real, imag), n, axis, norm)
    return z.real, z.imag
  unsupported:
    - {dtypes: [float16, bfloat16], reason: no complex type of this width}

irfft:
  forward: jnp.fft.irfft(jax.lax.complex(real, imag), n, axis, norm)
  unsupported:
    - {dtypes: [float16, bfloat16], reason: no complex type of this width}

istft:
  forward: |
    from jax.scipy.signal import istft
    z, weights = jax.lax.complex(real, imag), taper.astype(real.dtype)
    x = istft(z, window=weights, nperseg=fft_size, noverlap=fft_size - hop, nfft=fft_size, boundary=center)[1]
    # SciPy's convention multiplies by the window's sum.
    return x / float(taper.sum())
  unsupported:
    - {when: length is not None, reason: jax.scipy.signal.istft has no length}
    - &no_window_array {error: truth value of an array, reason: JAX 0.4's istft takes no array as its window}
    - {dtypes: [float16, bfloat16], reason: no complex type of this width}

istft_adjoint:
  composed: true
  forward: |
    from jax.scipy.signal import istft
    def signal(real, imag):
        z, weights = jax.lax.complex(real, imag), taper.astype(x.dtype)
        y = istft(z, window=weights, nperseg=fft_size, noverlap=fft_size - hop, nfft=fft_size, boundary=False)[1]
        return y[:, margin : margin + x.shape[1]] / float(taper.sum())
    zeros = jnp.zeros((len(x), fft_size // 2 + 1, frames), x.dtype)
    return jax.vjp(signal, zeros, zeros)[1](x)
  unsupported:
    - *no_window_array
    - {dtypes: [float16, bfloat16], reason: no complex type of this width}

rfft:
  forward: |
    z = jnp.fft.rfft(x, n, axis, norm)
    return z.real, z.imag
  unsupported:
    - {dtypes: [float16, bfloat16], error: RFFT input must be float32 or float64, reason: no FFT in this dtype}

stft:
  forward: |
    from jax.scipy.signal import stft
    boundary = {"reflect": "even", "constant": "zeros"}[pad_mode] if center else None
    z = stft(x, window=taper, nperseg=fft_size, noverlap=fft_size - hop, boundary=boundary, padded=False)[2]
    # SciPy's convention divides by the window's sum.
    return z.real * float(taper.sum()), z.imag * float(taper.sum())
  unsupported:
    - {dtypes: [float16, bfloat16], error: RFFT input must be float32 or float64, reason: no FFT in this dtype}

stft_adjoint:
  composed: true
  forward: |
    from jax.scipy.signal import stft
    boundary = {"reflect": "even", "constant": "zeros"}[pad_mode] if center else None
    def parts(x):
        z = stft(x, window=taper, nperseg=fft_size, noverlap=fft_size - hop, boundary=boundary, padded=False)[2]
        return z.real, z.imag
    return jax.vjp(parts, jnp.zeros((len(real), samples), real.dtype))[1]((real, imag))[0] * float(taper.sum())
  unsupported:
    - {dtypes: [float16, bfloat16], error: RFFT input must be float32 or float64, reason: no FFT in this dtype}

fftn: jnp.fft.fftn(x, s, axes, norm)
ifftn: jnp.fft.ifftn(x, s, axes, norm)
rfftn: jnp.fft.rfftn(x, s, axes, norm)
irfftn: jnp.fft.irfftn(x, s, axes, norm)

hfft:
  forward: jnp.fft.hfft(x, n, axis, norm)

ihfft: jnp.fft.ihfft(x, n, axis, norm)
fftshift: jnp.fft.fftshift(x, axes)
ifftshift: jnp.fft.ifftshift(x, axes)
fftfreq: jnp.fft.fftfreq(n, spacing, dtype=one.dtype)
rfftfreq: jnp.fft.rfftfreq(n, spacing, dtype=one.dtype)

cosine_window:
  forward: getattr(jnp, window.replace("hann", "hanning"))(size).astype(one.dtype)
  unsupported:
    - {when: periodic, reason: its windows are symmetric}
