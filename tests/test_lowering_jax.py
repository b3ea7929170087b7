"""JAX functions as definitions, against JAX's own values and derivatives in float64."""

import jax
import jax.numpy as jnp
import jax.scipy.linalg
import numpy as np
import pytest
from jax import lax, nn
from jax.experimental import pallas
from jax.scipy import special

import opconform
from opconform.lowering import DrawsRandomNumbers, ReferenceRaised, Refusal, lowered
from opconform.lowering.jaxpr import RULES
from opconform.oracle.derivatives import Problem, record

RNG = np.random.default_rng(0)
X = RNG.standard_normal((4, 4))
INDEX = np.array([2, 0, 2, 7, -1])


def definition(function):
    return lowered(lambda *xs: tuple(jax.tree.leaves(function(*xs))), "jax")


def recorded(function, x, dtype="float64", order=1):
    """The outputs, their upstream gradients, and the gradient and Hessian product along ones."""
    found = definition(function)
    ys = found([x], [dtype])
    gy = [np.cos(np.arange(y.size)).reshape(y.shape) if y.dtype.kind == "f" else None for y in ys]
    tangents = {"x": np.ones_like(x)}
    problem = Problem(lambda arrays: found([arrays["x"]], [dtype]), {"x": x}, ["x"], gy, tangents, {}, order)
    with np.errstate(all="ignore"):
        values = record(problem).values
    return ys, gy, values["backward", "x"], values.get(("double_backward", "x"))


def newton(x):
    return lax.while_loop(lambda y: jnp.abs(y * y - x).max() > 1e-9, lambda y: (y + x / y) / 2, x + 1)


