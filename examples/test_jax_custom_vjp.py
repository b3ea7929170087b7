"""An RMSNorm in JAX whose backward pass is written by hand, with `jax.custom_vjp`.
The wrong version forgets that the scale also depends on x."""

import jax
import jax.numpy as jnp

import opconform

EPS = 1e-6


def plain_rms_norm(x, w):
    wide = x.astype(jnp.float32)
    y = wide * jax.lax.rsqrt(jnp.mean(wide**2, -1, keepdims=True) + EPS) * w
    return y.astype(x.dtype)


def fused_rms_norm(through_the_scale):
    def forward(x, w):
        wide = x.astype(jnp.float32)
        scale = jax.lax.rsqrt(jnp.mean(wide**2, -1, keepdims=True) + EPS)
        unit = wide * scale
        return (unit * w).astype(x.dtype), (unit, scale, w)

    def backward(saved, gy):
        unit, scale, w = saved
        g = gy.astype(jnp.float32) * w
        if through_the_scale:
            g = g - unit * jnp.mean(g * unit, -1, keepdims=True)
        return (g * scale).astype(gy.dtype), jnp.sum(gy * unit, 0).astype(w.dtype)

    @jax.custom_vjp
    def rms_norm(x, w):
        return forward(x, w)[0]

    rms_norm.defvjp(forward, backward)
    return jax.jit(rms_norm)


def example():
    first, second = jax.random.split(jax.random.key(0))
    return jax.random.normal(first, (8, 64), jnp.bfloat16), jax.random.normal(second, (64,), jnp.bfloat16)


def test_the_right_kernel_conforms():
    opconform.assert_conforms(fused_rms_norm(through_the_scale=True), plain_rms_norm, example(), tier="smoke")


def test_the_wrong_kernel_fails():
    report = opconform.check(fused_rms_norm(through_the_scale=False), plain_rms_norm, example(), tier="smoke")
    print(report)
    assert not report.ok
    assert "the gradient of x is wrong" in str(report)
