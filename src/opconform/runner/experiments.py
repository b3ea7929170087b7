"""A failed call, and ways to make it again with one thing changed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from opconform.dtypes import DTYPES, FLOATS
from opconform.errors import InputError
from opconform.ids import Case
from opconform.oracle.limits import Precision
from opconform.oracle.targets import Expected
from opconform.runner.compare import Comparison, compare
from opconform.runner.freedom import as_kernel_has_it
from opconform.runner.jobs import Job
from opconform.runner.site import Site
from opconform.worker.messages import Computed, Measure, Reply, Request, Result, Values

# Whether each call is the one that should work. A kernel that fails at random follows this order at most
# once in 256 times, and one that fails every second or third call never does.
_TURNS = True, False, False, True, False, True, True, False


@dataclass(frozen=True)
class Failure:
    site: Site
    job: Job
    expected: Expected
    request: Request
    reply: Reply
    comparison: Comparison | None

    def again(self, **changes: Any) -> Reply:
        return self.site.executor.submit(replace(self.request, measure=Measure.NOTHING, **changes))()

    def in_dtype(self, dtype: str) -> Reply | None:
        """The call in another dtype, with its results rounded to the case's. None if unsupported."""
        if replace(self.job, case=replace(self.job.case, dtype=dtype, mixed={})).lack:
            return None

        def changed(name: str) -> str:
            return dtype if name in FLOATS else name

        reply = self.again(
            dtype=dtype,
            dtypes={name: changed(own) for name, own in self.request.dtypes.items()},
            gy_dtypes=[changed(own) for own in self.request.gy_dtypes],
            buffers={name: (shape, changed(own)) for name, (shape, own) in self.request.buffers.items()},
            values=with_floats(self.request.values, DTYPES[dtype].round),
        )
        if not isinstance(reply, Computed):
            return reply
        own = [target.dtype for target in self.job.targets(self.expected).values()]
        results = [
            Result(DTYPES[name].round(result.values), name) if result and name in FLOATS else result
            for result, name in zip(reply.results, own)
        ]
        return replace(reply, results=results)

    def elsewhere(self, case: Case, seed: int) -> tuple[Expected, Comparison] | None:
        """The same check on other values. None if they give nothing to compare."""
        job, site = replace(self.job, case=case), self.site
        if job.lack:
            return None
        try:
            expected = site.oracle.expected(
                job.bound.spec, case, seed, site.options.order, job.bound.precision
            )
        except InputError:
            return None
        if job.bound.spec.model.canonical and not expected.is_outside_domain:
            expected = as_kernel_has_it(site, job, expected)
        tensors = expected.targets.get(job.quantity)
        if not tensors or (job.variant.only and job.variant.only not in tensors):
            return None
        reply = site.executor.submit(job.request(expected, seed))()
        if not isinstance(reply, Computed):
            return None
        return expected, compare(job.targets(expected), reply.results, True)

    def assuming(self, precision: Precision) -> Expected:
        return self.site.expected(self.job.bound.spec, self.job.case, precision)

    def passes(self, reply: Reply | None, expected: Expected | None = None) -> bool:
        if not isinstance(reply, Computed) or reply.changed:
            return False
        return not compare(self.job.targets(expected or self.expected), reply.results, True).symptom

    def tensor(self, reply: Reply | None) -> Any:
        """What a reply has in place of the tensor that is most wrong, or None."""
        worst = self.comparison.worst if self.comparison else None
        assert worst
        results = reply.results if isinstance(reply, Computed) else ()
        result = dict(zip(self.job.targets(self.expected), results)).get(worst.name)
        return result.values if result and result.values.shape == worst.actual.shape else None

    def is_mended_by(self, call: Callable[[], Reply | None]) -> bool:
        return only_first(lambda: self.passes(call()), lambda: self.passes(self.again()))


def only_first(first: Callable[[], bool], second: Callable[[], bool]) -> bool:
    """Whether the first works every time that it is tried, and the second never does."""
    return all(first() if is_first else not second() for is_first in _TURNS)


def with_floats(values: Values, change: Callable[[Any], Any]) -> Values:
    def changed(array: Any) -> Any:
        return change(array) if array is not None and array.dtype.kind == "f" else array

    arrays, tangents, second_tangents = (
        {name: changed(array) for name, array in group.items()}
        for group in (values.arrays, values.tangents, values.second_tangents)
    )
    return Values(arrays, [changed(gy) for gy in values.gy], tangents, second_tangents)