FUNCTIONS = {
    "elementwise": lambda x: [
        [f(x) for f in (jnp.sin, jnp.cosh, jnp.arctan, jnp.arcsinh, jnp.expm1, jnp.exp2, jnp.cbrt)],
        [f(x * x + 1) for f in (jnp.log10, jnp.arccosh, lax.rsqrt, jnp.reciprocal)],
        [f(x, x.T + 0.3) for f in (jnp.hypot, jnp.logaddexp, jnp.arctan2, jnp.mod, jnp.copysign)],
        [jnp.round(3 * x), lax.round(jnp.floor(4 * x) / 2), lax.clamp(-0.5, x, 0.5), x**-3, 2.0**x],
    ],
    "activations": lambda x: [
        [f(x) for f in (nn.relu, nn.relu6, nn.silu, nn.elu, nn.log_sigmoid, nn.log_softmax, nn.logsumexp)]
    ],
    "special": lambda x: [
        [f(x) for f in (special.erf, special.erfc, special.gammaln, special.digamma)],
        [f(special.expit(x)) for f in (special.erfinv, special.logit, special.entr)],
        [special.polygamma(1, x * x + 1), special.xlogy(x, x * x), special.xlog1py(x, x * x)],
    ],
    "integers": lambda x: [
        [f((9 * x).astype(int), -4) for f in (jnp.floor_divide, jnp.mod, lax.rem, jnp.bitwise_xor)],
        [(200 * x).astype("uint8") >> 4, ~(9 * x).astype("int8") * 50, x * ((x > 0) | (x < -1)).sum()],
    ],
    "shapes": lambda x: [
        [jnp.tile(x, 2), jnp.stack([x, x.T], 1), jnp.unstack(x), jnp.split(x, [1], 1), x[::-2, None, 1:]],
        [lax.pad(x, x[0, 0], [(-1, 2, 1), (1, -2, 2)]), jnp.pad(x, 2, "reflect"), jnp.tril(x)],
        [jnp.broadcast_to(x[0], (2, 3, 4)), lax.reshape(x, (2, 8), (1, 0)), x, 1.5, jnp.arange(3)],
    ],
    "reductions": lambda x: [
        [f(x, axis=0) for f in (jnp.prod, jnp.min, jnp.var, jnp.argmax, jnp.argmin)],
        [f(x, 1, True) for f in (lax.cumsum, lax.cumprod, lax.cummax, lax.cummin, lax.cumlogsumexp)],
        lax.reduce(x, 0.0, lambda a, b: a + b + a * b, [0]),
    ],
    "ranking": lambda x: [
        [jnp.sort(x, 0, descending=True), lax.top_k(x, 2), lax.top_k(jnp.round(x), 3)],
        [lax.sort((jnp.round(x), x.T, x), num_keys=2), jnp.searchsorted(jnp.sort(x[0]), x[1])],
    ],
    "gathers": lambda x: [
        [x[1:, INDEX % 4], x.at[INDEX, INDEX].get(mode="clip"), x.at[INDEX].get(mode="fill", fill_value=3)],
        [jnp.take_along_axis(x, jnp.argsort(x.T), 1), jax.vmap(lambda row, i: row[i])(x, INDEX[:4] % 4)],
        [lax.dynamic_slice(x, (x.argmax(), 1), (2, 2)), lax.dynamic_update_slice(x, x[:2, :3], (3, 0))],
    ],
    "scatters": lambda x: [
        [getattr(x.at[INDEX[:4]], way)(x[::-1] + 0.1) for way in ("add", "max", "min")],
        [x.at[:, INDEX[1:]].set(x), x.at[INDEX].subtract(x[0], mode="clip"), x.at[1, 1:3].multiply(x[0, 0])],
        [jax.ops.segment_sum(x, INDEX[:4], 3), jnp.bincount(x.argmax(0), length=4)],
    ],
    "contractions": lambda x: [
        [x @ x[0], x[0] @ x[1], jnp.outer(x[0], x[1]), jnp.einsum("ii", x)],
        jnp.einsum("bij,jkb->kbi", x.reshape(2, 4, 2), x.reshape(2, 4, 2)),
    ],
    "convolutions": lambda x: [
        lax.conv_general_dilated(
            jnp.tile(x, (4, 2)).reshape(2, 4, 4, 4),
            jnp.tile(x, 2).reshape(2, 2, 2, 4),
            *((2, 1), [(1, 2), (-1, 1)], (1, 2), (2, 1), ("NHWC", "HWIO", "NCHW"), 2),
        ),
        lax.conv_general_dilated(x[:, None], x[:, None, :2], [1], "SAME", batch_group_count=2),
    ],
    "pooling": lambda x: [
        lax.reduce_window(x, -np.inf, lax.max, (2, 3), (2, 1), "SAME"),
        lax.reduce_window(x, np.inf, lax.min, (2, 2), (1, 1), "VALID"),
        lax.reduce_window(x, 0.0, lax.add, (2, 2), (1, 2), [(1, 0), (0, 1)], (2, 1), (1, 2)),
    ],
    "linalg": lambda x: [
        [jnp.linalg.solve(x, x[0] ** 2), jnp.linalg.slogdet(x), jnp.linalg.cholesky(x @ x.T + jnp.eye(4))],
        [jnp.linalg.eigvalsh(x), jnp.linalg.norm(x, "nuc"), jnp.linalg.pinv(x[:3])],
        jax.scipy.linalg.solve_triangular(x, x.T, 1, unit_diagonal=True),
        lax.linalg.triangular_solve(x, x[:2], left_side=False, lower=True),
    ],
    "fourier": lambda x: [
        [jnp.abs(jnp.fft.fft2(x)), jnp.fft.irfft(jnp.fft.rfft(x, 7) ** 2, 7)],
        jnp.fft.ifft(lax.complex(x, x.T)).conj().imag,
    ],
    "control": lambda x: [
        lax.scan(lambda c, row: (jnp.tanh(c @ x + row), (c, c.sum())), x[0], x, reverse=True),
        lax.switch(x[0].argmax(), [jnp.sin, jnp.cos, jnp.exp, jnp.tanh], x),
        lax.fori_loop(0, 3, lambda i, y: y * x[i], x),
        jax.vmap(jax.checkpoint(jax.jit(jnp.logaddexp)), (0, 1))(x, x),
    ],
    "a stopped gradient": lambda x: x + lax.stop_gradient(jnp.round(x) - x) + x / lax.stop_gradient(x.max()),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_values_and_gradients_are_those_of_jax(name):
    ys, gy, gradient, _ = recorded(FUNCTIONS[name], X)

    def loss(x):
        outputs = jax.tree.leaves(FUNCTIONS[name](x))
        return sum(jnp.sum(y * g) for y, g in zip(outputs, gy) if g is not None), outputs

    with jax.enable_x64(True):
        options = {"xla_backend_optimization_level": 0}
        expected, outputs = jax.jit(jax.grad(loss, has_aux=True), compiler_options=options)(X)
    for y, output in zip(ys, outputs, strict=True):
        np.testing.assert_allclose(y, output, 1e-9, 1e-12)
    np.testing.assert_allclose(gradient, expected, 1e-8, 1e-10)


def test_what_jax_cannot_differentiate_in_reverse_has_a_gradient():
    x = X * X + 1
    (y,), (gy,), gradient, _ = recorded(jax.vmap(newton), x)
    np.testing.assert_allclose([y, gradient], [np.sqrt(x), gy / (2 * np.sqrt(x))], 1e-6, 1e-8)

    def product_of_pairs(x):
        return lax.reduce_window(x.at[np.array([1, 1])].apply(jnp.square), 1.0, lax.mul, [2], [2], "VALID")

    (y,), _, gradient, _ = recorded(product_of_pairs, np.array([3.0, 2.0]))
    assert (y.tolist(), gradient.tolist()) == ([48], [16, 96])


def test_custom_derivatives_play_no_part():
    by_vjp, by_jvp = jax.custom_vjp(jnp.sin), jax.custom_jvp(jnp.sin)
    by_vjp.defvjp(lambda x: (jnp.sin(x), None), lambda _, g: (g,))
    by_jvp.defjvp(lambda xs, vs: (jnp.sin(xs[0]), vs[0]))
    for function in (by_vjp, by_jvp):
        _, (gy,), gradient, _ = recorded(function, X)
        np.testing.assert_allclose(gradient, gy * np.cos(X))


def test_softplus_is_smooth_at_zero():
    *_, gradient, curvature = recorded(jax.nn.softplus, np.zeros(1), order=2)
    assert (gradient, curvature) == (0.5, 0.25)


def test_only_the_users_own_stop_gradient_stays():
    def stops(function):
        return [node.op for node in definition(function).graph([X], ["float64"]).nodes].count("stop_gradient")

    assert stops(lambda x: [jax.nn.softmax(x), jax.nn.log_softmax(x), jax.nn.logsumexp(x)]) == 0
    assert stops(lambda x: jax.nn.softmax(lax.stop_gradient(x))) == 1


@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "float32", "float64"])
def test_casts_and_constants_do_not_round_but_the_dtype_is_seen(dtype):
    def function(x):
        return jax.nn.gelu(x), 0.999 * x + 1e-9, x.astype("float32") * 0.1, x * jnp.finfo(x.dtype).eps

    found = definition(function)
    gelu = X / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (X + 0.044715 * X**3)))
    expected = gelu, 0.999 * X + 1e-9, 0.1 * X, X * float(jnp.finfo(dtype).eps)
    np.testing.assert_allclose(found([X], [dtype]), expected, 1e-13)
    assert found.output_dtypes([X], [dtype]) == (dtype, dtype, "float32", dtype)


