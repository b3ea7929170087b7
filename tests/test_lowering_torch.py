"""PyTorch functions as definitions, against PyTorch's own values and derivatives in float64."""

import random

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch.utils._pytree import tree_leaves

import opconform
from opconform.lowering import DrawsRandomNumbers, ReferenceRaised, Refusal, lowered
from opconform.lowering.aten import RULES
from opconform.oracle.derivatives import Problem, record

X = np.random.default_rng(0).standard_normal((4, 4))
INDEX = torch.tensor([2, 0, 2, 3])
MASK = torch.tensor([True, False, True, True])


def definition(function):
    return lowered(lambda *xs: tuple(tree_leaves(function(*xs))), "torch")


def recorded(function, x, dtype="float64"):
    """The outputs, their upstream gradients, and the gradient."""
    found = definition(function)
    ys = found([x], [dtype])
    gy = [np.cos(np.arange(y.size)).reshape(y.shape) if y.dtype.kind == "f" else None for y in ys]
    problem = Problem(lambda arrays: found([arrays["x"]], [dtype]), {"x": x}, ["x"], gy, {"x": x}, {}, 1)
    with np.errstate(all="ignore"):
        return ys, gy, record(problem).values["backward", "x"]


def variable(*shape, dtype=torch.float32):
    return torch.randn(shape, generator=torch.Generator().manual_seed(0)).to(dtype).requires_grad_()


def through_views(x):
    y = x.clone()
    row, corner = y[1], y.t()[:2, 1:]
    row.mul_(3)
    corner += x[2:, 1:].sin()
    y.diagonal().zero_()
    return y, row, corner


def into_buffers(x):
    y, z = torch.empty(3, 4, dtype=x.dtype), x.new_zeros(4, 4)
    for i in range(3):
        y[i] = x[i] * x[i + 1]
    z[INDEX[1:]] = y
    z[:, 0].copy_(x[0])
    return y, z.index_add_(0, INDEX, x).unsqueeze_(0)


def at_masks(x):
    y = x.clone()
    y[x < 0] = 2.0
    y[MASK] *= x[MASK]
    return y, x[x > 0], x.masked_fill(~MASK, -torch.inf).softmax(-1), torch.where(x > x.T, x, 0.1 * x)


def without_gradient(x):
    y = x * 2
    with torch.no_grad():
        scale = x.abs().amax()
        y.clamp_(-1, 1)
    return x / scale, y, x + (x.round() - x).detach(), x * x.data, x * x.sum().item()


def with_running_statistics(x):
    mean, var = torch.zeros(4, dtype=x.dtype), torch.ones(4, dtype=x.dtype)
    return F.batch_norm(x, mean, var, x[0], x[1], training=True), mean, var


def with_a_gradient_inside(x):
    (slope,) = torch.autograd.grad((x.requires_grad_().tanh() * x.softmax(1)).sum(), x, create_graph=True)
    return slope, torch.func.grad(lambda z: (z.exp() * z.detach()).sum())(x)


def image(x):
    return torch.cat([x, x.T, x * x], 1).reshape(1, 2, 4, 6)


