"""What the reference returns on the example, which tells how it is written and what the kernel owes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.api import trees
from opconform.api.errors import WrongCall
from opconform.api.example import Example
from opconform.dtypes import ACCUMULATOR, DTYPES, carrier_of, is_complex
from opconform.worker.layouts import place

Flat = Mapping[trees.Path, Any]


@dataclass(frozen=True)
class Returned:
    is_numpy: bool
    # Of each output.
    dtypes: dict[trees.Path, str]


def returned_by_reference(example: Example, arrays: Sequence[Any], dtypes: Sequence[str]) -> Returned:
    """A reference is in the example's framework if it runs there, and else in NumPy."""
    host, error = example.host, None
    if example.framework != "numpy":
        try:
            found = host.natively(
                lambda *xs: example.run(example.reference, xs), tensors_of(example, arrays, dtypes)
            )
        except Exception as raised:
            error = raised
        else:
            if not any(map(_is_numpy, found.values())):
                check_results(example, "reference", found, host.is_tensor)
                return Returned(False, {path: host.dtype_of(y) for path, y in found.items()})
    try:
        first, second = (example.run(example.reference, [np.array(x) for x in arrays]) for _ in range(2))
    except Exception as raised:
        error = error or raised
    else:
        if not error or (first and all(map(_is_numpy, first.values()))):
            check_results(example, "reference", first, _is_number)
            _refuse_random(first, second)
            return Returned(True, _dtypes_owed(example, first, arrays, dtypes))
    raise WrongCall(f"the reference raises on the example: {type(error).__name__}: {error}") from error


def tensors_of(example: Example, arrays: Sequence[Any], dtypes: Sequence[str]) -> list[Any]:
    return [example.host.tensor(place(x.astype(carrier_of(d)), "c"), d) for x, d in zip(arrays, dtypes)]


def check_results(example: Example, role: str, found: Flat, is_tensor: Callable[[Any], bool]) -> None:
    if not found:
        raise WrongCall(
            f"the {role} returns nothing; if it works in place, return the tensor that it changes"
        )
    for path, value in found.items():
        if not is_tensor(value):
            kind = f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")
            raise WrongCall(
                f"the {role}'s {trees.spell(path, 'result')} is a {kind}, not a {example.framework} tensor"
            )
    originals = {name: tensor.original for name, tensor in example.tensors.items()}
    if names := example.host.reached(list(found.values()), originals):
        raise WrongCall(
            f"the {role} uses the example's own '{names[0]}', where each case brings another; "
            "take it from the arguments, or read it from its module during the call"
        )


def _is_numpy(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic)


def _is_number(value: Any) -> bool:
    return _is_numpy(value) or isinstance(value, int | float)


def _refuse_random(first: Flat, second: Flat) -> None:
    if not all(np.array_equal(y, second.get(path, ()), equal_nan=True) for path, y in first.items()):
        raise WrongCall(
            "the reference gives other results on a second call. If it draws random numbers, "
            "draw them beforehand, and pass them to both functions as a tensor"
        )


def _dtypes_owed(
    example: Example, found: Flat, arrays: Sequence[Any], dtypes: Sequence[str]
) -> dict[trees.Path, str]:
    """NumPy computes in float64, so a kernel's result may have any input's dtype, or its accumulator's."""
    floats = [dtype for dtype in dtypes if dtype in DTYPES] or [example.dtype]
    floats = floats if floats[0] in DTYPES else ["float32", "float64"]
    allowed = {*floats, *([ACCUMULATOR.name] if any(DTYPES[dtype].is_narrow for dtype in floats) else [])}
    # A complex result has parts of such a dtype, and the reverse.
    allowed |= {DTYPES[name].part for name in allowed if is_complex(name)}
    allowed |= {name for name, dtype in DTYPES.items() if dtype.part in allowed}

    def dtypes_from(function: Callable[..., Any]) -> dict[trees.Path, str]:
        try:
            results = example.run(function, tensors_of(example, arrays, dtypes))
            return {path: example.host.dtype_of(y) for path, y in results.items()}
        except Exception:
            # The example's row will show it.
            return {}

    kernel = dtypes_from(example.kernel)
    # On NumPy's own arrays, the reference may mean to widen.
    own = dtypes_from(example.reference) if example.framework == "numpy" else {}
    owed = {path: np.asarray(y).dtype.name for path, y in found.items()}
    for path in (path for path, dtype in owed.items() if dtype in DTYPES):
        alike = [name for name in [*floats, *sorted(allowed)] if is_complex(name) == is_complex(owed[path])]
        owed[path] = kernel[path] if kernel.get(path, "") in {*alike, own.get(path)} else alike[0]
    return owed
