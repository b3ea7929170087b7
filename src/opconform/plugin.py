"""The pytest door. A suite's conftest.py imports the two hooks, so no other suite is changed."""

from collections.abc import Generator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from pydantic import TypeAdapter

from opconform.errors import InputError
from opconform.report.text import describe
from opconform.results import FAILURES, FORMAT, OpInfo, Results, RunInfo
from opconform.runner.items import Outcome, Runner
from opconform.runner.options import DEFAULT_CALL_TIMEOUT, HELP, Options, parse_must_detect
from opconform.runner.parallel import share_of
from opconform.runner.plan import Item, Plan, make_plan
from opconform.runner.record import Record, backend_info, check_writable, conclude, spec_source

__all__ = ["pytest_addoption", "pytest_configure", "test_conforms"]

_OUTCOME = TypeAdapter(Outcome)
_LISTS = ("backend", "spec", "op", "check", "dtype", "case")
_SHOWN = 3


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("opconform")
    flags: dict[str, dict[str, Any]] = {
        **{name: {"action": "append", "default": []} for name in _LISTS},
        "tier": {"default": "quick"},
        "seed": {"type": int, "default": 0},
        "call-timeout": {"type": float, "default": DEFAULT_CALL_TIMEOUT},
        "out": {"default": "reports"},
        "baseline": {},
        "shard": {"default": ""},
        "require-backends": {"action": "store_true"},
        "strict-known": {"action": "store_true"},
        "must-detect": {"metavar": "E"},
    }
    for name, settings in flags.items():
        group.addoption(f"--{name}", dest=f"opconform_{name}", help=HELP[name], **settings)
    parser.addini("opconform_backends", "The backends when no --backend is given.", "linelist")
    parser.addini("opconform_specs", "The specs when no --spec is given.", "paths")


def pytest_configure(config: pytest.Config) -> None:
    if not config.pluginmanager.has_plugin("opconform-suite"):
        config.pluginmanager.register(_Suite(config), "opconform-suite")


def test_conforms(request: pytest.FixtureRequest, conformance_item: Item) -> None:
    suite = request.config.pluginmanager.get_plugin("opconform-suite")
    assert isinstance(suite, _Suite)
    suite.judge(suite.runner.run(conformance_item))


def _options(config: pytest.Config) -> Options:
    def get(name: str) -> Any:
        return config.getoption(f"opconform_{name}")

    beside_ini = (config.inipath or config.rootpath / "-").parent
    listed = [
        str(beside_ini / b) if (beside_ini / b).is_file() else b for b in config.getini("opconform_backends")
    ]
    return Options(
        backends=tuple(get("backend") or listed),
        specs=tuple(map(Path, get("spec") or config.getini("opconform_specs"))),
        ops=tuple(get("op")),
        checks=tuple(get("check")),
        dtypes=tuple(get("dtype")),
        cases=tuple(get("case")),
        tier=get("tier"),
        seed=get("seed"),
        call_timeout=get("call-timeout"),
        out=Path(get("out")),
        baseline=get("baseline") and Path(get("baseline")),
        shard=get("shard"),
        require_backends=get("require-backends"),
        strict_known=get("strict-known"),
        must_detect=parse_must_detect(get("must-detect")),
    )


class _Suite:
    """Under xdist every process has one. Rows travel on test reports, and only the controller writes."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.is_controller = not hasattr(config, "workerinput")
        self.node_ids: list[str] = []
        self.closing = ""

    @cached_property
    def plan(self) -> Plan:
        try:
            plan = make_plan(_options(self.config))
            if self.is_controller and not self.config.option.collectonly:
                check_writable(plan.options.out)
        except InputError as error:
            pytest.exit("\n".join(["bad input", *(f"error: {problem}" for problem in error.problems)]), 2)
        return plan

    @cached_property
    def runner(self) -> Runner:
        return Runner(self.plan)

    @cached_property
    def record(self) -> Record:
        return Record(self.plan)

    @cached_property
    def items(self) -> dict[str, Item]:
        return {f"test_conforms[{item}]".encode("unicode_escape").decode(): item for item in self.plan.items}

    def item_of(self, node_id: str) -> Item | None:
        return self.items.get(node_id.rpartition("::")[2])

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        # Bad input ends the run before xdist starts its workers.
        self.record  # noqa: B018

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if metafunc.function is test_conforms:
            metafunc.parametrize("conformance_item", self.plan.items, ids=str)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.node_ids = [item.nodeid for item in session.items]

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self.node_ids = ids

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> Any:
        from xdist.scheduler import LoadScopeScheduling

        if config.option.dist != "load":
            return None
        scheduler, ops = LoadScopeScheduling(config, log), list(self.plan.specs)

        def scope(node_id: str) -> str:
            item = self.item_of(node_id)
            return share_of(item, ops, len(self.plan.backends), scheduler.numnodes) if item else node_id

        scheduler._split_scope = scope
        return scheduler

    def judge(self, outcome: Outcome) -> None:
        rows, options = outcome.rows, self.plan.options
        if bad := [row for row in rows if row.status in (*FAILURES, "spec_error")]:
            item = outcome.item
            context = Results(FORMAT, [], [RunInfo(seed=options.seed, settings=options.settings())])
            context.backends[item.backend] = backend_info(self.plan.backends[item.backend])
            context.ops[item.op] = OpInfo(source=spec_source(self.plan.specs[item.op]))
            shown = [describe(row, context) for row in bad[:_SHOWN]]
            pytest.fail("\n\n".join([f"{len(bad)} of {len(rows)} rows did not pass", *shown]), pytrace=False)
        if known := dict.fromkeys(row.known for row in rows if row.known):
            pytest.xfail(f"known: {', '.join(known)}")
        if not any(row.status == "pass" for row in rows):
            pytest.skip(f"{rows[0].status}: {rows[0].message}" if rows else "no selected case has this check")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        if (
            call.when == "call"
            and (own := self.item_of(item.nodeid))
            and (latest := self.runner.latest)
            and latest.item == own
        ):
            report.opconform = _OUTCOME.dump_json(latest, exclude_none=True).decode()
        return report

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # Taken off the report, which pytest keeps until the end.
        if (text := vars(report).pop("opconform", None)) and self.is_controller:
            self.record.add(_OUTCOME.validate_json(text))

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if "plan" not in vars(self):
            return
        self.runner.close()
        if not self.is_controller or self.config.option.collectonly:
            return
        if self.runner.latest:
            self.record.add(self.runner.latest)
        chosen = set(map(self.item_of, self.node_ids))
        items = [item for item in self.plan.items if item in chosen]
        if not items and not self.plan.options.shard:
            if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
                session.exitstatus, self.closing = 2, "error: nothing was checked"
            return
        partial = "only some items were selected, as by -k or --lf" if len(items) < len(self.items) else ""
        if session.shouldfail or session.shouldstop or exitstatus == pytest.ExitCode.INTERRUPTED:
            partial = "stopped by -x or --maxfail" if session.shouldfail else "interrupted"
        try:
            code, self.closing = conclude(self.plan, self.record.results(items, partial), show_failures=False)
        except InputError as error:
            code, self.closing = 2, f"error: {error}"
        session.exitstatus = max(exitstatus, code)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.closing:
            terminalreporter.section("conformance")
            terminalreporter.write_line(self.closing)
