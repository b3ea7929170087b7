"""Attention over the keys that each query sees, for the specs beside this file."""

from typing import Any


def visible(queries: int, keys: int, causal: str, window: int | None) -> Any:
    """A window counts the query's own position."""
    behind = np.arange(queries)[:, None] + (keys - queries) * (causal == "bottom_right") - np.arange(keys)
    return ((behind >= 0) | (causal == "none")) & (behind < (window or np.inf))


def attend(
    q: Any, k: Any, v: Any, seen: Any, scale: float | None = None, softcap: float | None = None
) -> Any:
    """Of (..., position, head, feature). Neighbouring heads of q share one of k and v."""
    k, v = (np.repeat(t, q.shape[-2] // k.shape[-2], -2) for t in (k, v))
    q, k, v = (np.swapaxes(t, -3, -2) for t in (q, k, v))
    scores = q @ k.mT * (q.shape[-1] ** -0.5 if scale is None else scale)
    scores = np.where(seen, softcap * np.tanh(scores / softcap) if softcap else scores, -np.inf)
    # In the form from which fused kernels rebuild the weights in their backward pass.
    return np.swapaxes(np.exp(scores - ref.logsumexp(scores, -1, True)) @ v, -3, -2)
