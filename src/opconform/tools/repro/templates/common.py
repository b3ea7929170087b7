"""The template under every framework's own."""

# ruff: noqa: ANN001, ANN201
# mypy: ignore-errors

import base64
import sys
import zlib

import numpy as np

STORAGES = []


def takes(strides, quantity):
    """Whether `strided` can pass these strides on. It runs in the harness, so it sees no import."""
    return False


def unpack(dtype, shape, text):
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), dtype).reshape(shape)


def spread(values, strides, offset):
    """Flat memory that holds the values at these strides, with NaN between them."""
    places = offset + np.tensordot(strides, np.indices(values.shape), 1).astype(int)
    size = max(places.max() + 1, offset + values.size)
    storage = np.full(size, np.nan if values.dtype.kind == "f" else 0, values.dtype)
    storage[places] = values
    STORAGES.append(storage)
    return storage


def as_tuple(result):
    return tuple(result) if isinstance(result, (tuple, list)) else (result,)


def array(result):
    values = np.asarray(result)
    return values, values.dtype.name


def forward(f, xs):
    return f(*xs)


def refill(old, new):
    return new


def reuse(old, new):
    """The new values, in the memory of the old ones."""
    if isinstance(new, dict):
        return {key: reuse(old[key], new[key]) for key in new}
    return [reuse(*pair) for pair in zip(old, new)] if isinstance(new, list) else refill(old, new)


def contents(data):
    tensors = [t for part in data.values() for t in (part.values() if isinstance(part, dict) else part)]
    return [array(t)[0].tobytes() for t in tensors] + [storage.tobytes() for storage in STORAGES]


def differs(name, dtype, expected, tolerance, result):
    """Elements with a tolerance of NaN are not judged, and a result of None is zero."""
    actual, found = (np.zeros(expected.shape), dtype) if result is None else array(result)
    if actual.shape != expected.shape or (found != dtype and not (dtype == "int64" and "int" in found)):
        print(name, "expected:", dtype, expected.shape, "actual:", found, actual.shape)
        return True
    with np.errstate(all="ignore"):
        near = np.isfinite(actual) & (np.abs(actual.astype(float) - expected) <= tolerance)
    wrong = ~(near | (actual == expected) | (np.isnan(actual) & np.isnan(expected)) | np.isnan(tolerance))
    print(f"{name}: {wrong.sum()} of {wrong.size} elements are wrong")
    for at in map(tuple, np.argwhere(wrong | ~wrong.any())[:5].tolist()):
        print(f"  {list(at)} expected {expected[at]} actual {actual[at]} tolerance {tolerance[at]:.2g}")
    return wrong.any()


def judge(targets, results):
    if len(results) != len(targets):
        sys.exit(f"expected {len(targets)} results, actual {len(results)}")
    wrong = [differs(*target, result) for target, result in zip(targets, results)]
    sys.exit(int(any(wrong)))
