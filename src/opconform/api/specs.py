"""A subject as a spec, a backend and a binding, so that the cases and the judge need know nothing of it."""

import functools
import inspect
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path

from opconform.api.example import Example, Tensor
from opconform.api.sizing import Sizing
from opconform.api.subject import Subject
from opconform.checks import FORMS, FORWARD_OVER_FORWARD
from opconform.dtypes import DTYPES, NAMES
from opconform.spec.backend import Backend, BackendModel, Layer, load_backend
from opconform.spec.binding import Binding, Gap, RouteModel
from opconform.spec.document import Document
from opconform.spec.op import Spec
from opconform.spec.schema import Alias, Input, SpecModel

_NOWHERE = Document(Path("<check>"), None, {})
REFUSAL = Gap(reason="the kernel raises on this derived case", error=".")


def example_spec(subject: Subject) -> Spec:
    """Its inputs have the example's values, whatever the case."""
    values = {name: {"value": f"subject.given({name!r})"} for name in subject.example.tensors}
    return _spec(subject, Sizing({}), values)


def derived_spec(subject: Subject, sizing: Sizing) -> Spec:
    settings = ", ".join(f"{name!r}: {name}" for name in subject.dimensions.example)

    def keys(tensor: Tensor) -> dict[str, object]:
        found: dict[str, object] = {"shape": list(subject.dimensions.shapes[tensor.name])}
        if tensor.name in subject.ranges:
            return found | {"range": list(subject.ranges[tensor.name])}
        if (
            subject.is_drawn(tensor)
            and not tensor.is_float
            and tensor.dtype != "bool"
            and tensor.values.all()
        ):
            # It may be a divisor.
            return found | {"value": f"np.where({tensor.name} == 0, 1, {tensor.name})"}
        if subject.is_drawn(tensor):
            return found
        return found | {"value": f"subject.kept({tensor.name!r}, {{{settings}}})"}

    return _spec(subject, sizing, {name: keys(tensor) for name, tensor in subject.example.tensors.items()})


def _spec(subject: Subject, sizing: Sizing, keys: Mapping[str, Mapping[str, object]]) -> Spec:
    example, inputs = subject.example, {}
    for name, tensor in example.tensors.items():
        declared = Input.model_validate({**keys[name], "constant": not tensor.is_variable})
        alias = Alias(input=tensor.same_as) if tensor.same_as else None
        is_of_case = tensor.is_float or (tensor.dtype == example.dtype and subject.dtype not in DTYPES)
        inputs[name] = declared.model_copy(
            update={"dtype": None if is_of_case else tensor.dtype, "same_as": alias}
        )
    model = SpecModel(
        op=example.op,
        family="python",
        params={name: [size] for name, size in sizing.params.items()},
        let=dict(sizing.lets),
        inputs={"x": Input.model_validate({"value": "0"})},
        reference=f"subject.reference({', '.join(inputs)})",
        dtypes=[subject.dtype],
        # A file must have an input, and a model's call of `ones` has none.
    ).model_copy(update={"inputs": inputs})
    # Specs stay in the caches of `cases`, and must not keep the caller's tensors there.
    objects = {"subject": weakref.proxy(subject)}
    return Spec(model, _place_of_reference(example), {}, objects, tuple(subject.returned.dtypes.values()))


def _place_of_reference(example: Example) -> Document:
    code = getattr(inspect.unwrap(example.host.signed(example.reference)), "__code__", None)
    return Document(Path(code.co_filename), None, {("reference",): code.co_firstlineno}) if code else _NOWHERE


def binding(
    example: Example,
    mutates: Sequence[str],
    computes_in: str | None,
    gaps: list[Gap],
    forms: Sequence[str] = (),
) -> Binding:
    forward = f"subject.kernel({', '.join(example.tensors)})"
    model = RouteModel(
        forward=forward,
        mixed=True,
        mutates=list(mutates),
        computes_in=computes_in,
        unsupported=gaps,
        forms=[form for form in forms if form in FORMS],
        forward_over_forward=FORWARD_OVER_FORWARD.name in forms,
    )
    return Binding("", model, _NOWHERE, ("kernel",))


@functools.cache
def backend(framework: str) -> Backend:
    """With the framework's gaps, and without its known deviations, which are those of its own ops."""
    model = BackendModel(name=framework, inherit_bindings=False, dtypes=list(NAMES))
    return Backend(framework, (Layer(model, _NOWHERE), *load_backend(framework).layers))
