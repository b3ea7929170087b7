"""A binding, which is Python, written down as a JavaScript function. Repro scripts hold a copy of this."""

import json
from typing import Any, Dict, Iterable, List, NoReturn, Optional, Sequence

import numpy as np


class Remote:
    """A value in JavaScript: a name, a member of another value, or what a call of one returns."""

    def __init__(self, text: str, of: Any = None, arguments: Optional[Sequence[Any]] = None) -> None:
        self._text, self._of, self._arguments = text, of, arguments

    def __getattr__(self, name: str) -> "Remote":
        if name.startswith("_"):
            raise AttributeError(name)
        return Remote(f".{name}", self)

    def __getitem__(self, index: int) -> "Remote":
        if not isinstance(index, int):
            raise TypeError("a JavaScript array takes one integer as its index; for a tensor, use tf.slice")
        return Remote(f".at({index})", self)

    def __call__(self, *arguments: Any) -> "Remote":
        return Remote("", self, arguments)

    def _refuse(self, *_: Any) -> NoReturn:
        raise TypeError("a JavaScript value is computed after the binding returns, so Python cannot read it")

    __bool__ = __iter__ = __eq__ = _refuse


class Tensor(Remote):
    """One whose values are known in Python."""

    def __init__(self, values: Any) -> None:
        super().__init__("")
        self.values, self.shape, self.rank = values, list(values.shape), values.ndim


class Program:
    """`text` is a function of `tensors` that returns `outputs`. The first tensors are `variables`."""

    def __init__(self, outputs: Sequence[Any], variables: Sequence[Tensor]) -> None:
        self.tensors: List[Tensor] = []
        self.lines: List[str] = []
        self.names: Dict[int, str] = {}
        self.written(variables)
        returned = self.written(outputs)
        parameters = self.listed(self.tensors)
        self.text = "\n".join([f"({parameters}) => {{", *self.lines, f"  return {returned};", "}"])

    def listed(self, values: Iterable[Any]) -> str:
        return ", ".join(map(self.written, values))

    def written(self, value: Any) -> str:
        if isinstance(value, Remote):
            return self.names.get(id(value)) or self.remote(value)
        if isinstance(value, (np.ndarray, np.generic)):
            return self.written(value.tolist())
        if isinstance(value, (list, tuple, range)):
            return f"[{self.listed(value)}]"
        if isinstance(value, dict):
            return "{" + ", ".join(f"{json.dumps(key)}: {self.written(v)}" for key, v in value.items()) + "}"
        # Only `undefined` gives a parameter its default. Python spells NaN and Infinity as JavaScript does.
        return "undefined" if value is None else json.dumps(value)

    def remote(self, value: Remote) -> str:
        if isinstance(value, Tensor):
            name = f"x{len(self.tensors)}"
            self.tensors.append(value)
        elif value._arguments is None:
            return value._text if value._of is None else self.written(value._of) + value._text
        else:
            call = f"{self.written(value._of)}({self.listed(value._arguments)})"
            name = f"t{len(self.lines)}"
            self.lines.append(f"  const {name} = {call};")
        self.names[id(value)] = name
        return name


tf = Remote("tf")
call_layer = Remote("callLayer")
