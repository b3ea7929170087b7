istft: kernels.istft(real, imag, kernels.Framing(window_size, hop, fft_size, window, center), length)
istft_adjoint: kernels.istft_adjoint(x, kernels.Framing(window_size, hop, fft_size, window, center))
stft: kernels.stft(x, kernels.Framing(window_size, hop, fft_size, window, center, pad_mode))

stft_adjoint: |
  kernels.stft_adjoint(real, imag, kernels.Framing(window_size, hop, fft_size, window, center, pad_mode), length)
