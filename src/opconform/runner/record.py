"""Gathers outcomes into results, and ends the run."""

import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from opconform import report
from opconform.errors import InputError
from opconform.report import gate
from opconform.report.terminal import printable, summary
from opconform.results import FORMAT, BackendInfo, BindingInfo, OpInfo, Results, Role, Shapes, add_shapes
from opconform.runner import deviations
from opconform.runner.items import Outcome
from opconform.runner.plan import Item, Plan
from opconform.runner.run_info import run_info
from opconform.runner.support import Bound
from opconform.spec.backend import Backend
from opconform.spec.lookup import names_of
from opconform.spec.op import Spec


@dataclass
class Record:
    plan: Plan
    outcomes: dict[Item, Outcome] = field(default_factory=dict)
    started: float = field(default_factory=time.time)

    def add(self, outcome: Outcome) -> None:
        self.outcomes[outcome.item] = outcome

    def results(self, items: list[Item], partial: str = "") -> Results:
        """In the order of `items`, however the work was shared. Those that did not finish are `not_run`."""
        plan, rows, shapes = self.plan, [], dict[str, Shapes]()
        for item in items:
            outcome = self.outcomes.get(item, Outcome(item))
            rows += outcome.rows
            add_shapes(shapes, outcome.shapes)
            if not outcome.finished:
                partial = partial or "cut short"
                rows.append(item.row("not_run", partial))
        run = replace(
            run_info(plan.options, self.started),
            partial=partial,
            backends={name: self._role(backend) for name, backend in plan.backends.items()},
            notices=plan.notices,
        )
        selected = {item.op for item in items}
        ops = {op: _op_info(spec, plan) for op, spec in plan.specs.items() if op in selected}
        found = Results(FORMAT, rows, [run], ops=ops, shapes=shapes)
        for name in dict.fromkeys(item.backend for item in items):
            self._add_backend(found, plan.backends[name])
        return found

    def _role(self, backend: Backend) -> Role:
        options, role = self.plan.options, Role()
        if options.backends:
            role.need = "named"
        elif options.require_backends and not backend.get("needs_gpu"):
            role.need = "required"
        for item, outcome in self.outcomes.items():
            if item.backend == backend.name and outcome.unavailable:
                role.unavailable, role.broken = outcome.unavailable, role.broken or outcome.broken
        return role

    def _add_backend(self, found: Results, backend: Backend) -> None:
        outcomes = [outcome for item, outcome in self.outcomes.items() if item.backend == backend.name]
        started = next((outcome for outcome in outcomes if outcome.versions), None)
        info = found.backends[backend.name] = backend_info(backend)
        info.unavailable = next((outcome.unavailable for outcome in outcomes if outcome.unavailable), "")
        if started is None:
            return
        info.versions, info.device = started.versions, started.device
        info.seconds = round(sum(outcome.seconds for outcome in outcomes), 2)
        info.framework_seconds = round(sum(outcome.framework_seconds for outcome in outcomes), 2)
        for deviation in backend.deviations:
            tallies = [
                outcome.tallies[deviation.id] for outcome in outcomes if deviation.id in outcome.tallies
            ]
            counts: dict[str, Any] = {
                key: sum(getattr(t, key) for t in tallies)
                for key in ("matched", "passing", "explained", "too_wide")
            }
            applies = self.plan.options.carry_known or deviation.applies_to(info.versions)
            if applies and any(deviations.speaks_of(deviation, self.plan.specs[op]) for op in found.ops):
                counts["narrowed"] = self.plan.narrows(deviation)
                found.deviations.append(replace(deviations.describe(deviation, backend.name), **counts))


def backend_info(backend: Backend) -> BackendInfo:
    settings = {"dtypes": backend.dtypes, "options": backend.merged("options"), "env": backend.merged("env")}
    known_file = backend.known_file
    return BackendInfo(
        backend.source, settings={k: v for k, v in settings.items() if v}, known_file=str(known_file or "")
    )


def spec_source(spec: Spec) -> str:
    return "" if spec.is_shipped else str(spec.document.path)


def _op_info(spec: Spec, plan: Plan) -> OpInfo:
    bindings = []
    for backend in plan.backends.values():
        for binding in backend.bindings(spec):
            texts = {check: code.text.strip() for check, code in binding.codes.items()}
            code = (
                "\n".join(f"# {check}\n{text}" for check, text in texts.items())
                if len(texts) > 1
                else texts["forward"]
            )
            bound, is_composed = Bound(spec, backend, binding), binding.model.composed == "True"
            unnamed = [name for name in spec.defaults if bound.unnamed({name: None})]
            bindings.append(BindingInfo(backend.name, binding.variant, code, is_composed, unnamed))
    lets = [f"{name} = {code.text.strip()}" for name, code in spec.lets.items()]
    params = {name: spec.values(name) for name in spec.defaults}
    return OpInfo(
        spec.family,
        spec.model.summary,
        spec_source(spec),
        "\n".join([*lets, *([f"# {spec.framework}"] if spec.framework else []), spec.reference.text.strip()]),
        params,
        bindings,
        names_of(spec),
    )


def check_writable(out: Path) -> None:
    """Before a long run, and not after it."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise InputError(f"--out {out}: cannot write there: {error.strerror}") from None


def conclude(plan: Plan, found: Results) -> tuple[int, str]:
    """Writes the files; gives the exit code and the text that ends the run."""
    report.write(found, plan.options.out, plan.baseline)
    code, reasons = gate.decide(found, may_be_part=True)
    lines = [
        summary(found, plan.baseline).rstrip(),
        "",
        f"Report: {plan.options.out / 'index.html'}",
    ]
    return code, "\n".join(lines + [printable(f"error: {reason}") for reason in reasons])