FUNCTIONS = {
    "writes through views": through_views,
    "writes into buffers": into_buffers,
    "masks": at_masks,
    "without gradient": without_gradient,
    "running statistics": with_running_statistics,
    "a gradient inside": with_a_gradient_inside,
    "an empty out": lambda x: x * torch.add(x.detach(), 1, out=x.new_empty(0)),
    "a product of nothing": lambda x: x * x[:0].prod(0),
    "integer indices": lambda x: [
        [x[INDEX], x[INDEX, INDEX.flip(0)], x[:, -1 - INDEX], x.gather(1, x.argsort(0))],
        [x.scatter_add(0, INDEX.expand(4, 4), x), F.one_hot(x.argmax(1), 4) * x],
        F.embedding(INDEX, x, padding_idx=0),
    ],
    "ignore_index": lambda x: [
        F.cross_entropy(x, INDEX, x[0].detach().exp(), ignore_index=2, reduction=how, label_smoothing=share)
        for how in ("none", "mean", "sum")
        for share in (0.0, 0.1)
    ],
    "several outputs": lambda x: [x.max(1), x.topk(2), x.sort(), x.chunk(2), torch.var_mean(x), x > 0, x, x],
    "casts to integers": lambda x: [(9 * x).long(), (9 * x).to(torch.int8) * 50, x * (3 * x).int(), x.bool()],
    "a branch on values": lambda x: x.sin() if x.sum() > 0 else x.cos(),
    "complex steps": lambda x: [
        torch.view_as_real(torch.view_as_complex(x.reshape(4, 2, 2)) * torch.polar(x[:, :2] ** 2, x[:, 2:])),
        torch.fft.irfft(torch.fft.rfft(x) ** 2),
    ],
    "layers": lambda x: [
        F.conv2d(image(x), x.reshape(2, 2, 2, 2), x[0, :2], padding=1),
        [F.max_pool2d(image(x), 2), F.layer_norm(x, [4], x[0], x[1]), F.rms_norm(x, [4], x[0], 1e-6)],
        F.scaled_dot_product_attention(image(x), image(x.T), image(-x), is_causal=True),
    ],
    "resizing": lambda x: [
        F.interpolate(image(x), size, mode=mode, antialias=smooths, align_corners=corners)
        for size in ((3, 11), (1, 2))
        for mode in ("bilinear", "bicubic")
        for smooths in (False, True)
        for corners in (False, True)
    ],
    "special functions": lambda x: (
        [getattr(torch.special, name)(3 * x.triu()) for name in ("i0", "i1", "i1e", "erfcx", "log_ndtr")]
        + [
            torch.special.i0e(x),
            x.frexp(),
            torch.frexp(torch.nextafter(x.new_ones(1), x.new_zeros(1)) * 64 + 0 * x),
        ]
    ),
    "histograms": lambda x: [x, x.detach().histc(5), x.argmax(1).double().histc(4, 0, 3)],
    "factorisations": lambda x: [
        [torch.linalg.qr(a) for a in (x, x[:3], x[:, :3], x.triu(), image(x))],
        [torch.linalg.svd(a, full_matrices=False) for a in (x, x[:3], x[:, :3], image(x))],
        [torch.linalg.eigh(a + a.mT) for a in (x, image(x)[..., 1:5])],
        torch.linalg.matrix_exp(3 * x),
    ],
    "ctc": lambda x: [
        F.ctc_loss(image(x)[0].permute(2, 0, 1).log_softmax(2), targets, [6, 4], lengths, reduction="none")
        for targets, lengths in [(torch.tensor([[1, 1, 2], [3, 2, 0]]), [3, 2]), (INDEX[2:], [2, 0])]
    ],
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_values_and_gradients_are_those_of_pytorch(name):
    ys, gy, gradient = recorded(FUNCTIONS[name], X)
    x = torch.tensor(X, requires_grad=True)
    theirs = tree_leaves(FUNCTIONS[name](x))
    for y, their in zip(ys, theirs, strict=True):
        np.testing.assert_allclose(y, their.detach(), 1e-10, 1e-12)
    sum((y * torch.tensor(g)).sum() for y, g in zip(theirs, gy) if y.requires_grad).backward()
    np.testing.assert_allclose(gradient, x.grad, 1e-9, 1e-11)


@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "float32"])
def test_casts_and_constants_do_not_round_but_the_dtype_is_seen(dtype):
    def function(x):
        third = torch.tensor(1 / 3, dtype=x.dtype)
        return (x.float() * third).half().to(x.dtype) + torch.finfo(x.dtype).eps, x.float()

    (y, _), gy, gradient = recorded(function, X, dtype)
    np.testing.assert_allclose(y, X / 3 + torch.finfo(getattr(torch, dtype)).eps, 1e-15)
    np.testing.assert_allclose(gradient, gy[0] / 3 + gy[1], 1e-15)
    assert definition(function).output_dtypes([X], [dtype]) == (dtype, "float32")


def test_a_write_to_an_input_or_to_a_tensor_from_outside_changes_neither():
    x, outside = X.copy(), torch.ones(4, dtype=torch.float64)
    (y,) = definition(lambda x: x.mul_(2) + outside.add_(1))([x], ["float64"])
    assert np.array_equal(y, 2 * X + 2)
    assert np.array_equal(x, X) and outside.tolist() == [1] * 4


def test_it_is_traced_again_when_a_branch_or_a_shape_changes():
    found = definition(lambda x: [x + 1 if x[0] > 1 else x - 1, x[x > 1]])
    for x, y, above in [(1.001, 2.001, [1.001]), (0.999, -0.001, [])]:
        first, second = found([np.array([x])], ["float64"])
        assert (first.tolist(), second.tolist()) == ([pytest.approx(y)], above)


