"""Cases as files, for an implementation that Python cannot call."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from opconform import __version__
from opconform.cases.regimes import REGIMES
from opconform.checks import VALUE_CHECKS
from opconform.dtypes import DTYPES, FLOATS, natural, numpy_dtype
from opconform.errors import InputError, suggest
from opconform.files import replace_file
from opconform.ids import Case
from opconform.oracle.cache import Oracle
from opconform.oracle.limits import Precision
from opconform.oracle.targets import Expected, Target
from opconform.runner.compare import compare, ratios
from opconform.runner.plan import Plan
from opconform.runner.record import check_writable
from opconform.spec.op import Spec
from opconform.worker.messages import Result

FORMAT = 1
KIND = "opconform-export"


def export(plan: Plan, computes_in: str | None = None) -> dict[str, Any]:
    """Writes a file for each case, then the manifest, which it returns."""
    options, oracle = plan.options, Oracle()
    if others := [check for check in options.checks if check not in VALUE_CHECKS]:
        raise InputError(
            f"--check {others[0]}: has no expected values to export; use {', '.join(VALUE_CHECKS)}"
        )
    if computes_in is not None and computes_in not in FLOATS:
        hint = suggest(computes_in, FLOATS)
        raise InputError(f"--computes-in {computes_in}: not one of {', '.join(FLOATS)}{hint}")
    path = options.out / "manifest.json"
    _check_replaceable(path)
    check_writable(options.out)
    try:
        cases = list(_write_cases(plan, oracle, Precision(computes_in)))
        if not cases:
            raise InputError("nothing to export: no selected case has a selected check")
        manifest = {
            "kind": KIND,
            "format": FORMAT,
            "opconform": __version__,
            "seed": options.seed,
            "computes_in": computes_in,
            "ops": {op: _describe(plan.specs[op]) for op in dict.fromkeys(case["op"] for case in cases)},
            "cases": cases,
        }
        # JSON has no inf or NaN, so a param with such a value becomes text.
        replace_file(path, json.dumps(json.loads(json.dumps(manifest), parse_constant=str), indent=1) + "\n")
    except OSError as error:
        raise InputError(f"--out {options.out}: cannot write there: {error.strerror}") from None
    finally:
        oracle.prune()
    return manifest


def _check_replaceable(path: Path) -> None:
    try:
        if not path.exists() or json.loads(path.read_bytes())["kind"] == KIND:
            return
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        pass
    raise InputError(
        f"{path}: this is not the manifest of an export, and is left alone; choose another --out"
    )


def _describe(spec: Spec) -> dict[str, Any]:
    found = {"summary": spec.model.summary, "reference": spec.reference.text, "let": spec.model.let}
    return found | ({"framework": spec.framework} if spec.framework else {})


def _is_wanted(plan: Plan, spec: Spec, case: Case) -> bool:
    """Unless it asks, a reader gets no further dtype, and no call that a backend may refuse."""
    is_usual = case.dtype in spec.main_dtypes and not REGIMES[case.regime].may_refuse
    return (
        is_usual
        or bool(plan.options.cases)
        or (case.dtype not in FLOATS and case.dtype in plan.options.dtypes)
    )


def _write_cases(plan: Plan, oracle: Oracle, precision: Precision) -> Iterator[dict[str, Any]]:
    for spec in plan.specs.values():
        for case in filter(partial(_is_wanted, plan, spec), plan.cases(spec)):
            expected = oracle.expected(spec, case, plan.options.seed, plan.options.order, precision)
            checks = [check for check in plan.options.selected_checks if expected.targets.get(check)]
            if not checks:
                continue
            entry, tensors = _case(spec, case, expected, checks)
            content = safetensors.numpy.save(tensors)
            # Named by content, so that an earlier manifest stays true until the new one replaces it.
            file = f"{spec.op}/{hashlib.sha256(content).hexdigest()[:16]}.safetensors"
            replace_file(plan.options.out / file, content)
            yield entry | {"file": file}


def _case(
    spec: Spec, case: Case, expected: Expected, checks: Sequence[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    operands, tensors = expected.operands, {}

    def put(name: str, values: Any, dtype: str) -> str:
        tensors[name] = np.array(values, numpy_dtype(_stored(dtype)), order="C")
        return name

    def result(check: str, name: str, target: Target) -> dict[str, Any]:
        key, rules = f"{check}/{name}", target.pooled
        whole = rules and {
            "scale": put(f"{key}/scale", rules.scale, "float64"),
            "max_gain": rules.max_gain,
            "max_scatter": rules.max_scatter,
        }
        return {
            "name": name,
            "dtype": target.dtype,
            "expected": put(key, target.value, "float64" if target.dtype in DTYPES else target.dtype),
            "tolerance": put(f"{key}/tolerance", plain_tolerance(target), "float64"),
            "whole": whole,
            # JSON has no inf, and from 1 on all resolutions mean the same.
            "resolution": target.resolution and min(target.resolution, 1.0),
        }

    targets = {check: {n: _as_exported(t) for n, t in expected.targets[check].items()} for check in checks}
    inputs = {name: put(f"input/{name}", x, operands.dtypes[name]) for name, x in operands.arrays.items()}
    entry = {
        "id": case.id,
        "op": spec.op,
        "dtype": case.dtype,
        "params": {name: case.settings.get(name, default) for name, default in spec.defaults.items()},
        "inputs": {name: inputs.get(operands.aliases.get(name, name)) for name in spec.model.inputs},
        "input_dtypes": operands.dtypes,
        "gy": [
            gy if gy is None else put(f"gy/{i}", gy, expected.output_dtypes[i])
            for i, gy in enumerate(expected.gy)
        ],
        "tangents": {n: put(f"tangent/{n}", v, operands.dtypes[n]) for n, v in expected.tangents.items()},
        "checks": {check: [result(check, *item) for item in targets[check].items()] for check in checks},
        "inconclusive": [check for check in checks if _is_inconclusive(targets[check])],
    }
    return entry, tensors


def _stored(dtype: str) -> str:
    """Few readers of safetensors know complex numbers or float8, so those go as parts, or as float32."""
    found = DTYPES.get(dtype)
    return dtype if not found else found.part or (found.carrier if found.is_storage else dtype)


def _as_exported(target: Target) -> Target:
    """An element that the export does not judge adds nothing to its resolution."""
    return replace(target, tolerance=np.where(np.isnan(plain_tolerance(target)), np.nan, target.tolerance))


def _is_inconclusive(targets: Mapping[str, Target]) -> bool:
    found = compare(
        targets,
        [Result(natural(target.value, target.dtype), target.dtype) for target in targets.values()],
        False,
    )
    return not found.judged or (found.resolution or 0) >= 1


def plain_tolerance(target: Target) -> Any:
    """Folds the harness's special cases into one number, for the element rule of docs/export.md."""
    if target.dtype not in DTYPES:
        return target.tolerance
    # Where even a NaN is let through, the element is not judged or is allowed to overflow.
    free = np.isnan(ratios(target, np.full(target.value.shape, np.nan)))
    finite = np.minimum(target.tolerance, np.finfo(np.float64).max)
    return np.where(free, np.nan, np.where(np.isfinite(target.value), finite, 0))
