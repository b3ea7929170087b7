"""The example call: its tensors by name, and the same call on other tensors."""

import contextlib
import inspect
import keyword
import re
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from opconform.api import trees
from opconform.api.errors import WrongCall
from opconform.api.host import Held, Host, host_of
from opconform.cases.data import MAX_AXES, MAX_ELEMENTS
from opconform.dtypes import DTYPES, has_derivatives, is_complex, parts_of
from opconform.errors import suggest

_INTEGERS = re.compile(r"u?int(8|16|32|64)|bool")
# The names that the example's spec uses for something else.
_RESERVED = re.compile(r"gy|np|ref|subject|.*_dim\d+")

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Tensor:
    """One input of the example."""

    name: str
    # The caller's own object, which is only ever read.
    original: Any
    # Floats as float64, and complex numbers as pairs of them.
    values: Any
    dtype: str
    strides: tuple[int, tuple[int, ...]] | None
    is_variable: bool
    # Where it stands in (args, kwargs), or else in which modules.
    path: trees.Path = ()
    held: Sequence[Held] = ()
    # An earlier input that is the same object.
    same_as: str | None = None

    @property
    def is_float(self) -> bool:
        return self.dtype in DTYPES

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.values.shape[: self.values.ndim - is_complex(self.dtype)])


