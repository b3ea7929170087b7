"""The references against ONNX's own node cases."""

import numpy as np
import pytest
from onnx.helper import get_attribute_value

# ONNX's operator: our op, its inputs in ONNX's order, attribute -> (param, ONNX's default), number of cases.
OPERATORS = {
    "Softmax": ("softmax", ["x"], {"axis": ("axis", -1)}, 7),
    "Elu": ("elu", ["x"], {"alpha": ("alpha", 1.0)}, 3),
    "LeakyRelu": ("leaky_relu", ["x"], {"alpha": ("slope", 0.01)}, 3),
    "MatMul": ("matmul", ["a", "b"], {}, 7),
    "Gather": ("gather", ["x", "indices"], {"axis": ("axis", 0)}, 4),
}


@pytest.mark.parametrize("operator", OPERATORS)
def test_reference_agrees_with_onnx(operator, onnx_cases, reference):
    op, names, attributes, count = OPERATORS[operator]
    cases = onnx_cases(operator)
    assert len(cases) >= count
    for name, node, inputs, (expected,) in cases:
        given = {attribute.name: get_attribute_value(attribute) for attribute in node.attribute}
        assert given.keys() <= attributes.keys(), name
        params = {param: given.get(key, default) for key, (param, default) in attributes.items()}
        (y,) = reference(op, params, **dict(zip(names, inputs, strict=True)))
        assert y.shape == expected.shape, name
        # ONNX's expected values are computed in float32.
        np.testing.assert_allclose(y, expected, rtol=1e-5, atol=1e-6, err_msg=name)


def test_embedding_is_gather_over_rows(onnx_cases, reference):
    cases = [case for case in onnx_cases("Gather") if all(a.i == 0 for a in case[1].attribute)]
    assert len(cases) >= 2
    for name, _, (table, indices), (expected,) in cases:
        (y,) = reference("embedding", indices=indices, w=table)
        np.testing.assert_array_equal(y, expected.astype(float), err_msg=name, strict=True)
