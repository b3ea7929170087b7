"""A case and its id: one string that is the case's name, its filter and its link.

conv2d/stride=[2,1],bias=false/float32/w:float16/in:fortran/gy:stepped/large@w
op     params off default      dtype   mixed     layouts               regime, and its input
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from opconform.dtypes import NAMES
from opconform.errors import InputError

# Each holds the cases of the one before it.
TIERS = ("smoke", "quick", "full")

_STRING = r'"(?:[^"\\]|\\.)*"'
_WORD = r"[^\W\d]\w*"
_CONSTANTS = {"true", "false", "null", "NaN", "Infinity"}
# Numbers come before words, so that the e of 1e-05 is not taken for one.
_TOKEN = re.compile(rf"{_STRING}|\d[\w.+-]*|(?P<word>{_WORD})(?P<key>\s*=)?")
_SEGMENT = re.compile(rf'(?:{_STRING}|[^/"])+')


@dataclass(frozen=True, eq=False)
class Case:
    """`settings` holds the params that are off their default, and any input that is given literally."""

    op: str
    dtype: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    layout: str = "c"
    gy_layout: str = "c"
    regime: str = "normal"
    focus: str = ""
    mixed: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def id(self) -> str:
        segments = [
            self.op,
            ",".join(f"{name}={spell(value)}" for name, value in sorted(self.settings.items())),
            self.dtype,
            *(f"{name}:{dtype}" for name, dtype in sorted(self.mixed.items())),
            f"in:{self.layout}" if self.layout != "c" else "",
            f"gy:{self.gy_layout}" if self.gy_layout != "c" else "",
            f"{self.regime}@{self.focus}" if self.focus else self.regime if self.regime != "normal" else "",
        ]
        return "/".join(filter(None, segments))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Case) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)


def spell(value: Any) -> str:
    """Compact JSON, with plain words left unquoted."""
    if type(value) is int:
        # Most values, and several times faster than json.
        return str(value)
    if isinstance(value, str) and re.fullmatch(_WORD, value, re.ASCII) and value not in _CONSTANTS:
        return value
    if isinstance(value, list | tuple):
        return f"[{','.join(map(spell, value))}]"
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def parse(text: str) -> Case:
    """The case that an id describes. Its names are checked later, against the spec."""
    op, *segments = _SEGMENT.findall(text.strip()) or [""]
    fields: dict[str, Any] = {"mixed": {}}
    for segment in segments:
        name, colon, value = segment.partition(":")
        if "=" in segment:
            key, found = "settings", _settings(segment, text)
        elif segment in NAMES:
            key, found = "dtype", segment
        elif colon and name in ("in", "gy"):
            key, found = "layout" if name == "in" else "gy_layout", value
        elif colon:
            fields["mixed"][name] = value
            continue
        else:
            key, (found, _, fields["focus"]) = "regime", segment.partition("@")
        if key in fields:
            raise InputError(f"case '{text}': '{segment}' is a second {key}")
        fields[key] = found
    if "dtype" not in fields:
        raise InputError(f"case '{text}': an id names its op and dtype, as in 'tanh/shape=[7]/float32'")
    return Case(op, **fields)


def _settings(segment: str, text: str) -> Any:
    def quote(token: re.Match[str]) -> str:
        if token["key"]:
            return f'"{token["word"]}":'
        return f'"{token[0]}"' if token["word"] and token[0] not in _CONSTANTS else token[0]

    try:
        return json.loads("{" + _TOKEN.sub(quote, segment) + "}")
    except (ValueError, RecursionError):
        raise InputError(f"case '{text}': cannot read '{segment}' as name=value pairs") from None
