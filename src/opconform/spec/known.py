"""A backend's known deviations: who is wrong, where exactly, and how it shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from packaging.specifiers import SpecifierSet
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, model_validator

from opconform.dtypes import NAMES
from opconform.errors import InputError
from opconform.files import shipped
from opconform.spec import document
from opconform.spec.code import Code
from opconform.spec.document import Document, Key
from opconform.spec.model import (
    Checks,
    Dtype,
    Dtypes,
    Label,
    Model,
    Pattern,
    Python,
    Text,
    Texts,
    as_list,
    validate,
)
from opconform.spec.op import Spec


def _for_each_dtype(value: Any) -> Any:
    return value if isinstance(value, dict) else dict.fromkeys(NAMES, value)


def _fraction(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number such as 0.02, or 2%")
    # As text, since 0.7 / 100 is a little less than 0.007.
    return f"{value[:-1]}e-2" if isinstance(value, str) and value.endswith("%") else value


Ratio = Annotated[float, Field(gt=1, allow_inf_nan=False)]
_PERCENTAGE = BeforeValidator(_fraction, json_schema_input_type=float | str)
Error = Annotated[float, Field(gt=0, allow_inf_nan=False), _PERCENTAGE]
Share = Annotated[float, Field(gt=0, le=1), _PERCENTAGE]
# One number stands for every dtype.
_BY_DTYPE = BeforeValidator(_for_each_dtype, json_schema_input_type=float | str | dict[Dtype, float | str])


class Bounds(Model):
    """What pins wrong values down. An alternative of the match may give any of these, for its own rows."""

    non_finite: bool = False
    """NaN or inf in place of a number, or the reverse. Finite errors beside it need a bound of their own."""
    max_ratio: Annotated[dict[Dtype, Ratio], _BY_DTYPE] = Field(default_factory=dict)
    """Wrong values, up to this many tolerances."""
    max_error: Annotated[dict[Dtype, Error], _BY_DTYPE] = Field(default_factory=dict)
    """Wrong values, off by up to this share of their tensor's largest right value."""
    max_share: Annotated[dict[Dtype, Share], _BY_DTYPE] = Field(default_factory=dict)
    """At most this share of a tensor's elements is wrong."""
    tensor: Texts = Field(default_factory=list)
    """The tensors that may be wrong, such as `y`, or an input's name for its gradient."""
    where: Python | None = None
    """The elements that may be wrong. It sees params, inputs, `expected`, `actual`, `position`, `limits`."""


class Match(Bounds):
    """The rows that a deviation may explain. Every key given must match one of its values."""

    op: Annotated[Texts, Field(min_length=1)]
    """Names, or patterns such as 'conv*'."""
    check: Checks = Field(default_factory=list)
    dtype: Dtypes = Field(default_factory=list)
    regime: Texts = Field(default_factory=list)
    layout: Texts = Field(default_factory=list)
    gy_layout: Texts = Field(default_factory=list)
    variant: Texts = Field(default_factory=list)
    """Parts of the row's variant, of which one must be there."""
    not_variant: Texts = Field(default_factory=list)
    when: Python | None = None
    """An expression over params."""

    def names(self, op: str) -> bool:
        return any(fnmatchcase(op, pattern) for pattern in self.op)


class Symptoms(Bounds):
    """How the deviation shows. A failure that shows otherwise stays a failure."""

    crash: bool = False
    hang: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """No answer within this many seconds, which is all that a matching call is given."""
    exception: Pattern | None = None
    """Searched for in 'TypeName: message'."""
    shape: bool = False
    dtype: bool = False
    changed: bool = False
    accepted: bool = False

    @property
    def ways(self) -> set[str]:
        return {key for key in _WAYS if getattr(self, key)}

    @model_validator(mode="after")
    def _shows(self) -> "Symptoms":
        if not self.ways:
            raise ValueError(f"name at least one of {', '.join(_WAYS)}")
        return self


# The other keys only narrow these.
_WAYS = [key for key in Symptoms.model_fields if key not in ("max_share", "tensor", "where")]


class Finding(Model):
    """The smallest input that shows it, for the page of findings."""

    input: Text
    actual: Text
    right: Text


def _specifier(text: str) -> str:
    SpecifierSet(text)
    return text


