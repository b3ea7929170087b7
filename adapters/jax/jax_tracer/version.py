"""Refuses, as it is imported, a JAX whose primitives the rules were not written for."""

import jax

from opconform.lowering.refusals import Refusal

if jax.__version_info__ < (0, 10):
    raise Refusal(
        "checking from Python, and a reference in JAX, need JAX 0.10 or later, and this is "
        f"{jax.__version__}; with an older one, use a spec with a NumPy reference and the backend `jax`"
    )
