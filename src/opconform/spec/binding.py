"""A binding: how one backend computes one op. Specs, backend files and binding files hold the same form."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PositiveInt

from opconform.errors import suggest
from opconform.spec.code import Code
from opconform.spec.document import Document, Key
from opconform.spec.model import Checks, Dtypes, Float, Forms, Label, Model, Pattern, Python, Text, Texts

CODE_KEYS = ("forward", "backward", "double_backward", "jvp")


class Gap(Model):
    """Something that a backend or binding declares it cannot do. Every key given must match."""

    reason: Text
    when: Python | None = None
    """An expression over params."""
    checks: Checks = Field(default_factory=list)
    dtypes: Dtypes = Field(default_factory=list)
    variant: Texts = Field(default_factory=list)
    """Parts of a row's variant, such as a route to the derivative."""
    error: Pattern | None = None
    """With this the call is still made, and only an exception that matches is `unsupported`."""

    @property
    def is_missing_derivative(self) -> bool:
        """It is about derivatives alone, whatever the params and dtype."""
        is_of_derivatives = bool(self.checks) and all(check.quantity.order for check in self.checks)
        return is_of_derivatives and not (self.when or self.dtypes)


class LeaveOut(Model):
    """Cases that the kernels do not claim. One that has any of these is not run."""

    elements_over: PositiveInt | None = None
    """In one input."""
    length_over: PositiveInt | None = None
    """Of one axis of an input."""
    layouts: Texts = Field(default_factory=list)
    """`strided` stands for all but `c`."""
    regimes: Texts = Field(default_factory=list)


class RouteModel(Model):
    forward: Python
    backward: Python | None = None
    """Under `extends: arrays` only, like `double_backward` and `jvp`."""
    double_backward: Python | None = None
    jvp: Python | None = None
    when: Python | None = None
    """It runs only where this holds."""
    composed: Python = "False"
    """True, or an expression over params, where the op is rebuilt from others or steps around a fault."""
    unsupported: list[Gap] = Field(default_factory=list)
    leave_out: LeaveOut | None = None
    mixed: bool = False
    """Takes inputs of different float dtypes."""
    computes_in: Float | None = None
    """The kernel computes in this dtype and rounds each result once. It is held to that."""
    buffers: bool = False
    """Writes its results into `out`, which the harness owns."""
    mutates: Texts = Field(default_factory=list)
    """The inputs that the kernel may overwrite, and `gy` if it may overwrite the upstream gradients."""
    forward_over_forward: bool | None = None
    """Also check the JVP of the JVP. On by default in shipped files only."""
    forms: Forms | None = None
    """The other ways in which the op is called too. It replaces the backend's list."""


def _expand(value: Any) -> Any:
    return value if isinstance(value, dict) else {"forward": value}


class BindingModel(RouteModel):
    variants: dict[
        Label, Annotated[RouteModel, BeforeValidator(_expand, json_schema_input_type=str | RouteModel)]
    ] = Field(default_factory=dict)
    """Other routes to the same op, each with rows of its own."""


BindingEntry = Annotated[BindingModel, BeforeValidator(_expand, json_schema_input_type=str | BindingModel)]


@dataclass(frozen=True)
class Binding:
    """One route to an op; `variant` is empty for the main one."""

    variant: str
    model: RouteModel
    document: Document
    key: Key
    # Written apart from the spec, so a param or optional input that it does not name is `unsupported`.
    only_named_params: bool = False
    is_shipped: bool = False

    @property
    def wants_forward_over_forward(self) -> bool:
        chosen = self.model.forward_over_forward
        return self.is_shipped if chosen is None else chosen

    def code(self, name: str) -> Code | None:
        text = getattr(self.model, name)
        shorthand = name == "forward" and (*self.key, name) not in self.document.lines
        return text and Code.at(self.document, self.key if shorthand else (*self.key, name), text)

    @property
    def codes(self) -> dict[str, Code]:
        return {name: code for name in CODE_KEYS if (code := self.code(name))}

    @property
    def gaps(self) -> list[tuple[Gap, Code | None]]:
        return located_gaps(self.model.unsupported, self.document, (*self.key, "unsupported"))

    def problems(self, settings: Collection[str] | None, scope: Collection[str] | None) -> Iterator[str]:
        """`settings` is what conditions see and `scope` what the code sees; None skips undefined names."""
        for name, code in self.codes.items():
            extra = {"backward": ["gy"], "double_backward": ["gy", "tangents"], "jvp": ["tangents"]}.get(
                name, []
            )
            seen = scope and [*scope, *extra, *(["out"] if self.model.buffers else [])]
            yield from code.problems(seen, needs_result=not self.model.buffers)
        for condition in (self.code("when"), self.code("composed"), *(when for _, when in self.gaps)):
            yield from condition.problems(settings) if condition else ()

    def unknown_mutated(self, inputs: Collection[str]) -> Iterator[str]:
        known = [*inputs, "gy"]
        for index, name in enumerate(self.model.mutates):
            if name not in known:
                hint = suggest(name, known) or f"; the inputs are {', '.join(inputs)}"
                cause = f"'{name}' is neither an input nor 'gy'{hint}"
                yield self.document.problem((*self.key, "mutates", index), cause)


def located_gaps(gaps: list[Gap], document: Document, key: Key) -> list[tuple[Gap, Code | None]]:
    return [
        (gap, Code.at(document, (*key, index, "when"), gap.when) if gap.when else None)
        for index, gap in enumerate(gaps)
    ]


def routes(model: BindingModel, document: Document, key: Key) -> tuple[Binding, ...]:
    variants = (Binding(n, v, document, (*key, "variants", n)) for n, v in model.variants.items())
    return Binding("", model, document, key), *variants
