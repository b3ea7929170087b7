import functools

import numpy as np
import pytest

from opconform.cases.naming import resolve
from opconform.definition.scope import outputs_of, scope
from opconform.oracle.expected import expect
from opconform.spec.load import load_spec, shipped_files


@functools.cache
def shipped_spec(op):
    return load_spec(shipped_files()[op])


@pytest.fixture
def reference():
    """A shipped reference's outputs. Params default as in the spec, and inputs to None."""

    def evaluate(op, params=None, **inputs):
        spec, params = shipped_spec(op), params or {}
        assert params.keys() <= spec.defaults.keys() and inputs.keys() <= spec.model.inputs.keys()
        arrays = {name: np.asarray(x) for name, x in inputs.items() if x is not None}
        arrays = {name: x.astype(float) if x.dtype.kind == "f" else x for name, x in arrays.items()}
        names = scope(spec, params, [spec.reference]) | dict.fromkeys(spec.model.inputs) | arrays
        return tuple(map(np.asarray, outputs_of(spec.reference, names)))

    return evaluate


@pytest.fixture
def derivatives():
    """For a case id: `.operands.arrays`, `.gy`, `.tangents` and `.targets[check][tensor].value`."""

    def evaluate(case_id):
        spec = shipped_spec(case_id.split("/")[0])
        return expect(spec, resolve(spec, case_id), 0)

    return evaluate


@pytest.fixture(scope="session")
def onnx_cases():
    """ONNX's own node cases for one operator, as (name, node, inputs, outputs)."""
    with np.errstate(all="ignore"):
        from onnx.backend.test.case.node import collect_testcases

        cases = [case for case in collect_testcases(None) if len(case.model.graph.node) == 1]

    def of(op_type):
        nodes = ((case, case.model.graph.node[0]) for case in cases)
        return [(case.name, node, *case.data_sets[0]) for case, node in nodes if node.op_type == op_type]

    return of
