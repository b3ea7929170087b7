"""What `opconform repro` writes JAX scripts from."""

import json
import os
import re

import jax
import jax.numpy as jnp
import numpy as np
from jax_forms import backward

if OPTIONS.get("x64", True):
    jax.config.update("jax_enable_x64", True)
jax.config.update("jax_default_matmul_precision", "highest")

SHORTCUTS = (
    r"--(xla_(?:backend_optimization|llvm_disable_expensive|cpu_use_fusion|cpu_parallel_codegen)\w*)"
    r"=(true|false|\d+)"
)
shortcuts = {name: json.loads(value) for name, value in re.findall(SHORTCUTS, os.environ["XLA_FLAGS"])}
os.environ["XLA_FLAGS"] = re.sub(SHORTCUTS, "", os.environ["XLA_FLAGS"]).strip()


def is_known(name, value):
    """XLA dies on a flag that its version lacks, but only raises for such a compiler option."""
    try:
        jax.jit(lambda: 0, compiler_options={name: value})()
    except (RuntimeError, TypeError):
        return False
    return True


def jit(function):
    known = {name: value for name, value in shortcuts.items() if is_known(name, value)}
    return jax.jit(function, compiler_options=known) if known else jax.jit(function)


if OPTIONS.get("optimized"):
    jit = jax.jit

if OPTIONS.get("jit", True):

    def run(compute, data):
        return jax.block_until_ready(jit(compute)(**data))


def tensor(values, dtype):
    return jax.device_put(values.astype(jnp.dtype(dtype)))


def array(result):
    values = np.asarray(result)
    return np.asarray(values, CARRIERS.get(values.dtype.name)), values.dtype.name


def jvp(f, xs, vs):
    return jax.jvp(f, xs, vs)[1]


def forward_over_forward(f, xs, vs, ws):
    return jvp(lambda *at: jvp(f, list(at), vs), xs, ws)
