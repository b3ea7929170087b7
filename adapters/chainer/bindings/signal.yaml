fft:
  forward: F.fft((real, imag))
  unsupported:
    - {when: n is not None or axis != -1 or norm != "backward", reason: "it has no n, axis or norm"}

ifft:
  forward: F.ifft((real, imag))
  unsupported:
    - {when: n is not None or axis != -1 or norm != "backward", reason: "it has no n, axis or norm"}