def test_a_function_that_takes_only_its_own_dtypes_is_lowered():
    def total(x, labels):
        return lax.scan(lambda c, i: (c + x[i], None), jnp.zeros(4), labels)[0]

    (y,) = definition(total)([X, np.array([1, 1, 3])], ["float32", "int32"])
    np.testing.assert_allclose(y, 2 * X[1] + X[3], 1e-15)


def test_the_callers_config_stays_and_does_no_harm():
    with jax.debug_nans(True), jax.disable_jit(True), jax.numpy_rank_promotion("raise"):
        before = dict(jax.config.values)
        (y,) = definition(lambda x: jnp.copysign(jnp.log(x), x))([X], ["float64"])
        assert dict(jax.config.values) == before
    assert not jax.config.jax_enable_x64
    assert np.array_equal(np.isnan(y), X < 0)


def test_a_signature_is_traced_once():
    calls = []
    found = definition(lambda x: calls.append(x.shape) or x * 2)
    for x in (X, X[0], 3 * X, X[1]):
        assert np.array_equal(found([x], ["float64"])[0], 2 * x)
    assert calls == [(4, 4), (4,)]


def test_a_wrong_rule_is_refused_by_name_each_time(monkeypatch):
    monkeypatch.setitem(RULES, "tanh", np.sinh)
    found = definition(lambda x: jnp.tanh(x.astype("float32")).sum())
    for x in (X, X[0]):
        with pytest.raises(Refusal, match="lowering of tanh disagrees"):
            found([x], ["bfloat16"])


