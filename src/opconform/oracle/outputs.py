"""Each output's dtype, and the real array that stands for it on the tape."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval, isbox

from opconform.definition.scope import scope, word_of
from opconform.dtypes import DTYPES, INTEGERS, is_complex
from opconform.errors import InputError
from opconform.ids import Case
from opconform.spec.op import Spec

# Frameworks choose their own width for an index, so this stands for any.
INDEX = "int64"
_FITTING = {"wrap": INTEGERS, "saturate": {*INTEGERS, *DTYPES}, "nan": DTYPES, "inf": DTYPES}


@dataclass(frozen=True)
class Output:
    dtype: str
    # One of the spec's words for it; empty if the spec does not define it.
    overflow: str = ""
    # Whether the spec gives its dtype, so that it is rounded to that from something else.
    is_cast: bool = False


def outputs_for(spec: Spec, case: Case, ys: Sequence[Any], is_op: bool = True) -> tuple[Output, ...]:
    """`ys` are what the reference returned."""
    usual = [_usual(spec, case, y) for y in ys]
    if spec.output_dtypes:
        return tuple(_as_returned(case, *pair) for pair in zip(spec.output_dtypes, usual))
    if not spec.output_codes or not is_op:
        return tuple(map(Output, usual))
    if len(spec.output_codes) != len(ys):
        cause = f"lists {len(spec.output_codes)}, and the reference returns {len(ys)} in case {case.id}"
        raise InputError(spec.document.problem(("outputs",), cause))
    found = []
    for codes, own, y in zip(spec.output_codes, usual, ys):
        names = {"dtype": case.dtype} | scope(spec, case.settings, codes.values())
        words = {key: word_of(code, names) for key, code in codes.items()}
        dtype, overflow = words.get("dtype", own), words.get("overflow", "")
        if np.iscomplexobj(getval(y)) and not is_complex(dtype):
            raise InputError(codes["dtype"].problem(f"is {dtype}, and the reference returns complex values"))
        is_fitting = dtype in _FITTING.get(overflow, ())
        found.append(Output(dtype, overflow * is_fitting, "dtype" in words))
    return tuple(found)


def _as_returned(case: Case, named: str, usual: str) -> Output:
    """For a reference with dtypes of its own. Beside floats, an integer of one byte is a quantised value."""
    if named in ("int8", "uint8") and case.dtype in DTYPES:
        return Output(named, is_cast=True)
    return Output(INDEX if usual == INDEX and case.dtype in DTYPES else named)


def _usual(spec: Spec, case: Case, y: Any) -> str:
    values = np.asarray(getval(y))
    kind, dtype = values.dtype.kind, DTYPES.get(case.dtype)
    if kind == "c":
        return "complex128" if case.dtype in ("float64", "complex128") else "complex64"
    if kind == "b":
        return "bool"
    if kind == "f" or (kind == "O" and any(isinstance(x, float) for x in values.flat)):
        return dtype.part or dtype.name if dtype else "float32"
    # An index is one of NumPy's integers, and what comes from the case's own is one of Python's.
    is_own = kind == "O" or type(y) is int or bool(spec.framework)
    return case.dtype if is_own and not dtype and case.dtype != "bool" else INDEX


def held(y: Any, output: Output) -> Any:
    if is_complex(output.dtype):
        y = y if isbox(y) else np.asarray(y, complex)
        return anp.stack([anp.real(y), anp.imag(y)], -1) if anp.iscomplexobj(y) else anp.stack([y, 0 * y], -1)
    if output.dtype in DTYPES:
        return y if isbox(y) else np.asarray(y, np.float64)
    if output.dtype == "bool":
        return np.asarray(y != 0)
    if np.asarray(getval(y)).dtype == output.dtype:
        return y
    whole, (low, high) = _whole(y), INTEGERS[output.dtype]
    inside = (
        np.clip(whole, low, high) if output.overflow == "saturate" else (whole - low) % (high - low + 1) + low
    )
    return np.asarray(inside, object).astype(output.dtype)


def _whole(y: Any) -> Any:
    """Towards zero, in a form that holds any sum with a dtype's ends."""
    if np.asarray(getval(y)).dtype.kind != "f":
        return np.asarray(y).astype(object)
    return np.asarray(np.frompyfunc(int, 1, 1)(np.nan_to_num(anp.trunc(y))), object)


def is_undefined(y: Any, output: Output) -> Any:
    """The elements of an integer output that have left its dtype, in a way that the spec leaves open."""
    values, (low, high) = np.asarray(y), INTEGERS[output.dtype]
    if values.dtype == output.dtype or output.dtype == "bool":
        return np.zeros(values.shape, bool)
    whole, is_nan = _whole(values), values != values
    return is_nan | (np.asarray((whole < low) | (whole > high), bool) & (not output.overflow))
