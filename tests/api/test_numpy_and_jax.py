"""References in NumPy, and kernels on NumPy's and JAX's arrays."""

import itertools
import sys

import numpy as np
import pytest
from harness import command, write
from numpy import mean
from scipy.special import erf

import opconform
from opconform.api import kept

X = np.random.default_rng(0).standard_normal((5, 24)).astype(np.float32)


def rms(x):
    return np.sqrt(mean(np.asarray(x, np.float64) ** 2, axis=-1, keepdims=True) + 1e-6)


def gelu_of_norm(x):
    h = x / rms(x)
    return h * (1 + erf(h / np.sqrt(2))) / 2


def softmax(x):
    e = np.exp(x - x.max(-1, keepdims=True))
    return e / e.sum(-1, keepdims=True)


def test_a_numpy_kernel_is_judged_forward():
    def unshifted(x):
        return np.exp(x) / np.exp(x).sum(-1, keepdims=True)

    assert opconform.check(softmax, softmax, (X[::-1, ::2],), checks="forward").ok
    assert "likely cause: overflow" in str(opconform.check(unshifted, softmax, (X,), checks="forward"))
    assert not opconform.check(lambda x: softmax(x.astype(float)), softmax, (X,), checks="forward").ok
    with pytest.raises(ValueError, match="a kernel on NumPy arrays has no derivatives"):
        opconform.check(softmax, softmax, (X,))


def test_a_numpy_reference_that_cannot_be_recorded_is_refused_with_its_line():
    def assigns(x):
        y = np.zeros(x.shape)
        y[0] = x[0]
        return y

    with pytest.raises(ValueError, match=r"(?s)test_numpy_and_jax.py:\d+: .*cannot assign into an array"):
        opconform.check(assigns, assigns, (X,), checks="forward")


def test_a_pytorch_kernel_may_have_a_numpy_reference():
    torch = pytest.importorskip("torch")
    functional, args = torch.nn.functional, (torch.tensor(X, requires_grad=True),)

    def kernel(x, approximate="none"):
        return functional.gelu(functional.rms_norm(x, x.shape[-1:], eps=1e-6), approximate=approximate)

    assert opconform.check(kernel, gelu_of_norm, args, dtypes=["float32", "bfloat16"], tier="smoke").ok
    assert not opconform.check(lambda x: kernel(x, "tanh"), gelu_of_norm, args, tier="example").ok
    # NumPy's exp takes a tensor, and the two libraries' `var` differ.
    assert opconform.check(torch.exp, np.exp, args, tier="example").ok
    assert opconform.check(torch.var, lambda x: x.var(), args, tier="example").ok


def test_an_old_jax_is_refused_with_the_way_on(tmp_path):
    pytest.importorskip("jax")
    script = """
        import jax, opconform
        jax.__version_info__ = min(jax.__version_info__, (0, 9, 0))
        try:
            opconform.check(jax.numpy.tanh, jax.numpy.tanh, (jax.numpy.ones(3),))
        except ValueError as error:
            print(error)
    """
    done = command(write(tmp_path / "old.py", script), cwd=tmp_path, program=[sys.executable])
    assert "need JAX 0.10 or later" in done.stdout


def test_a_jax_kernel_is_judged_without_changing_jax_s_settings():
    jax = pytest.importorskip("jax", "0.10")
    jnp = jax.numpy

    def kernel_with(slope):
        scaled = jax.custom_vjp(lambda x, w: jnp.tanh(x) * w)
        scaled.defvjp(
            lambda x, w: (jnp.tanh(x) * w, (jnp.tanh(x), w)),
            lambda saved, gy: (slope * gy * saved[1] * (1 - saved[0] ** 2), (gy * saved[0]).sum(0)),
        )
        return jax.jit(lambda x, params: scaled(x, params["w"]))

    args, before = (jnp.asarray(X), {"w": jnp.asarray(X[0])}), dict(jax.config.values)
    for np_ in (jnp, np):

        def reference(x, params, np_=np_):
            return np_.tanh(x) * params["w"]

        assert opconform.check(kernel_with(1), reference, args, dtypes=["float64"], tier="example").ok
        report = opconform.check(kernel_with(1.01), reference, args, tier="smoke")
        assert "the gradient of x is wrong" in str(report) and "a constant factor of 1.01" in str(report)
    assert dict(jax.config.values) == before and jnp.ones(1).dtype == np.float32


@pytest.mark.parametrize(
    ("values", "shape", "sizes", "expected"),
    [
        # Classes, with one that is ignored.
        ([3, 999, -100, 500, 3, 7], (3,), {6: 3, 1000: 10}, [1, -100, -100]),
        # A permutation stays one.
        ([2, 0, 3, 1], (6,), {4: 6}, [2, 3, 0, 4, 5, 1]),
        # Lengths stay above zero, and the longest fills its axis.
        ([50, 1, 1], (3,), {3: 3, 50: 5}, [5, 1, 1]),
        # Values that no dimension bounds.
        ([70, 70, 9], (2,), {3: 2, 8: 4}, [70, 70]),
    ],
)
def test_indices_stay_valid_at_other_sizes(values, shape, sizes, expected):
    assert kept.indices(np.array(values), shape, sizes, ()).tolist() == expected


def test_offsets_fix_the_size_that_they_divide():
    def segment_sums(x, offsets):
        assert offsets[-1] == len(x)
        return np.stack([x[a:b].sum(0) for a, b in itertools.pairwise(offsets)])

    report = opconform.check(segment_sums, segment_sums, (X.T, np.array([0, 7, 24])), checks="forward")
    assert (
        report.ok and "left out" not in str(report) and any("x_dim1=67" in row["case"] for row in report.rows)
    )