KEY = jax.random.key(0)


@pytest.mark.parametrize(
    ("function", "kind", "words"),
    [
        (lambda x: x * jax.random.bernoulli(KEY, 0.5, x.shape), DrawsRandomNumbers, "pass it to both"),
        (lambda x: x + jax.random.normal(jax.random.PRNGKey(1)), DrawsRandomNumbers, "jax.random"),
        (lambda x: x + np.random.rand(), DrawsRandomNumbers, "numpy.random"),
        (lambda x: lax.map(lambda row: special.zeta(row, 2.0), x), Refusal, "uses zeta"),
        (lambda x: jax.pure_callback(np.sin, x, x), Refusal, "uses pure_callback"),
        (lambda x: x[x > 0], Refusal, "must work under jax.jit"),
        (lambda x: x if x.sum() > 0 else -x, Refusal, "jax.lax.cond"),
        (lambda x: x @ x[:3], ReferenceRaised, "TypeError"),
    ],
)
def test_refusals(function, kind, words):
    found = definition(function)
    for _ in range(2):
        with pytest.raises(kind, match=words):
            found([X], ["float32"])


def test_logsumexp_gets_the_tolerance_that_it_has_in_numpy():
    def in_jax(x):
        return nn.logsumexp(x, 1)

    def in_numpy(x):
        top = np.max(np.asarray(x), 1, keepdims=True)
        return top[:, 0] + np.log(np.sum(np.exp(x - top), 1))

    x = jnp.asarray(50 + RNG.standard_normal((4, 67)), "float16")
    reports = (
        opconform.check(in_jax, f, (x,), checks=["backward"], tier="example") for f in (in_jax, in_numpy)
    )
    ours, theirs = (report.rows[0]["resolution"] for report in reports)
    assert ours == pytest.approx(theirs, 0.4)


def test_a_pallas_kernel_without_a_backward_pass_is_judged_forward():
    def body(x, out):
        out[...] = x[...] * nn.sigmoid(x[...])

    def kernel(x):
        return pallas.pallas_call(body, jax.ShapeDtypeStruct(x.shape, x.dtype), interpret=True)(x)

    report = opconform.check(kernel, nn.silu, (jnp.asarray(X, "float32"),), tier="example")
    assert [(row["check"], row["status"]) for row in report.rows] == [
        ("forward", "pass"),
        ("backward", "unsupported"),
    ]


def test_check_says_that_a_reference_must_work_under_jit():
    def masked(x):
        return jnp.sum(x[x > 0])

    with pytest.raises(ValueError, match=r"use jnp\.where"):
        opconform.check(masked, masked, (jnp.asarray(X, "float32"),))
