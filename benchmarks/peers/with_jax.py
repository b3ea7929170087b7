"""jax.test_util.check_grads to second order, in 64-bit mode, with its default tolerances."""

from typing import Any

import jax
import numpy as np
import trials
from jax.test_util import check_grads


def derivatives(kernel: Any, trial: Any) -> None:
    given = [trials.array(packed) for packed in trial["inputs"]]
    xs, constants = ([x for x in given if (x.dtype.kind == "f") is wanted] for wanted in (True, False))

    def run(check: str, xs: Any, *rest: Any) -> Any:
        # JAX's arrays are dense, and a kernel cannot write to them.
        return kernel(check, *map(np.array, xs), *constants, *map(np.array, rest))

    def op_rule(xs: Any) -> Any:
        return op(xs), xs

    def gradient_rule(xs: Any, gy: Any) -> Any:
        return gradient(xs, gy), (xs, gy)

    def second(saved: Any, vs: Any) -> Any:
        *hxs, in_gy = run("double_backward", *saved, *vs)
        return hxs, in_gy

    op = jax.custom_vjp(lambda xs: run("forward", xs)[0])
    gradient = jax.custom_vjp(lambda xs, gy: run("backward", xs, gy))
    op.defvjp(op_rule, lambda xs, gy: (gradient(xs, gy),))
    gradient.defvjp(gradient_rule, second)
    # A custom_vjp has no forward mode.
    check_grads(lambda *xs: op(list(xs)), tuple(xs), order=2, modes=["rev"])


if __name__ == "__main__":
    jax.config.update("jax_enable_x64", True)
    trials.main({"check_grads": derivatives}, "derivatives")
