"""Writing updates into a tensor, for the specs beside this file."""

from typing import Any


def positions(x: Any) -> Any:
    return np.arange(x.size).reshape(x.shape)


def scattered(x: Any, places: Any, updates: Any, reduction: str = "none") -> Any:
    """x, with `updates` combined into it at flat places. Without a reduction, no place may repeat."""
    if reduction == "none":
        sources = positions(x).ravel()
        sources[np.ravel(places)] = x.size + np.arange(places.size)
        return ref.gather(np.concatenate([np.ravel(x), np.ravel(updates)]), sources.reshape(x.shape))
    if reduction in ("add", "mean"):
        total = x + ref.scatter_add(updates, places, x.shape)
        return total if reduction == "add" else total / (1 + ref.scatter_add(1.0, places, x.shape))
    neutral, combined = {"mul": (1, np.prod), "max": (-np.inf, np.max), "min": (np.inf, np.min)}[reduction]
    layers = np.where(np.reshape(places, (-1, 1)) == np.arange(x.size), np.reshape(updates, (-1, 1)), neutral)
    return combined(np.concatenate([np.reshape(x, (1, x.size)), layers]), 0).reshape(x.shape)