def test_a_custom_backward_plays_no_part():
    class Square(torch.autograd.Function):
        forward = staticmethod(lambda ctx, x: x * x)
        backward = staticmethod(lambda ctx, gy: gy)

    _, (gy,), gradient = recorded(Square.apply, X)
    np.testing.assert_allclose(gradient, 2 * X * gy)


def test_the_parameters_of_a_module_with_fused_layers_are_differentiated():
    with torch.random.fork_rng():
        torch.manual_seed(0)
        layer = torch.nn.TransformerEncoderLayer(4, 2, 8, dropout=0.0, batch_first=True)
    report = opconform.assert_conforms(layer, layer, (variable(2, 3, 4),), tier="example")
    gradients = report.case(report.rows[0]["case"]).expected["backward"]
    assert len(gradients) == 1 + len(list(layer.parameters()))


@pytest.mark.parametrize(
    ("function", "kind", "words"),
    [
        (lambda x: F.dropout(x, 0.5), DrawsRandomNumbers, r"aten\.bernoulli_.* pass it to both functions"),
        (lambda x: x + torch.randn(4), DrawsRandomNumbers, r"aten\.randn"),
        (lambda x: x * random.random(), DrawsRandomNumbers, "Python's random"),
        (lambda x: x * np.random.rand(), DrawsRandomNumbers, r"numpy\.random"),
        (lambda x: torch.special.zeta(x * x + 2, 1), Refusal, r"aten\.special_zeta, which has no lowering"),
        (lambda x: x.view(torch.int64), Refusal, "bits"),
        (lambda x: torch.from_numpy(x.numpy() ** 2), Refusal, r"Tensor\.numpy"),
        (lambda x: x.to_sparse().to_dense(), Refusal, "sparse"),
        (lambda x: torch.linalg.svd(x[:2]), Refusal, r"aten\._linalg_svd.*full_matrices=False"),
        (lambda x: x @ x[:3], ReferenceRaised, "cannot be multiplied"),
    ],
)
def test_refusals(function, kind, words):
    with pytest.raises(kind, match=words):
        definition(function)([X], ["float64"])


def test_dropout_is_refused_before_any_verdict_unless_it_is_off():
    layer, args = torch.nn.Dropout(0.5), (variable(3, 4),)
    with pytest.raises(ValueError, match=r"draws random numbers.*module\.eval"):
        opconform.check(layer, layer, args)
    opconform.assert_conforms(layer.eval(), layer, args, tier="example")


def test_a_wrong_rule_is_refused_by_name_each_time(monkeypatch):
    monkeypatch.setitem(RULES, "tanh", lambda x: 1.0001 * np.tanh(x))
    found = definition(lambda x: (x + 1).tanh().exp())
    for _ in range(2):
        with pytest.raises(Refusal, match=r"aten\.tanh disagrees with the framework's own float64 result"):
            found([X], ["float64"])


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_comparing_a_float_mask_is_no_kink(dtype):
    def weights(q, mask):
        return (q @ q.T / 4).masked_fill(mask == 0, -torch.inf).softmax(-1)

    args = variable(6, 4, dtype=dtype), torch.ones(6, 6, dtype=dtype).tril()
    report = opconform.assert_conforms(weights, weights, args, tier="example")
    assert [row["judged"] for row in report.rows] == [36, 24]


def resized(mode, smooths):
    return lambda x: F.interpolate(x[None, None], (2, 701), mode=mode, antialias=smooths)


# Kernels that are right, and round in a way that the plainest formula does not.
ROUNDING = {
    "logcumsumexp": (lambda x: (x + 1e4 * (torch.arange(9) == 2)).logcumsumexp(1), (2, 9)),
    "bilinear": (resized("bilinear", False), (2, 1000)),
    "bicubic": (resized("bicubic", False), (2, 1000)),
    "bilinear antialiased": (resized("bilinear", True), (2, 1000)),
    "bicubic antialiased": (resized("bicubic", True), (2, 1000)),
}


@pytest.mark.parametrize("name", ROUNDING)
def test_a_kernel_s_own_rounding_passes_and_a_small_fault_does_not(name):
    function, shape = ROUNDING[name]
    opconform.assert_conforms(function, function, (variable(*shape),), tier="example")
    report = opconform.check(lambda x: 1.1 * function(x), function, (variable(*shape),), tier="example")
    assert {(row["check"], row["status"]) for row in report.rows} == {
        ("forward", "fail"),
        ("backward", "fail"),
    }
