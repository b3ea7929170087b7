"""A recorded call as an example, with its op as the kernel and the op's lowering rule as the reference."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from opconform.api import derived, specs
from opconform.api.asked import EXAMPLE, Asked
from opconform.api.dimensions import Dimensions
from opconform.api.example import Example, example_of
from opconform.api.host import host_of
from opconform.api.models.recorded import FRAMEWORK, Recorded, Run
from opconform.api.returned import Returned
from opconform.api.subject import Subject
from opconform.api.trees import leaves
from opconform.api.trial import Trial
from opconform.dtypes import ACCUMULATOR, DTYPES
from opconform.ids import Case
from opconform.lowering import Lowered
from opconform.runner.options import Options
from opconform.runner.support import Bound


@dataclass(frozen=True, eq=False)
class CallSubject(Subject):
    # The dtype of each result.
    results: tuple[str, ...]

    @cached_property
    def dtypes(self) -> dict[str, str]:
        return {name: tensor.dtype for name, tensor in self.example.tensors.items()}

    @cached_property
    def returned(self) -> Returned:
        return Returned(False, {(index,): dtype for index, dtype in enumerate(self.results)})

    def evaluate(self, verifies: bool = False) -> tuple[Any, ...]:
        """Raises what keeps the call from being lowered. `verifies` compares with the framework's float64."""
        arrays = [x.astype("int64") if x.dtype.kind in "iu" else x for x in map(self.given, self.arrays)]
        return (self._lowered(verifies) if verifies else self._definition)(arrays)

    @cached_property
    def _definition(self) -> Callable[[list[Any]], tuple[Any, ...]]:
        return self._lowered(verifies=False)

    def _lowered(self, verifies: bool) -> Callable[[list[Any]], tuple[Any, ...]]:
        example, dtypes = self.example, list(self.dtypes.values())
        definition = Lowered(lambda *xs: (*example.run(example.reference, xs).values(),), FRAMEWORK, verifies)
        return lambda arrays: definition(arrays, dtypes)


def dtype_of(call: Recorded) -> str:
    """The coarsest that it has. A call on integers alone is filed under float32."""
    floats = (DTYPES[name] for name in sorted(call.dtypes) if name in DTYPES)
    return max(floats, key=lambda dtype: dtype.u, default=ACCUMULATOR).name


def case_of(call: Recorded, settings: dict[str, int]) -> Case:
    """`settings` tell the call's place in the model."""
    return Case(call.op, dtype_of(call), settings, regime=EXAMPLE)


def trial_of(run: Run, call: Recorded, options: Options, name: str) -> Trial:
    """Its one case is under `name`. Raises WrongCall for tensors that cannot be judged."""
    replay = run.replay(call)
    functions, given = (replay.kernel, replay.reference), (replay.args, replay.kwargs)
    if host_of(leaves(given).values()):
        example = replace(example_of(*functions, *given), host=replay.host)
    else:
        example = Example(*functions, FRAMEWORK, replay.host, given)
    mutates = [n for n, t in example.tensors.items() if any(t.original is x for x in replay.written)]
    subject = CallSubject(example, Dimensions({}, {}, None), {}, dtype_of(call), tuple(replay.results))
    trial = Trial(subject, Asked(options, EXAMPLE, {}, mutates, None))
    bound = Bound(
        specs.example_spec(subject), trial.executor.backend, specs.binding(example, mutates, None, [])
    )
    trial.cases[name] = bound, derived.example_case(subject)
    return trial
