"""What `opconform repro` writes JAX scripts from."""

import os
import re

import jax
import jax.numpy as jnp
import numpy as np

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_default_matmul_precision", "highest")

if OPTIONS.get("optimized"):
    os.environ["XLA_FLAGS"] = re.sub(
        r"--xla_(backend_optimization_level|llvm_disable|cpu_use_fusion|cpu_parallel_codegen)\S*",
        "",
        os.environ["XLA_FLAGS"],
    ).strip()

if OPTIONS.get("jit", True):

    def run(compute, data):
        return jax.block_until_ready(jax.jit(compute)(**data))


def tensor(values, dtype):
    return jax.device_put(values.astype(jnp.dtype(dtype)))


def array(result):
    values = np.asarray(result)
    return np.asarray(values, CARRIERS.get(values.dtype.name)), values.dtype.name


def backward(f, xs, gys):
    return list(jax.vjp(f, *xs)[1](tuple(gys)))


def double_backward(f, xs, gys, vs):
    in_xs, in_gys = jax.vjp(lambda xs, gys: backward(f, xs, gys), xs, gys)[1](vs)
    return in_xs + in_gys


def jvp(f, xs, vs):
    return jax.jvp(f, xs, vs)[1]


def forward_over_forward(f, xs, vs, ws):
    return jvp(lambda *at: jvp(f, list(at), vs), xs, ws)
