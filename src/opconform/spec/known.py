"""A backend's known deviations: who is wrong, where exactly, and how it shows."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from packaging.specifiers import SpecifierSet
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, model_validator

from opconform.errors import InputError
from opconform.files import shipped
from opconform.spec import document
from opconform.spec.code import Code
from opconform.spec.document import Document, Key
from opconform.spec.model import Checks, Dtypes, Label, Model, Pattern, Python, Text, Texts, as_list, validate
from opconform.spec.op import Spec

Ratio = Annotated[float, Field(gt=1, allow_inf_nan=False)]


class Match(Model):
    """The rows that a deviation may explain. Every key given must match one of its values."""

    op: Annotated[Texts, Field(min_length=1)]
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
    max_ratio: Ratio | None = None
    """For these rows, in place of the symptom's."""


class Symptoms(Model):
    """How the deviation shows. A failure that shows otherwise stays a failure."""

    crash: bool = False
    hang: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """No answer within this many seconds, which is all that a matching call is given."""
    exception: Pattern | None = None
    """Searched for in 'TypeName: message'."""
    non_finite: bool = False
    """NaN or inf in place of a number, or the reverse. Finite errors beside it still need `max_ratio`."""
    max_ratio: Ratio | None = None
    """Wrong values, up to this many tolerances."""
    shape: bool = False
    dtype: bool = False
    changed: bool = False
    accepted: bool = False

    @model_validator(mode="after")
    def _shows(self) -> "Symptoms":
        if not any(self.model_dump().values()):
            raise ValueError(f"name at least one of {', '.join(type(self).model_fields)}")
        return self


class Finding(Model):
    """The smallest input that shows it, for the page of findings."""

    input: Text
    actual: Text
    right: Text


def _specifier(text: str) -> str:
    SpecifierSet(text)
    return text


class DeviationModel(Model):
    kind: Literal["bug", "accuracy", "convention"]
    cause: Text
    """The one root cause, in words."""
    versions: Annotated[str, AfterValidator(_specifier)] = ""
    """The framework versions that have it, such as '>=2.13,<2.14'; all when left out."""
    match: Annotated[
        list[Match], BeforeValidator(as_list, json_schema_input_type=Match | list[Match]), Field(min_length=1)
    ]
    symptom: Symptoms
    example: str = ""
    """The id of a minimal case that shows it."""
    finding: Finding | None = None


@dataclass(frozen=True, eq=False)
class Deviation:
    id: str
    model: DeviationModel
    document: Document

    def place(self, index: int) -> Key:
        """Of a match, which may stand without a list."""
        key = self.id, "match", index
        return key if key in self.document.lines else key[:-1]

    def condition(self, index: int) -> Code | None:
        text = self.model.match[index].when
        return Code.at(self.document, (*self.place(index), "when"), text) if text else None

    def fits(self, spec: Spec) -> bool:
        """A user's spec may take a shipped op's name, and lack the params that a shipped entry speaks of."""
        if spec.is_shipped or not self.document.path.is_relative_to(shipped("adapters")):
            return True
        conditions = (self.condition(i) for i, match in enumerate(self.model.match) if spec.op in match.op)
        return not any(code.problems(spec.settings_scope) for code in conditions if code)

    def applies_to(self, version: str) -> bool:
        versions = self.model.versions
        return not versions or SpecifierSet(versions).contains(version or "0", prereleases=True)


KNOWN = TypeAdapter(dict[Label, DeviationModel])


def load_known(path: Path) -> list[Deviation]:
    """The file maps each deviation's id to its entry, and may be empty."""
    source = document.read(path)
    entries = validate(KNOWN, source) if source.data else {}
    found = [Deviation(name, model, source) for name, model in entries.items()]
    conditions = [d.condition(index) for d in found for index in range(len(d.model.match))]
    if problems := [problem for code in conditions if code for problem in code.problems(None)]:
        raise InputError(*problems)
    return found
