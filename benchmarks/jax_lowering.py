"""Lowers the catalogue's JAX bindings, and compares them with the specs' references.

    python benchmarks/jax_lowering.py [OP ...]

For each op, up to three combinations of params in float64: the values and the gradients.
"""

import sys
from collections import Counter
from dataclasses import replace

import numpy as np

from opconform.cases.data import draw_operands
from opconform.cases.tiers import combinations
from opconform.checks import Check, Variant
from opconform.definition.scope import scope
from opconform.errors import InputError
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.oracle.derivatives import Problem, record
from opconform.runner.support import Bound
from opconform.spec.backend import load_backend
from opconform.spec.load import load_specs
from opconform.spec.op import Spec
from opconform.spec.schema import InFramework

CASES = 3
# Of a tensor's largest element. Both sides are float64, but their formulas differ.
AGREEMENT = 1e-8


def values_and_gradients(spec: Spec, case: Case) -> dict:
    operands, names = draw_operands(spec, case, 0), scope(spec, case.settings)
    floats = {name: array for name, array in operands.arrays.items() if array.dtype.kind == "f"}

    def function(arrays: dict) -> tuple:
        return reference_outputs(spec, names | operands.inputs(spec, arrays))

    rng = np.random.default_rng(0)
    gy = [rng.standard_normal(y.shape) if y.dtype.kind == "f" else None for y in function(floats)]
    with np.errstate(all="ignore"):
        return record(Problem(function, floats, operands.variables, gy, {}, {}, 1)).values


def compare(bound: Bound, most: int) -> str:
    spec = bound.spec
    written = InFramework(jax=bound.binding.model.forward)
    in_jax = replace(spec, model=spec.model.model_copy(update={"reference": written}))
    cases = [replace(case, dtype="float64") for case in combinations(spec)]
    cases = [case for case in cases if not bound.lack(case, Check.FORWARD, Variant())]
    for index in np.unique(np.linspace(0, len(cases) - 1, most, dtype=int)):
        try:
            found = values_and_gradients(in_jax, cases[index])
        except InputError as error:
            return f"refused: {error}"
        for name, expected in values_and_gradients(spec, cases[index]).items():
            limit = AGREEMENT * np.max(np.abs(expected), initial=1)
            if found[name].shape != expected.shape or not np.allclose(found[name], expected, 0, limit):
                return f"differs: {' of '.join(name)} in {cases[index].id}"
    return "agrees"


def outcomes(ops: list[str], most: int = CASES) -> dict[str, str]:
    backend = load_backend("jax")
    bindings = {spec: backend.bindings(spec) for spec in load_specs([], ops)[0].values()}
    return {spec.op: compare(Bound(spec, backend, own[0]), most) for spec, own in bindings.items() if own}


if __name__ == "__main__":
    found = outcomes(sys.argv[1:])
    for op, outcome in found.items():
        if outcome != "agrees":
            print(op, outcome)
    print(dict(Counter(outcome.partition(":")[0] for outcome in found.values())), "of", len(found))
