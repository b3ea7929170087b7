"""The one path from cases to rows, under other executors and selections."""

import pytest
from harness import RIGHT, arrays_backend, rows_of, write

from opconform.cases.naming import resolve
from opconform.checks import Check
from opconform.oracle.cache import Oracle
from opconform.runner.judge import judge
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.runner.site import Site
from opconform.runner.support import bounds_of
from opconform.worker import serve
from opconform.worker.arrays import ArraysAdapter


class InProcess:
    def __init__(self, backend):
        self.backend, self.adapter = backend, ArraysAdapter({})
        self.abilities = serve.abilities_of(self.adapter)

    def submit(self, request, patience=None):
        reply = serve.answer(self.adapter, {"np": self.adapter.xp}, request)
        return lambda: reply


def test_an_executor_in_this_process_gives_a_workers_rows(tmp_path, wave):
    file = arrays_backend(tmp_path, {"wave": RIGHT | {"jvp": "tangents['x'] * rate * np.cos(x)"}})
    plan = make_plan(Options((str(file),), (wave,), tier="smoke"))
    spec, backend = plan.specs["wave"], plan.backends["mine"]
    site = Site(InProcess(backend), Oracle(None), plan.options, plan.spec_of)
    verdicts = (
        v for item in plan.items for v in judge(site, bounds_of(spec, backend), item.check, plan.cases(spec))
    )
    rows = [verdict.row for verdict in verdicts]
    assert rows == rows_of(file, wave, tier="smoke")
    assert {row.check for row in rows if row.status == "fail"} == {Check.JVP}


@pytest.mark.parametrize(
    ("checks", "computed"),
    [
        (("forward", "invalid"), {"forward"}),
        (("backward",), {"forward", "backward"}),
        (("jvp",), {"forward", "backward", "double_backward", "jvp"}),
    ],
)
def test_the_oracle_takes_only_the_derivatives_that_are_checked(wave, checks, computed):
    plan = make_plan(Options(("numpy",), (wave,), checks=checks))
    spec = plan.specs["wave"]
    site = Site(None, Oracle(None), plan.options, plan.spec_of)
    assert site.expected(spec, resolve(spec, "wave/float32/large")).targets.keys() == computed


@pytest.mark.parametrize("check", ["backward", "double_backward"])
def test_a_wrong_derivative_in_the_reference_blames_no_backend_at_any_order(tmp_path, check):
    write(tmp_path / "h.py", "from autograd.tracer import getval")
    text = "{op: sq, helpers: h.py, inputs: {x: {shape: [5]}}, reference: x * h.getval(x)}"
    binding = {"forward": "x * x", "backward": "dict(x=2 * x * gy)", "double_backward": "dict()"}
    backend, spec = arrays_backend(tmp_path, {"sq": binding}), write(tmp_path / "sq.yaml", text)
    [row] = rows_of(backend, spec, cases=("sq/float32",), checks=(check,))
    assert row.status == "spec_error" and "central differences" in row.message
