cdist:
  forward: jnp.linalg.norm(a[:, None] - b, p, -1)
  composed: true

pdist:
  forward: |
    first, second = np.triu_indices(len(x), 1)
    return jnp.linalg.norm(x[first] - x[second], p, -1)
  composed: true