class DeviationModel(Model):
    kind: Literal["bug", "accuracy", "convention", "unsupported"]
    """The rows that an entry of kind `unsupported` explains get that status."""
    cause: Text
    """The one root cause, in words."""
    versions: Annotated[str, AfterValidator(_specifier)] = ""
    """The framework versions that have it, such as '>=2.13,<2.14'; all when left out."""
    options: dict[str, Texts] = Field(default_factory=dict)
    """For each of these options, the values under which a backend has the fault."""
    match: Annotated[
        list[Match], BeforeValidator(as_list, json_schema_input_type=Match | list[Match]), Field(min_length=1)
    ]
    symptom: Symptoms
    example: str = ""
    """The id of a minimal case that shows it."""
    finding: Finding | None = None

    @model_validator(mode="after")
    def _refuses(self) -> "DeviationModel":
        bounded = any(match.model_fields_set & Bounds.model_fields.keys() for match in self.match)
        if self.kind == "unsupported" and (bounded or self.symptom.ways != {"exception"}):
            raise ValueError("the only symptom of kind 'unsupported' is 'exception'")
        return self


@dataclass(frozen=True, eq=False)
class Deviation:
    id: str
    model: DeviationModel
    document: Document
    # The package that `versions` speaks of, if it is not the first that the backend reports.
    package: str = ""

    def place(self, index: int) -> Key:
        """Of a match, which may stand without a list."""
        key = self.id, "match", index
        return key if key in self.document.lines else key[:-1]

    def condition(self, index: int) -> Code | None:
        text = self.model.match[index].when
        return Code.at(self.document, (*self.place(index), "when"), text) if text else None

    @cached_property
    def alternatives(self) -> list["Alternative"]:
        return [Alternative(self, index) for index in range(len(self.model.match))]

    @cached_property
    def is_shipped(self) -> bool:
        return self.document.path.is_relative_to(shipped("adapters"))

    def fits(self, spec: Spec) -> bool:
        """A user's spec may take a shipped op's name, and lack the params that a shipped entry speaks of."""
        if spec.is_shipped or not self.is_shipped:
            return True
        return not any(a.code_problems(spec) for a in self.alternatives if a.match.names(spec.op))

    def holds_under(self, options: Mapping[str, Any]) -> bool:
        return all(options.get(name) in values for name, values in self.model.options.items())

    def installed(self, versions: Mapping[str, str]) -> tuple[str, str]:
        """The package that it speaks of, and its version, of those that a backend reports."""
        package = self.package if self.package in versions else next(iter(versions), "")
        return package, versions.get(package) or "0"

    def applies_to(self, versions: Mapping[str, str]) -> bool:
        wanted = self.model.versions
        return not wanted or SpecifierSet(wanted).contains(self.installed(versions)[1], prereleases=True)


@dataclass(frozen=True, eq=False)
class Alternative:
    """One alternative of an entry's match, with the symptom as it holds for those rows."""

    deviation: Deviation
    index: int

    @property
    def match(self) -> Match:
        return self.deviation.model.match[self.index]

    @cached_property
    def symptoms(self) -> Symptoms:
        own = self.match.model_fields_set & Bounds.model_fields.keys()
        return self.deviation.model.symptom.model_copy(update={key: getattr(self.match, key) for key in own})

    @cached_property
    def condition(self) -> Code | None:
        return self.deviation.condition(self.index)

    @cached_property
    def region(self) -> Code | None:
        text = self.symptoms.where
        return Code.at(self.deviation.document, self.place("where"), text) if text else None

    def place(self, key: str) -> Key:
        """Of the bound that holds here."""
        is_own = key in self.match.model_fields_set
        return (*self.deviation.place(self.index), key) if is_own else (self.deviation.id, "symptom", key)

    def code_problems(self, spec: Spec | None) -> list[str]:
        """Without a spec, only those of syntax."""
        params = spec.settings_scope if spec else None
        elements = [*spec.settings_scope, *spec.model.inputs, *ELEMENT_NAMES] if spec else None
        scopes = (self.condition, params), (self.region, elements)
        return [problem for code, scope in scopes if code for problem in code.problems(scope)]


# What `where` sees beside the params and the inputs.
ELEMENT_NAMES = "expected", "actual", "position", "limits"
KNOWN = TypeAdapter(dict[Label, DeviationModel])


def load_known(path: Path, package: str = "") -> list[Deviation]:
    """The file maps each deviation's id to its entry, and may be empty."""
    source = document.read(path)
    entries = validate(KNOWN, source) if source.data else {}
    found = [Deviation(name, model, source, package) for name, model in entries.items()]
    if problems := [problem for d in found for a in d.alternatives for problem in a.code_problems(None)]:
        raise InputError(*dict.fromkeys(problems))
    return found
