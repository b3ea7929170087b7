import numpy as np
import pytest

from opconform import kernels
from opconform.kernels import DenseLayer, LstmLayer, Nonlinearity, cpu, tape

TIME, BATCH = 4, 2
LAYERS = [
    DenseLayer(3, 5, Nonlinearity("tanh")),
    LstmLayer(3, 5),
    LstmLayer(3, 5, bias=False, peepholes=True),
]


def on_tape(layer):
    if isinstance(layer, DenseLayer):
        return lambda t: (kernels.dense(t.pop("x"), **t, activation="tanh"),)
    return lambda t: kernels.lstm(t.pop("x"), **t)[:1]


def new_state(layer):
    """NaN wherever the layer must write before it reads."""
    state = layer.state_views(np.full(layer.state_size(TIME, BATCH), np.nan), TIME, BATCH)
    for name in state.keys() & {"h", "c"}:
        state[name][[0, -1]] = 0
    return state


def test_sizes():
    layer = LstmLayer(3, 5, peepholes=True)
    assert layer.parameter_size() == 4 * 5 * (3 + 5) + 7 * 5
    assert layer.state_size(4, 2) == (7 * 4 + 2) * 2 * 5
    assert (layer.input_size(4, 2), layer.output_size(4, 2), layer.input_size()) == (24, 40, 3)
    assert (DenseLayer(3, 5).parameter_size(), DenseLayer(3, 5, bias=False).parameter_size()) == (20, 15)


@pytest.mark.parametrize(
    "buffer", [np.zeros(24), np.zeros((6, 4)), np.zeros(48)[::-2], np.zeros((3, 2, 4)).T, np.zeros((2, 3, 4))]
)
def test_a_view_writes_through_to_a_flat_or_shaped_buffer(buffer):
    view = LstmLayer(3, 5).input_view(buffer, 4, 2)
    view[...] = np.arange(24).reshape(4, 2, 3)
    assert buffer.ravel().tolist() == list(range(24))


@pytest.mark.parametrize("layer", LAYERS)
def test_named_views_cover_their_buffer_once(layer):
    for size, lay in (layer.parameter_size(), layer.parameter_views), (layer.state_size(), layer.state_views):
        buffer = np.zeros(2 * size)[::2]
        for view in lay(buffer).values():
            view += 1
        assert (buffer == 1).all()


def test_a_wrong_buffer_is_a_clear_error():
    layer = LstmLayer(3, 5)
    with pytest.raises(ValueError, match="the parameter buffer has 181 elements, but needs 180"):
        layer.parameter_views(np.zeros(181))
    with pytest.raises(ValueError, match="the output buffer has 39 elements, but needs 40"):
        layer.output_view(np.zeros(39), 4, 2)
    with pytest.raises(ValueError, match="would copy"):
        layer.input_view(np.zeros((4, 6)).T, 4, 2)
    with pytest.raises(ValueError, match="float32 or float64, not float16"):
        layer.state_views(np.zeros(45, np.float16))
    with pytest.raises(ValueError, match=r"h of the state must have shape \(4, 2, 5\), not \(5, 2, 5\)"):
        parameters = layer.parameter_views(np.zeros(180))
        layer.forward(parameters, np.zeros((3, 2, 3)), new_state(layer), np.zeros((3, 2, 5)))


@pytest.mark.parametrize("layer", LAYERS)
def test_explicit_passes_agree_with_the_tape_and_reuse_the_forward_state(layer, monkeypatch):
    rng = np.random.default_rng(1)
    parameters, v, gradients = map(layer.parameter_views, rng.normal(size=(3, layer.parameter_size())))
    x, vx, gx = rng.normal(size=(3, TIME, BATCH, 3))
    y, ry, gy = rng.normal(size=(3, TIME, BATCH, 5))
    f, inputs = on_tape(layer), {"x": x, **parameters}
    expected = [*f(dict(inputs)), *tape.jvp(f, inputs, {"x": vx, **v}), *tape.vjp(f, inputs, (gy,)).values()]

    state = new_state(layer)
    layer.forward(parameters, x, state, y)
    for view in state.values():
        view.flags.writeable = False
    monkeypatch.delattr(cpu, "lstm_steps")
    monkeypatch.delattr(Nonlinearity, "write")
    layer.r_pass(parameters, x, state, v, vx, new_state(layer), ry)
    layer.backward(parameters, x, state, gy, new_state(layer), gradients, gx)

    for actual, wanted in zip([y, ry, gx, *gradients.values()], expected, strict=True):
        np.testing.assert_allclose(actual, wanted, rtol=0, atol=1e-13)
