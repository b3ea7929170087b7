"""The results file: what a run found, as data. Nothing in it is ever executed."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import TypeAdapter, ValidationError

from opconform.checks import Check, Rule, Symptom
from opconform.errors import InputError

FORMAT = 1

# Worst first.
Status = Literal[
    "spec_error", "crash", "fail", "known", "pass", "inconclusive", "unsupported", "not_run", "unavailable"
]

STATUSES: tuple[Status, ...] = get_args(Status)
FAILURES = ("crash", "fail")
VERDICTS = ("crash", "fail", "known", "pass")

# JSON has no inf or NaN, so those are the strings "inf", "-inf" and "nan". An integer past 2⁵³ is text too.
Number = float | str


@dataclass(slots=True)
class Element:
    index: list[int]
    expected: Number
    actual: Number
    tolerance: Number


@dataclass(slots=True)
class Detail:
    """Where a tensor is wrong."""

    tensor: str
    shape: list[int]
    wrong: int
    worst: list[Element]
    # Rows of the tensor seen as (everything else, last axis), pooled by maximum to at most 24 x 48.
    # A character a cell: "." unjudged, "0" within tolerance, "1" to "9" over by up to 10^k, "!" non-finite.
    heat: list[str]


@dataclass(slots=True)
class Defect:
    """One way in which one tensor of a row is wrong."""

    symptom: Symptom
    # Empty where no one tensor is at fault.
    tensor: str = ""
    # How many elements are wrong in this way, of how many. Under a rule over the whole tensor, all are.
    wrong: int | None = None
    judged: int | None = None
    # For finite errors: the largest in tolerances, and the largest over the tensor's largest right value.
    ratio: float | None = None
    error: float | None = None

    @property
    def share(self) -> float | None:
        return self.wrong / self.judged if self.wrong and self.judged else None


@dataclass(slots=True)
class Row:
    """One verdict. `case` and `dtype` are empty where the row stands for a whole op that did not run."""

    op: str
    backend: str
    check: Check
    variant: str
    case: str
    dtype: str
    status: Status
    ratio: float | None = None
    judged: int | None = None
    elements: int | None = None
    # None where the case has no strided array for this check; False where the framework copied it.
    layout_reached: bool | None = None
    composed: bool | None = None
    symptom: Symptom | None = None
    message: str | None = None
    cause: str | None = None
    known: str | None = None
    host: str | None = None
    # In a merged file, which of `runs` made the row.
    run: int | None = None
    detail: Detail | None = None
    # The smallest e for which the right result times 1 + e fails, for the least sharp tensor.
    resolution: float | None = None
    rule: Rule | None = None
    # The outputs or gradients that are wrong, the worst first; or the arguments that the call changed.
    tensors: list[str] | None = None
    # Of the exception in `message`.
    traceback: str | None = None
    # All that is wrong with a call's results, where `symptom` names only the first.
    defects: list[Defect] | None = None
    # For a model's call: its module's path, its file and line, and the op with its arguments.
    module: str | None = None
    source: str | None = None
    call: str | None = None
    # What the case has that the backend's or the binding's `leave_out` names.
    left_out: str | None = None
    # It is `not_run` since it would not fit the machine's memory.
    too_large: bool | None = None
    # The known deviation that explains the failure, if it was recorded for other versions than this one.
    known_for_other_version: str | None = None
    # A model's call that a derivative made. Its tensors are its own results, and no gradients.
    inner: bool | None = None

    @property
    def key(self) -> tuple[str, str, str, str, str]:
        return self.op, self.backend, self.check, self.variant, self.case


@dataclass(slots=True)
class Role:
    """What one run asked of a backend, and whether it started."""

    # A "named" backend must check something, and a "required" one must start.
    need: Literal["named", "required", "optional"] = "optional"
    # The reason and the remedy.
    unavailable: str = ""
    # It is installed and did not start, which is an error whatever the need.
    broken: bool = False


@dataclass(slots=True)
class RunInfo:
    host: str = ""
    started: str = ""
    seconds: float = 0.0
    tier: str = "quick"
    seed: int = 0
    # Why the run holds less than its options select: an interrupt, -k, -x, --lf. Empty when it is whole.
    partial: str = ""
    processor: str = ""
    platform: str = ""
    versions: dict[str, str] = field(default_factory=dict)
    # The options that were given, of those that select or gate.
    settings: dict[str, Any] = field(default_factory=dict)
    # All that it was to run, even those of which its shard has no item.
    backends: dict[str, Role] = field(default_factory=dict)
    # How many items --resume took from an earlier, unfinished run.
    reused: int = 0
    # On its files and options, such as a name that matches nothing in this run.
    notices: list[str] = field(default_factory=list)
    # The Python function that made it, `check` or `check_model`. Empty for a run of specs.
    function: str = ""
    # Of such a run: the example's arguments that are no tensors, and what was asked for and not judged.
    arguments: dict[str, str] = field(default_factory=dict)
    unjudged: list[str] = field(default_factory=list)


@dataclass(slots=True)
class BackendInfo:
    # What --backend takes: a shipped name or a path.
    source: str = ""
    # The framework's own comes first.
    versions: dict[str, str] = field(default_factory=dict)
    device: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    known_file: str = ""
    # Spent on its items, and the part of that inside the framework.
    seconds: float = 0.0
    framework_seconds: float = 0.0
    # The reason and the remedy.
    unavailable: str = ""


@dataclass(slots=True)
class BindingInfo:
    backend: str
    variant: str
    code: str
    composed: bool = False
    # The params that it is held to the default of, since it does not name them.
    unnamed: list[str] = field(default_factory=list)


@dataclass(slots=True)
class OpInfo:
    family: str = ""
    summary: str = ""
    # What --spec takes; empty for a shipped spec.
    source: str = ""
    reference: str = ""
    # The default comes first.
    params: dict[str, list[Any]] = field(default_factory=dict)
    bindings: list[BindingInfo] = field(default_factory=list)
    # By list, such as "onnx": the op's names there.
    names: dict[str, list[str]] = field(default_factory=dict)


@dataclass(slots=True)
class DeviationInfo:
    """A known deviation, with how many rows it matched, and how many of those passed or it explained."""

    backend: str
    id: str
    kind: str
    cause: str
    versions: str = ""
    example: str = ""
    matched: int = 0
    passing: int = 0
    explained: int = 0
    # The rows in which it would also explain a gross fault.
    too_wide: int = 0
    # The run's options left out rows that it may explain.
    narrowed: bool = False


# By input.
Shapes = dict[str, list[int]]


@dataclass(slots=True)
class Results:
    format: int
    results: list[Row]
    # One entry a run; a merged file has several.
    runs: list[RunInfo] = field(default_factory=list)
    backends: dict[str, BackendInfo] = field(default_factory=dict)
    ops: dict[str, OpInfo] = field(default_factory=dict)
    deviations: list[DeviationInfo] = field(default_factory=list)
    # By case id.
    shapes: dict[str, Shapes] = field(default_factory=dict)
    # The file that it was read from. It is not written.
    path: str = field(default="", compare=False)


def add_shapes(to: dict[str, Shapes], more: dict[str, Shapes]) -> None:
    """A row without a call may know only some of its case's inputs, so the fuller entry stays."""
    for case, shapes in more.items():
        if shapes and len(shapes) >= len(to.get(case, ())):
            to[case] = shapes