@dataclass(eq=False)
class Example:
    kernel: Function
    reference: Function
    framework: str
    host: Host
    # (args, kwargs), as given.
    call: tuple[tuple[Any, ...], dict[str, Any]]
    tensors: dict[str, Tensor] = field(default_factory=dict)
    # The arguments that pass through.
    others: list[Any] = field(default_factory=list)

    @property
    def floats(self) -> list[Tensor]:
        return [tensor for tensor in self.tensors.values() if tensor.is_float]

    @property
    def dtype(self) -> str:
        """That of the first float tensor, or else of the first tensor."""
        return next((tensor.dtype for tensor in self.floats or self.tensors.values()), "float32")

    @property
    def integers(self) -> set[int]:
        return {int(value) for value in self.others if isinstance(value, int) and not isinstance(value, bool)}

    @property
    def plain_arguments(self) -> dict[str, str]:
        """By name, for a reader: the arguments that hold no tensor."""
        names = _parameters(self.host, self.kernel) or _parameters(self.host, self.reference)
        given: dict[trees.Path, tuple[str, Any]] = {
            (0, i): (names[i] if i < len(names) else f"arg{i}", x) for i, x in enumerate(self.call[0])
        }
        given |= {(1, key): (key, x) for key, x in self.call[1].items()}
        taken = {tensor.path[:2] for tensor in self.tensors.values()}
        return {name: reprlib.repr(x) for path, (name, x) in given.items() if path not in taken}

    @property
    def op(self) -> str:
        """For case ids: the kernel's name, or the reference's if the kernel is a lambda."""
        names = map(_name, (self.kernel, self.reference))
        name = next((name for name in names if name != "<lambda>"), "kernel")
        return re.sub(r"[^a-z0-9_]", "_", name.lower())

    def arguments(self, tensors: Mapping[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        changed = {tensor.path: tensors[name] for name, tensor in self.tensors.items() if tensor.path}
        args, kwargs = trees.with_leaves(self.call, changed, self.host.opened)
        return args, kwargs

    def run(self, function: Function, tensors: Sequence[Any]) -> dict[trees.Path, Any]:
        """The results, flat. The modules keep these tensors, since a backward pass may read them again."""
        named = dict(zip(self.tensors, tensors))
        for name, tensor in self.tensors.items():
            for held in tensor.held:
                held.put(named[name])
        args, kwargs = self.arguments(named)
        found = trees.leaves(function(*args, **kwargs), self.host.opened)
        return {path: value for path, value in found.items() if value is not None}

    @contextlib.contextmanager
    def modules_restored(self) -> Iterator[None]:
        try:
            yield
        finally:
            for held in (held for tensor in self.tensors.values() for held in tensor.held):
                held.put(held.tensor)

    def named(self, key: Any, option: str) -> list[Tensor]:
        """The tensors that a position or a keyword stands for, as a key of `ranges` or `mutates`."""
        by_key: dict[Any, list[Tensor]] = {name: [tensor] for name, tensor in self.tensors.items()}
        for names in (_parameters(self.host, self.reference), _parameters(self.host, self.kernel)):
            for given in [*range(len(self.call[0])), *self.call[1]]:
                start = (0, given) if isinstance(given, int) else (1, given)
                inside = [tensor for tensor in self.tensors.values() if tensor.path[:2] == start]
                twins = [twin for pair in enumerate(names) if given in pair for twin in pair]
                by_key |= dict.fromkeys([given, *twins], inside)
        if key not in by_key:
            known = [name for name, found in by_key.items() if found and isinstance(name, str)]
            hint = suggest(key, known) or f"; the tensors are {', '.join(known)}"
            raise WrongCall(f"{option}: the example has no argument {key!r}{hint}")
        if not by_key[key]:
            raise WrongCall(f"{option}: the argument {key!r} holds no tensor")
        return [self.tensors[tensor.same_as or tensor.name] for tensor in by_key[key]]


def call_of(args: Any, kwargs: Any) -> tuple[tuple[Any, ...], dict[str, Any]]:
    if not isinstance(args, tuple | list):
        raise WrongCall(f"args: expected a tuple, not a {type(args).__name__}; write one argument as (x,)")
    if kwargs is not None and not isinstance(kwargs, Mapping):
        raise WrongCall(f"kwargs: expected a dict, not a {type(kwargs).__name__}")
    return tuple(args), dict(kwargs or {})


def example_of(kernel: Function, reference: Function, args: Any, kwargs: Mapping[str, Any] | None) -> Example:
    for role, function in (("kernel", kernel), ("reference", reference)):
        if not callable(function):
            raise WrongCall(f"{role}: expected a function, not a {type(function).__name__}")
    call = call_of(args, kwargs)
    if not (found := host_of(trees.leaves(call).values())):
        raise WrongCall("there is no PyTorch, JAX or NumPy tensor among the arguments")
    example = Example(kernel, reference, *found, call)
    host, parameters = example.host, _parameters(example.host, kernel) or _parameters(example.host, reference)
    for path, value in trees.leaves(call, host.opened).items():
        if host.is_input(value):
            _, key, *inner = path
            if isinstance(key, int):
                key = parameters[key] if key < len(parameters) else f"arg{key}"
            _add(example, "_".join(map(str, [key, *inner])), value, path=path)
        else:
            example.others.append(value)
    for group in _held_alike(example):
        _add(example, group[0].name, group[0].tensor, held=group)
    return example


def _add(example: Example, label: str, value: Any, **place: Any) -> None:
    host, name = example.host, re.sub(r"\W", "_", label, flags=re.ASCII)
    name = f"_{name}" if name[:1].isdigit() else name
    while name in example.tensors or keyword.iskeyword(name) or _RESERVED.fullmatch(name):
        name += "_"
    dtype = host.dtype_of(value)
    if dtype not in DTYPES and not _INTEGERS.fullmatch(dtype):
        raise WrongCall(
            f"'{name}' is {dtype}; a tensor must be dense, and of {', '.join(DTYPES)}, integers or bool"
        )
    if np.prod(value.shape) > MAX_ELEMENTS or len(value.shape) > MAX_AXES:
        limit = f"the limit of {MAX_ELEMENTS:,} elements or {MAX_AXES} axes"
        raise WrongCall(
            f"'{name}' has shape {list(value.shape)}, which is over {limit}; give a smaller example"
        )
    values = host.array(value)[0]
    values = np.array(
        parts_of(values) if is_complex(dtype) else values, np.float64 if dtype in DTYPES else dtype
    )
    is_variable = has_derivatives(dtype) and host.is_variable(value)
    same_as = next((other.name for other in example.tensors.values() if other.original is value), None)
    example.tensors[name] = Tensor(
        name, value, values, dtype, host.strides_of(value), is_variable, same_as=same_as, **place
    )


def _held_alike(example: Example) -> list[list[Held]]:
    """The modules' tensors, grouped by the input that stands for them. The reference's comes first."""
    ours, theirs = (example.host.held_by(function) for function in (example.reference, example.kernel))
    twins = _twins(ours, theirs)
    in_arguments = [held for value in example.others for held in example.host.held_by(value)]
    groups: dict[int, list[Held]] = {}
    for held in [*ours, *theirs, *in_arguments]:
        groups.setdefault(twins.get(id(held.tensor), id(held.tensor)), []).append(held)
    return list(groups.values())


def _twins(ours: list[Held], theirs: list[Held]) -> dict[int, int]:
    """From each of the kernel's tensors to the reference's: by name, and then parameters in their order."""
    pairs = [(a, b) for a in ours for b in theirs if a.tensor is b.tensor]
    pairs += [(a, b) for a in ours for b in theirs if a.name == b.name and not _is_in(pairs, a, b)]
    left, right = ([h for h in side if not h.is_buffer and not _is_in(pairs, h)] for side in (ours, theirs))
    pairs += zip(left, right)
    # A buffer may be a cache that only its own module understands.
    pairs = [(a, b) for a, b in pairs if not a.is_buffer or a.tensor.shape == b.tensor.shape]
    are_modules = all(any(not held.is_buffer for held in side) for side in (ours, theirs))
    if are_modules and (len(left) != len(right) or any(a.tensor.shape != b.tensor.shape for a, b in pairs)):
        kernel, reference = (
            ", ".join(f"{h.name} {list(h.tensor.shape)}" for h in side if not h.is_buffer)
            for side in (theirs, ours)
        )
        raise WrongCall(
            f"the modules' parameters do not pair up: the kernel has {kernel}, the reference {reference}"
        )
    return {id(b.tensor): id(a.tensor) for a, b in pairs}


def _is_in(pairs: list[tuple[Held, Held]], *some: Held) -> bool:
    return any(held.tensor is other.tensor for pair in pairs for held in pair for other in some)


def _parameters(host: Host, function: Function) -> list[str]:
    """The names of those that can be given by position."""
    try:
        found = inspect.signature(host.signed(function)).parameters.values()
    except (TypeError, ValueError):
        # A function that is written in C.
        return []
    return [p.name for p in found if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]


def _name(function: Any) -> str:
    function = getattr(function, "func", function)
    # The class says more than `apply` or `forward` does.
    owner = function.__self__ if inspect.ismethod(function) else function
    return str(getattr(owner, "__name__", type(owner).__name__))
