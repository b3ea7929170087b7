"""The pytest door. A suite's conftest.py imports the two hooks, so no other suite is changed."""

import contextlib
import signal
import threading
import warnings
from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from opconform.errors import InputError
from opconform.pytest_options import options_of, register
from opconform.report import folder
from opconform.report.text import describe, plain
from opconform.results import FAILURES, FORMAT, OpInfo, Results, RunInfo
from opconform.runner.items import Outcome, Runner
from opconform.runner.journal import Journal, from_text, to_text
from opconform.runner.output import Output
from opconform.runner.parallel import share_of
from opconform.runner.plan import Item, Plan, make_plan
from opconform.runner.record import backend_info, spec_source

__all__ = ["pytest_addoption", "pytest_configure", "test_conforms"]

_SHOWN = 3
_NO_CONTROLLER = "opconform writes no report, since pytest found this suite late: give pytest its folder"


def pytest_addoption(parser: pytest.Parser) -> None:
    register(parser)


def pytest_configure(config: pytest.Config) -> None:
    if not config.pluginmanager.has_plugin("opconform-suite"):
        config.pluginmanager.register(_Suite(config), "opconform-suite")


def test_conforms(request: pytest.FixtureRequest, conformance_item: Item) -> None:
    suite = request.config.pluginmanager.get_plugin("opconform-suite")
    assert isinstance(suite, _Suite)
    suite.judge(suite.runner.run(conformance_item))


def _suites(config: pytest.Config) -> list[Path]:
    plugins = config.pluginmanager.get_plugins()
    return sorted(
        Path(plugin.__file__).parent
        for plugin in plugins
        if isinstance(plugin, ModuleType)
        and plugin.__file__
        and vars(plugin).get("pytest_configure") is pytest_configure
    )


@contextlib.contextmanager
def _exiting() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        pytest.exit(plain("\n".join(["bad input", *(f"error: {problem}" for problem in error.problems)])), 2)


def _interrupt_on_sigterm(config: pytest.Config) -> None:
    """A cancelled CI job keeps what was finished, as Ctrl-C does. A suite's own handler stays."""

    def restore() -> None:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)

    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        config.add_cleanup(restore)


class _Suite:
    """Under xdist every process has one. Rows travel on test reports, and the controller concludes."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.is_controller = not hasattr(config, "workerinput")
        option = config.option
        self.writes = self.is_controller and not (option.collectonly or option.setuponly or option.setupplan)
        self.out = Path(option.opconform_out)
        self.has_set_aside = self.has_begun = False
        # The items that pytest is to run.
        self.chosen: list[Item] = []
        self.closing = ""

    @cached_property
    def plan(self) -> Plan:
        baseline, own_junit = (
            self.config.getoption(name, None) for name in ("opconform_baseline", "xmlpath")
        )
        with _exiting():
            if self.writes:
                # First, so that not even bad input or an early death leaves the last run's files.
                self.has_set_aside = folder.set_aside(self.out)
                folder.remove_copy(own_junit and Path(own_junit))
            baseline = folder.baseline_at(Path(baseline), self.out) if baseline and self.writes else None
            return make_plan(options_of(self.config, _suites(self.config), baseline))

    @cached_property
    def output(self) -> Output:
        with _exiting():
            return Output(self.plan)

    @cached_property
    def runner(self) -> Runner:
        if self.writes:
            return self.output.journal.runner(self.plan)
        given = getattr(self.config, "workerinput", {"opconform_journal": ()}).get("opconform_journal")
        if given is None:
            warnings.warn(_NO_CONTROLLER, pytest.PytestWarning, stacklevel=1)
        return Journal(Path(given[0]), given[1]).runner(self.plan) if given else Runner(self.plan)

    @cached_property
    def items(self) -> dict[str, Item]:
        return {f"test_conforms[{item}]".encode("unicode_escape").decode(): item for item in self.plan.items}

    def item_of(self, node_id: str) -> Item | None:
        return self.items.get(node_id.rpartition("::")[2])

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        # Bad input ends the run before xdist starts its workers.
        self.output if self.writes else self.plan  # noqa: B018

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        # A worker on another machine shares no disk, so its rows are written when their item ends.
        shares = self.writes and node.gateway.spec.popen
        journal = (str(self.out.absolute()), self.output.journal.run) if shares else ()
        node.workerinput["opconform_journal"] = journal

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if metafunc.function is test_conforms:
            metafunc.parametrize("conformance_item", self.plan.items, ids=str)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.begin([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self.begin(ids)

    def begin(self, node_ids: list[str]) -> None:
        if not self.writes or self.has_begun or "plan" not in vars(self):
            return
        collected = set(map(self.item_of, node_ids))
        self.chosen = [item for item in self.plan.items if item in collected]
        if self.chosen or self.plan.options.shard:
            with _exiting():
                self.output.begin(self.chosen)
            self.has_begun = True
            _interrupt_on_sigterm(self.config)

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
        if bad := [row for row in rows if row.status in (*FAILURES, "spec_error") or row.too_large]:
            item = outcome.item
            context = Results(FORMAT, [], [RunInfo(seed=options.seed, settings=options.settings())])
            context.backends[item.backend] = backend_info(self.plan.backends[item.backend])
            context.ops[item.op] = OpInfo(source=spec_source(self.plan.specs[item.op]))
            shown = [describe(row, context) for row in bad[:_SHOWN]]
            pytest.fail("\n\n".join([f"{len(bad)} of {len(rows)} rows did not pass", *shown]), pytrace=False)
        if known := dict.fromkeys(row.known for row in rows if row.known):
            pytest.xfail(f"known: {', '.join(known)}")
        if not any(row.status == "pass" for row in rows):
            reason = f"{rows[0].status}: {rows[0].message}" if rows else "no selected case has this check"
            pytest.skip(plain(reason))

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
            report.opconform = to_text(latest)
        return report

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # Taken off the report, which pytest keeps until the end.
        if (text := vars(report).pop("opconform", None)) and self.writes:
            with _exiting():
                self.output.add(from_text(text))
        # A mark that skips an item deselects it.
        if report.when == "setup" and report.skipped and self.has_begun:
            self.chosen = [item for item in self.chosen if item != self.item_of(report.nodeid)]

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        runner = vars(self).get("runner")
        if runner:
            runner.close()
        if not self.has_begun:
            if self.writes and "plan" in vars(self) and exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
                session.exitstatus, self.closing = 2, "error: nothing was checked"
            # The suite's other tests ran, and none of ours.
            elif self.has_set_aside and exitstatus <= pytest.ExitCode.TESTS_FAILED and session.testscollected:
                folder.put_back(self.out)
            return
        items = self.chosen
        partial = "only some items were selected, as by -k or --lf" if len(items) < len(self.items) else ""
        if session.shouldfail or session.shouldstop or exitstatus == pytest.ExitCode.INTERRUPTED:
            partial = "stopped by -x or --maxfail" if session.shouldfail else "interrupted"
        try:
            if runner and runner.latest and not runner.latest.finished:
                self.output.add(runner.latest)
            code, self.closing = self.output.conclude(items, partial)
        except InputError as error:
            code, self.closing = 2, plain(f"error: {error}")
        session.exitstatus = max(exitstatus, code)
        if self.output.unfinished(items) and not session.testsfailed:
            session.exitstatus = session.exitstatus or 2
            # Otherwise pytest's own --junitxml would hold nothing but passes.
            cut = pytest.CollectReport("opconform", "failed", "the run did not finish", [])
            self.config.hook.pytest_collectreport(report=cut)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.closing:
            terminalreporter.section("conformance")
            terminalreporter.write_line(self.closing)