_RESULTS = TypeAdapter(Results)
_ROW = TypeAdapter(Row)
_compact = json.JSONEncoder(separators=(",", ":")).encode


def dumps(results: Results) -> bytes:
    """One row or case a line, so that the file can be searched and compared with line tools."""
    # Through json, which escapes the lone surrogates that an exception's text may hold.
    head = json.dumps(
        _RESULTS.dump_python(results, mode="json", exclude={"results", "shapes", "path"}), indent=1
    )
    rows = (_ROW.dump_python(row, exclude_none=True) | {"ratio": row.ratio} for row in results.results)
    shapes = ",\n".join(f"{_compact(case)}:{_compact(found)}" for case, found in results.shapes.items())
    lines = ",\n".join(map(_compact, rows))
    tail = f',\n "shapes": {{\n{shapes}\n}},\n "results": [\n{lines}\n]}}\n'
    return (head.removesuffix("\n}") + tail).encode()


def load(path: Path) -> Results:
    try:
        raw = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a whole results file; is it truncated? ({error})") from None
    if not isinstance(raw, dict) or not isinstance(raw.get("format"), int):
        raise InputError(f"{path}: not a results file: it has no 'format'")
    if raw["format"] > FORMAT:
        raise InputError(
            f"{path}: format {raw['format']} is newer than {FORMAT}; upgrade opconform to read it"
        )
    try:
        return _RESULTS.validate_python(raw | {"path": str(path)})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
