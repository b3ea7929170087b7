istft:
  forward: F.istft(real, imag, window_size, hop, fft_size, window.replace("hann", "hanning"), center, "constant")
  unsupported:
    - {when: length is not None, reason: F.istft has no length}
    - {when: hop and fft_size % hop, error: FFT size needs to be a multiple of stride, reason: the hop must divide the FFT size}

istft_adjoint: |
  F.stft(x, window_size, hop, fft_size, window.replace("hann", "hanning"), center, "constant", as_istft_backward=True)

stft:
  forward: F.stft(x, window_size, hop, fft_size, window.replace("hann", "hanning"), center, pad_mode)
  unsupported:
    - when: fft_size % hop
      checks: [backward, double_backward, identity]
      error: FFT size needs to be a multiple of stride
      reason: nn.grad goes through istft, whose hop must divide the FFT size

stft_adjoint:
  forward: |
    F.istft(real, imag, window_size, hop, fft_size, window.replace("hann", "hanning"), center, pad_mode, as_stft_backward=True)
  unsupported:
    - {when: length is not None, reason: F.istft has no length}
    - {when: hop and fft_size % hop, error: FFT size needs to be a multiple of stride, reason: the hop must divide the FFT size}
