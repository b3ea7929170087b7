"""Which rows of an unfinished run may stand. Verdicts are never cached, so any change refuses them all."""

import hashlib
import platform
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from opconform import __version__
from opconform.backends.environments import Unavailable
from opconform.backends.worker import Worker
from opconform.errors import InputError
from opconform.files import PACKAGE, shipped
from opconform.runner import journal
from opconform.runner.items import Outcome
from opconform.runner.plan import Item, Plan
from opconform.runner.run_info import processor
from opconform.spec.load import spec_files
from opconform.worker import reads

_MOST_REASONS = 10
_CODE = "opconform's own code, specs and adapters"
# An item with one of these may have met what killed the run, so it is run again.
_DOUBTFUL = ("crash", "spec_error", "not_run", "unavailable")


def basis_of(plan: Plan) -> dict[str, str]:
    """Options that only gate, or say where and in how many processes, change no row."""
    options = plan.options
    lists: dict[str, Iterable[object]] = {
        "--backend": plan.backends,
        "--spec": (path.resolve() for path in options.specs),
        "--op": options.ops,
        "--exclude": options.excluded,
        "--check": options.checks,
        "--dtype": options.dtypes,
        "--case": options.cases,
    }
    folders = PACKAGE, shipped("specs"), shipped("adapters")
    own = sorted(path for top in folders for path in top.rglob("*.*") if path.suffix != ".pyc")
    return {flag: ", ".join(sorted(map(str, values))) for flag, values in lists.items()} | {
        "--tier": options.tier,
        "--seed": str(options.seed),
        "--call-timeout": f"{options.call_timeout:g}",
        "--shard": options.shard,
        "--carry-known": "given" * options.carry_known,
        "opconform": __version__,
        "Python": platform.python_version(),
        "NumPy": np.__version__,
        "the processor": processor(),
        _CODE: hashlib.sha256(repr([reads.stamp(str(path)) for path in own]).encode()).hexdigest()[:8],
    }


def stamps_of(plan: Plan) -> dict[str, str]:
    """Of the user's files that the plan was made from, and of the packages beside the harness."""
    specs = [spec for spec in plan.library.values() if not spec.is_in_catalogue]
    files = [path for spec in specs for path in (spec.document.path, *spec.helpers)]
    for layer in (x for backend in plan.backends.values() for x in backend.layers if not x.is_shipped):
        files += [
            layer.document.path,
            *(spec_files(layer.binding_folder.path) if layer.binding_folder else ()),
        ]
        files += [layer.folder / name for name in (layer.model.known, layer.model.adapter) if name]
    paths = [str(path.resolve()) for path in (*files, Path(np.__file__).parents[1])]
    return {path: reads.stamp(path) for path in paths}


def reusable(plan: Plan, basis: Mapping[str, str], stamps: Mapping[str, str]) -> dict[Item, Outcome]:
    """Nothing where no run was left unfinished."""
    out = plan.options.out
    if not (left := journal.read(out)):
        return {}
    head, outcomes = left
    kept = {
        item: outcome
        for item, outcome in outcomes.items()
        if outcome.finished and not any(row.status in _DOUBTFUL for row in outcome.rows)
    }
    files = [path for path in head.stamps | dict(stamps) if head.stamps.get(path) != stamps.get(path)]
    files += reads.changed({stamp for outcome in kept.values() for stamp in outcome.stamps})
    # Each of these would bring the next with it, and the last starts the backends.
    reasons = (
        [*_differences(head.basis, basis)]
        or [_changed(path) for path in dict.fromkeys(files)]
        or [*_other_versions(plan, kept.values())]
    )
    if reasons:
        raise InputError(
            *(f"--resume: {reason}" for reason in reasons[:_MOST_REASONS]),
            f"--resume: so the rows in {out} cannot be reused; to start again, leave out --resume",
        )
    return kept


def _differences(then: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    for name in dict.fromkeys([*then, *now]):
        if then.get(name) != now.get(name):
            yield f"{name} changed from {then.get(name) or 'none'} to {now.get(name) or 'none'}"


def _changed(path: str) -> str:
    return f"the packages in {path} have changed" if reads.is_installed(path) else f"{path} has changed"


def _other_versions(plan: Plan, outcomes: Iterable[Outcome]) -> Iterator[str]:
    for name, then in {outcome.item.backend: outcome for outcome in outcomes if outcome.versions}.items():
        try:
            with Worker(plan.backends[name], plan.options.call_timeout) as worker:
                now = worker.abilities
        except Unavailable as error:
            yield f"{name} ran, and is now unavailable: {error}"
            continue
        changes = _differences(then.versions | {"device": then.device}, now.versions | {"device": now.device})
        yield from (f"{name}: {change}" for change in changes)
