"""Evaluating a spec's own expressions."""

import copy
import functools
import numbers
import traceback
from collections.abc import Iterable, Mapping
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np
from autograd.tracer import getval

from opconform.definition import dependencies, ref
from opconform.definition.guard import HELPER
from opconform.definition.mended import NP
from opconform.definition.overrides import overridden
from opconform.errors import InputError, suggest
from opconform.spec.code import Code
from opconform.spec.op import Spec
from opconform.spec.schema import WORDS

_REF = SimpleNamespace(**{name: getattr(ref, name) for name in ref.__all__})


@functools.cache
def _modules(spec: Spec) -> dict[str, Any]:
    modules: dict[str, Any] = {"np": NP, "ref": _REF, **spec.objects}
    if dependencies.imports(spec):
        dependencies.listen(spec)
    for path, source in spec.helpers.items():
        module = ModuleType(path.stem)
        vars(module).update(modules | {HELPER: True, "__file__": str(path.absolute())})
        try:
            exec(compile(source, str(path), "exec"), vars(module))
        except (Exception, SystemExit) as error:
            lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
            line = lines[-1] if lines else getattr(error, "lineno", 1)
            raise InputError(f"{path}:{line}: {type(error).__name__}: {error}") from error
        modules[path.stem] = module
    return modules


def scope(spec: Spec, settings: Mapping[str, Any], needed_by: Iterable[Code] | None = None) -> dict[str, Any]:
    """What expressions see under some params. `needed_by` spares the `let` values that no such code reads."""
    params = {name: settings.get(name, default) for name, default in spec.defaults.items()}
    # A copy, since code may change a list.
    names = _modules(spec) | {
        n: copy.deepcopy(v) if isinstance(v, list | dict) else v for n, v in params.items()
    }
    wanted = set(spec.lets) if needed_by is None else spec.names_behind(needed_by)
    for name, code in spec.lets.items():
        if name in wanted:
            names[name] = code(names)
    return names


def holds(spec: Spec, settings: Mapping[str, Any], conditions: Iterable[Code]) -> bool:
    """In order, so that one condition may guard the next."""
    return all(code(scope(spec, settings, [code])) for code in conditions)


def outputs_of(code: Code, names: Mapping[str, Any]) -> tuple[Any, ...]:
    """Runs a definition, and refuses what no backend could be compared with."""
    with overridden(), np.errstate(all="ignore"):
        result = code(names)
    outputs = tuple(result) if isinstance(result, tuple | list) else (result,)
    for output in outputs:
        kind = np.asarray(getval(output)).dtype.kind
        if kind not in "fiubc" and not _holds_numbers(output):
            raise InputError(
                code.problem(f"returns {type(getval(output)).__name__}, not an array of numbers")
            )
    return outputs


def _holds_numbers(output: Any) -> bool:
    """Python's own, as the exact integers of a case in an integer dtype give."""
    return all(isinstance(x, numbers.Real | np.bool_) for x in np.asarray(getval(output), object).flat)


def word_of(code: Code, names: Mapping[str, Any]) -> str:
    """The value of a key that must come to one of a few words."""
    words = WORDS[code.label.rpartition(".")[2]]
    if not isinstance(found := code(names), str) or found not in words:
        raise InputError(code.problem(f"{found!r} is not one of {', '.join(words)}{suggest(found, words)}"))
    return found
