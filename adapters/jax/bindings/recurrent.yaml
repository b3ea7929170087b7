lstm:
  composed: true
  forward: |
    gate = jax.nn.sigmoid if gate_activation == "sigmoid" else lambda z: jnp.clip(slope * z + 0.5, 0, 1)
    squash = getattr(jax.nn, activation)
    def step(state, from_x):
        i, f, g, o = jnp.split(from_x + state[0] @ w_h.T, 4, axis=1)
        c = gate(f) * state[1] + gate(i) * squash(g)
        h = gate(o) * squash(c)
        return (h, c), h
    state = (jnp.zeros((x.shape[1], w_h.shape[1]), x.dtype),) * 2 if h0 is None else (h0, c0)
    (h, c), y = jax.lax.scan(step, state, (x[::-1] if go_backwards else x) @ w_x.T + (0 if b is None else b))
    y = y if return_sequences else h
    return (y, h, c) if return_state else y

peephole_lstm:
  composed: true
  forward: |
    def step(state, from_x):
        h, c = state
        i, f, g, o = jnp.split(from_x + h @ w_h.T, 4, axis=1)
        c = jax.nn.sigmoid(f + peepholes[1] * c) * c + jax.nn.sigmoid(i + peepholes[0] * c) * jnp.tanh(g)
        h = jax.nn.sigmoid(o + peepholes[2] * c) * jnp.tanh(c)
        return (h, c), h
    state = (jnp.zeros((x.shape[1], w_h.shape[1]), x.dtype),) * 2 if h0 is None else (h0, c0)
    (h, c), y = jax.lax.scan(step, state, x @ w_x.T + (0 if b is None else b))
    return y, h, c
