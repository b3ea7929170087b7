"""What the data models share: strict keys, Python text with its place, and errors with lines."""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from opconform.checks import FORMS, Check
from opconform.dtypes import FLOATS, GROUPS, NAMES, ungrouped
from opconform.errors import InputError, suggest
from opconform.spec.document import Document, Key

T = TypeVar("T")


def _as_python(value: Any) -> Any:
    if isinstance(value, dict | list):
        raise ValueError("YAML read this as a list or mapping; put Python in quotes or under '|'")
    if isinstance(value, float):
        return f"float('{value}')"
    return repr(value) if isinstance(value, int) else value


def _as_pattern(value: str) -> str:
    try:
        re.compile(value)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return value


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _ungrouped(value: Any) -> Any:
    return ungrouped(as_list(value))


_TEXT, _LABEL, _OP = r"\S", r"^\w[\w.-]*$", r"^[a-z0-9_]+$"
Text = Annotated[str, StringConstraints(pattern=_TEXT)]
Python = Annotated[Text, BeforeValidator(_as_python, json_schema_input_type=str | float | bool)]
Pattern = Annotated[Text, AfterValidator(_as_pattern)]
Label = Annotated[str, StringConstraints(pattern=_LABEL)]
OpName = Annotated[str, StringConstraints(pattern=_OP)]
if TYPE_CHECKING:
    Dtype = str
    Float = str
    Form = str
    _Named = str
else:
    Dtype, Float, Form = Literal[*NAMES], Literal[*FLOATS], Literal[*FORMS]
    _Named = Literal[*NAMES, *GROUPS]
# One value may stand without brackets.
Texts = Annotated[list[str], BeforeValidator(as_list, json_schema_input_type=str | list[str])]
Dtypes = Annotated[list[Dtype], BeforeValidator(_ungrouped, json_schema_input_type=_Named | list[_Named])]
Forms = Annotated[list[Form], BeforeValidator(as_list, json_schema_input_type=Form | list[Form])]
Checks = Annotated[list[Check], BeforeValidator(as_list, json_schema_input_type=Check | list[Check])]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if unknown := {key: suggest(key, cls.model_fields) for key in data if key not in cls.model_fields}:
            raise PydanticCustomError("unknown_keys", "unknown keys", {"keys": unknown})
        # A key with nothing after it is one that was left out.
        return {key: value for key, value in data.items() if value is not None}


def validate(kind: TypeAdapter[T], document: Document) -> T:
    try:
        return kind.validate_python(document.data)
    except ValidationError as error:
        problems = [p for found in error.errors() for p in _problems(dict(found), document)]
        raise InputError(*dict.fromkeys(problems)) from None


_WORDING = {
    "missing": "this key is required",
    "too_short": "too few values; an empty list is not allowed",
    "model_type": "expected a mapping of keys to values",
    "dict_type": "expected a mapping of keys to values",
    "list_type": "expected a list, such as [1, 2]",
}
_PATTERNS = {
    _TEXT: "must not be blank",
    _LABEL: "may hold only letters, digits, '_', '-' and '.'",
    _OP: "may hold only a to z, digits and '_'",
}


def _problems(found: dict[str, Any], document: Document) -> list[str]:
    key = _in_file(found["loc"], document.data, keep_last=found["type"] == "missing")
    context = found.get("ctx", {})
    if found["type"] == "unknown_keys":
        return [document.problem(key + (k,), f"unknown key{hint}") for k, hint in context["keys"].items()]  # noqa: RUF005
    cause = _WORDING.get(found["type"], found["msg"].removeprefix("Value error, "))
    if wording := _PATTERNS.get(context.get("pattern")):
        cause = f"{found['input']!r} {wording}"
        if re.match(context["pattern"], lowered := found["input"].lower()):
            cause += suggest(found["input"], [lowered])
    if found["type"] in ("literal_error", "enum"):
        choices = re.findall(r"'(.*?)'", context["expected"])
        choices += [*GROUPS] * ("dtypes" in key or ("dtype" in key and "match" in key))
        cause = f"{found['input']!r} is not one of {', '.join(choices)}{suggest(found['input'], choices)}"
    return [document.problem(key, cause)]


def _in_file(location: Key, data: Any, keep_last: bool) -> Key:
    """Pydantic's location without the steps that only its unions and shorthands add."""
    key: list[str | int] = []
    for step in location:
        if (isinstance(data, dict) and step in data) or (isinstance(data, list) and step in range(len(data))):
            key.append(step)
            data = data[step]  # type: ignore[index]
        elif keep_last and step is location[-1]:
            key.append(step)
    return tuple(key)
