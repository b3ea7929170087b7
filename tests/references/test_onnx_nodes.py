"""The references against ONNX's own node cases, for each operator that a spec names."""

import functools

import numpy as np
import onnx
import pytest
from onnx.helper import get_attribute_value
from onnx.numpy_helper import to_array
from onnx_calls import CALLS, Lacks

from opconform.cases.data import Operands
from opconform.definition.scope import outputs_of, scope
from opconform.dtypes import DTYPES, NAMES
from opconform.ids import Case
from opconform.oracle.outputs import held, outputs_for
from opconform.report.standards import shipped_list
from opconform.spec.load import load_spec, shipped_files

# Those have files of their own beside this one.
ELSEWHERE = {
    "AveragePool",
    "Col2Im",
    "Conv",
    "ConvTranspose",
    "GridSample",
    "LRN",
    "LSTM",
    "MaxPool",
    "Resize",
}
# Before opset 29, a Hamming window began at 4/46.
OTHER_RULES = "test_hammingwindow_v17"
WITHOUT_CASES = {"MaxRoiPool"}
COVERED = [op for op in shipped_list("onnx").ops if op not in shipped_list("onnx").left_out]


shipped_spec = functools.cache(lambda op: load_spec(shipped_files()[op]))


def ref(op, *inputs, **given):
    """The inputs go by position. A `let` value may be given like a param."""
    spec = shipped_spec(op)
    arrays = {name: np.asarray(x) for name, x in zip(spec.model.inputs, inputs) if x is not None}
    dtypes = {name: x.dtype.name for name, x in arrays.items()}
    dtype = next((dtypes[name] for name in arrays if not spec.model.inputs[name].dtype), "float32")
    arrays = {name: x.astype(float) if dtypes[name] in DTYPES else x for name, x in arrays.items()}
    params = {name: value for name, value in given.items() if name in spec.defaults}
    assert given.keys() <= {*params, *spec.lets}
    names = (
        scope(spec, params, [spec.reference]) | given | Operands(arrays, dtypes, [], {}, dtype).inputs(spec)
    )
    ys = outputs_of(spec.reference, names)
    found = [stored(y, output) for y, output in zip(ys, outputs_for(spec, Case(op, dtype, params), ys))]
    return found[0] if len(found) == 1 else tuple(found)


def stored(y, output):
    values, dtype = np.asarray(held(y, output)), DTYPES.get(output.dtype)
    if not (dtype and output.is_cast):
        return values
    values = dtype.round(
        np.clip(values, -dtype.largest, dtype.largest) if output.overflow == "saturate" else values
    )
    return np.where(np.isinf(values), np.nan, values) if output.overflow == "nan" else values


def plain(value):
    if isinstance(value, onnx.TensorProto):
        return to_array(value)
    return value.decode() if isinstance(value, bytes) else value


def in_place(names, values):
    """A case leaves out the inputs and outputs that have no name."""
    values = iter(values)
    return [plain(next(values)) if name else None for name in names]


def agrees(function, name, node, inputs, outputs):
    """False if the case needs what our op lacks."""
    attributes = {each.name: plain(get_attribute_value(each)) for each in node.attribute}
    attributes |= {"outputs": len(node.output)} if hasattr(function, "counts_outputs") else {}
    inputs, outputs = in_place(node.input, inputs), in_place(node.output, outputs)
    if not all(x is None or getattr(x, "dtype", np.dtype(object)).name in NAMES for x in inputs):
        return False
    try:
        with np.errstate(all="ignore"):
            found = function(ref, attributes, *inputs)
    except Lacks:
        return False
    for ours, theirs in zip(found if isinstance(found, tuple) else [found], outputs):
        if theirs is not None:
            assert np.shape(ours) == np.shape(theirs), name
            assert_near(ours, theirs, name, [x.dtype.name for x in inputs if x is not None])
    return True


def assert_near(ours, theirs, name, input_dtypes):
    if theirs.dtype.name not in DTYPES or "Cast" in name or "_cast" in name:
        # -2.5 over the scale of this case is a tie, which the rounding of float32 breaks.
        steps = name == "test_dynamicquantizelinear"
        assert np.all((ours == theirs.astype(ours.dtype)) | (ours != ours) & (theirs != theirs)) or (
            steps and np.sum(np.abs(1.0 * ours - theirs)) == 1
        ), name
        return
    # ONNX computes its expected values in the case's own dtype, or in float32.
    u = max(DTYPES[dtype].u for dtype in ["float32", theirs.dtype.name, *input_dtypes] if dtype in DTYPES)
    theirs = theirs.astype(float)
    # Those of RoiAlign are written out to four places.
    limit = 1e-4 if "roialign" in name else min(200 * u, 0.02)
    size = np.max(np.abs(theirs), initial=0, where=np.isfinite(theirs))
    np.testing.assert_allclose(
        ours.astype(float), theirs, rtol=limit, atol=limit * min(size, 1), err_msg=name
    )


@pytest.mark.parametrize("operator", sorted({*COVERED} - ELSEWHERE - WITHOUT_CASES))
def test_reference_agrees_with_onnx(operator, onnx_cases, record_property):
    cases = [case for case in onnx_cases(operator) if not case[0].startswith(OTHER_RULES)]
    ran = sum(agrees(CALLS[operator], *case) for case in cases)
    record_property("cases", (ran, len(cases)))
    assert ran


def test_the_operators_that_are_not_tried_have_no_cases(onnx_cases):
    assert not [operator for operator in WITHOUT_CASES if onnx_cases(operator)]


def test_embedding_is_gather_over_rows(onnx_cases, reference):
    cases = [case for case in onnx_cases("Gather") if all(a.i == 0 for a in case[1].attribute)]
    assert len(cases) >= 2
    for name, _, (table, indices), (expected,) in cases:
        (y,) = reference("embedding", indices=indices, w=table)
        np.testing.assert_array_equal(y, expected.astype(float), err_msg=name, strict=True)
