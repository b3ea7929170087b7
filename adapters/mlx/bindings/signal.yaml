fft:
  forward: |
    z = mx.fft.fft(real + 1j * imag, n, axis, norm)
    return z.real, z.imag
  unsupported: &complex64
    - {dtypes: [float64, float16, bfloat16], reason: complex64 is its only complex dtype}

ifft:
  forward: |
    z = mx.fft.ifft(real + 1j * imag, n, axis, norm)
    return z.real, z.imag
  unsupported: *complex64

irfft:
  forward: mx.fft.irfft(real + 1j * imag, n, axis, norm)
  unsupported: *complex64

istft:
  forward: mx.fft.istft(real + 1j * imag, fft_size, hop, window=mx.array(taper), center=center, length=length)
  unsupported: *complex64

rfft:
  forward: |
    z = mx.fft.rfft(x, n, axis, norm)
    return z.real, z.imag
  unsupported: *complex64

stft:
  forward: |
    z = mx.fft.stft(x, fft_size, hop, window=mx.array(taper), center=center, pad_mode=pad_mode)
    return z.real, z.imag
  unsupported: *complex64

fftshift: mx.fft.fftshift(x, axes)
ifftshift: mx.fft.ifftshift(x, axes)
