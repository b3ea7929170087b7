"""Products of matrices, solutions and factorisations."""

import operator
from typing import Any

from opconform.definition.mended import NP as np
from opconform.lowering.aten.elementwise import scaled
from opconform.lowering.graph import Array, Rule


def _plus(product: Rule) -> Rule:
    def rule(x: Array, a: Array, b: Array, beta: Any = 1, alpha: Any = 1) -> Array:
        # With beta = 0, x is not read, and may hold NaN.
        y = scaled(product(a, b), alpha)
        return y if beta == 0 else y + scaled(x, beta)

    return rule


RULES: dict[str, Rule] = {
    **dict.fromkeys(("mm", "bmm", "mv", "dot"), operator.matmul),
    **dict.fromkeys(("addmm", "addmv", "baddbmm"), _plus(operator.matmul)),
    "addbmm": _plus(lambda a, b: np.sum(a @ b, 0)),
    "addr": _plus(np.outer),
    "vdot": lambda a, b: np.conj(a) @ b,
    "trace": np.trace,
}
