"""Arguments and results that are nested in tuples, lists, dicts and dataclasses."""

import copy
import dataclasses
from collections.abc import Callable
from typing import Any

from opconform.api.host import Opened

# The keys that lead to a leaf.
Path = tuple[Any, ...]
Opener = Callable[[Any], Opened | None]


def leaves(tree: Any, other: Opener = lambda value: None, path: Path = ()) -> dict[Path, Any]:
    """`other` opens the containers that Python does not know."""
    if not (opened := _opened(tree) or other(tree)):
        return {path: tree}
    parts = (leaves(child, other, (*path, key)) for key, child in opened[0].items())
    return {place: leaf for part in parts for place, leaf in part.items()}


def with_leaves(tree: Any, changed: dict[Path, Any], other: Opener, path: Path = ()) -> Any:
    """A copy with some leaves replaced. A container that holds none of them stays the caller's own."""
    if path in changed:
        return changed[path]
    if not any(place[: len(path)] == path for place in changed):
        return tree
    opened = _opened(tree) or other(tree)
    assert opened
    children, rebuild = opened
    return rebuild([with_leaves(child, changed, other, (*path, key)) for key, child in children.items()])


def spell(path: Path, root: str) -> str:
    return root + "".join(f"[{key!r}]" for key in path)


def _opened(value: Any) -> Opened | None:
    if isinstance(value, tuple | list):
        return dict(enumerate(value)), getattr(value, "_make", type(value))
    if isinstance(value, dict):
        return value, lambda children: _copy_with(value, type(value).__setitem__, zip(value, children))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return fields, lambda children: _copy_with(value, object.__setattr__, zip(fields, children))
    return None


def _copy_with(container: Any, put: Callable[[Any, Any, Any], None], contents: Any) -> Any:
    found = copy.copy(container)
    for key, child in contents:
        put(found, key, child)
    return found
