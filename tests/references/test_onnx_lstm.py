import itertools

import numpy as np
import onnxruntime
import pytest
from onnx import TensorProto, helper

# Where our gates stand among ONNX's: i, o, f, c for the LSTM, and z, r, h for the GRU.
GATES = {"LSTM": (0, 2, 3, 1), "GRU": (1, 0, 2), "RNN": (0,)}
INPUTS = ("X", "W", "R", "B", "sequence_lens", "initial_h", "initial_c", "P")


def reordered(stack, order):
    return np.concatenate([np.split(stack, len(order))[k] for k in order])


def one_direction(reference, op_type, given, index, params):
    order = GATES[op_type]
    pick = {name: array[index] for name, array in given.items() if name not in ("X", "sequence_lens")}
    b_x, b_h = (reordered(b, order) for b in np.split(pick.get("B", np.zeros(2 * len(pick["W"]))), 2))
    inputs = {"x": given["X"], "w_x": reordered(pick["W"], order), "w_h": reordered(pick["R"], order)}
    inputs["h0"] = pick.get("initial_h")
    if op_type == "GRU":
        return reference("gru", params, **inputs, b_x=b_x, b_h=b_h)
    inputs["b"] = b_x.astype(float) + b_h
    if op_type == "RNN":
        return reference("simple_rnn", params, **inputs)
    inputs["c0"] = pick.get("initial_c")
    if "P" not in pick:
        return reference("lstm", params, **inputs)
    assert not params.pop("go_backwards")
    return reference("peephole_lstm", params, **inputs, peepholes=pick["P"].reshape(3, -1)[[0, 2, 1]])


def check(reference, node, inputs, outputs, **params):
    attributes = {a.name: helper.get_attribute_value(a) for a in node.attribute}
    given = dict(zip(itertools.compress(INPUTS, node.input), inputs))
    batch_major = attributes.get("layout", 0)
    for name in given.keys() & {"X", "initial_h", "initial_c"} if batch_major else ():
        given[name] = given[name].swapaxes(0, 1)
    if node.op_type == "GRU":
        params["reset_after"] = bool(attributes.get("linear_before_reset", 0))
    directions = {b"forward": [False], b"reverse": [True], b"bidirectional": [False, True]}
    runs = []
    for index, backwards in enumerate(directions[attributes.get("direction", b"forward")]):
        y, *state = one_direction(reference, node.op_type, given, index, params | {"go_backwards": backwards})
        # ONNX puts a reversed run's outputs back in the input's order.
        runs.append([y[::-1] if backwards else y, *state])
    results = [np.stack(parts, -3) for parts in zip(*runs)]
    for result, expected in zip(itertools.compress(results, node.output), outputs, strict=True):
        result = np.moveaxis(result, -2, 0) if batch_major else result
        np.testing.assert_allclose(result, expected, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(("op_type", "count"), [("LSTM", 6), ("GRU", 6), ("RNN", 6)])
def test_node_cases(reference, onnx_cases, op_type, count):
    cases = onnx_cases(op_type)
    for _, node, inputs, outputs in cases:
        check(reference, node, inputs, outputs)
    assert len(cases) == count


HARD = {"activations": ["HardSigmoid", "Tanh", "Tanh"], "activation_beta": [0.5]}


@pytest.mark.parametrize(
    ("op_type", "last_input", "attributes", "params"),
    [
        ("LSTM", "initial_c", {"direction": "reverse"}, {}),
        ("LSTM", "initial_c", {"activations": ["Sigmoid", "Relu", "Relu"]}, {"activation": "relu"}),
        (
            "LSTM",
            "initial_c",
            HARD | {"activation_alpha": [0.2]},
            {"gate_activation": "hard_sigmoid", "slope": 0.2},
        ),
        (
            "LSTM",
            "initial_c",
            HARD | {"activation_alpha": [1 / 6]},
            {"gate_activation": "hard_sigmoid", "slope": 1 / 6},
        ),
        ("LSTM", "P", {}, {}),
        ("GRU", "initial_h", {"linear_before_reset": 0}, {}),
    ],
)
def test_random_weights_on_onnx_runtime(reference, op_type, last_input, attributes, params):
    """Most node cases give every gate the same weights, and none has another activation."""
    rng, rows = np.random.default_rng(0), 4 * len(GATES[op_type])
    shapes = [(3, 2, 5), (1, rows, 5), (1, rows, 4), (1, 2 * rows), None, (1, 2, 4), (1, 2, 4), (1, 12)]
    names = [name if shape else "" for name, shape in zip(INPUTS[: INPUTS.index(last_input) + 1], shapes)]
    feeds = {name: rng.standard_normal(shape, np.float32) for name, shape in zip(names, shapes) if name}
    results = ["Y", "Y_h", "Y_c"][: 3 if op_type == "LSTM" else 2]
    node = helper.make_node(op_type, names, results, hidden_size=4, **attributes)
    ends = (
        [helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in end] for end in (feeds, results)
    )
    model = helper.make_model_gen_version(
        helper.make_graph([node], op_type, *ends), opset_imports=[helper.make_opsetid("", 14)]
    )
    outputs = onnxruntime.InferenceSession(model.SerializeToString()).run(None, feeds)
    check(reference, node, feeds.values(), outputs, **params)
