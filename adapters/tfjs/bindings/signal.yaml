fft:
  forward: |
    z = tf.spectral.fft(tf.complex(real, imag))
    return tf.real(z), tf.imag(z)
  unsupported: &plain
    - {when: n is not None or axis != -1 or norm != "backward", reason: "it has no n, axis or norm"}

ifft:
  forward: |
    z = tf.spectral.ifft(tf.complex(real, imag))
    return tf.real(z), tf.imag(z)
  unsupported: *plain

irfft:
  forward: tf.spectral.irfft(tf.complex(real, imag))
  unsupported: *plain

rfft:
  forward: |
    z = tf.spectral.rfft(x, n)
    return tf.real(z), tf.imag(z)
  unsupported:
    - {when: axis != -1 or norm != "backward", reason: it has no axis or norm}
