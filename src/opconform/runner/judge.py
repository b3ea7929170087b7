"""The one way from cases to rows, which every door and tool takes, so that they cannot disagree."""

from collections.abc import Iterator, Sequence

from opconform.checks import Check
from opconform.ids import Case
from opconform.results import FAILURES, VERDICTS
from opconform.runner import deviations
from opconform.runner.explain import settle
from opconform.runner.identities import check_identities
from opconform.runner.invalid import check_invalid
from opconform.runner.lapsed import tell_of_other_versions
from opconform.runner.site import Site
from opconform.runner.support import Bound
from opconform.runner.values import check_values
from opconform.runner.verdicts import Verdict

_CHECKERS = {Check.IDENTITY: check_identities, Check.INVALID: check_invalid}


def judge(site: Site, bounds: Sequence[Bound], check: Check, cases: Sequence[Case]) -> Iterator[Verdict]:
    """One check of one op's cases, through each of `bounds`.

    Raises Unavailable if the backend cannot start, and InputError for a fault in the spec as a whole.
    """
    known, recorded = site.known(bounds[0].spec), deviations.of_backend(site.executor.backend, bounds[0].spec)
    for verdict in _CHECKERS.get(check, check_values)(site, bounds, check, cases):
        if verdict.row.status in VERDICTS:
            verdict.alternatives = list(deviations.covering(known, verdict.job))
            settle(verdict)
            if verdict.row.status in ("known", *FAILURES):
                tell_of_other_versions(verdict, recorded, site.executor.abilities.versions)
        yield verdict
