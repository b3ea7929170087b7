"""A backend file, with all that it inherits."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, JsonValue, TypeAdapter

from opconform.dtypes import FLOATS
from opconform.errors import InputError, suggest
from opconform.files import shipped
from opconform.spec import document
from opconform.spec.binding import Binding, BindingEntry, Gap, LeaveOut, located_gaps, routes
from opconform.spec.binding_files import BindingFolder
from opconform.spec.code import Code
from opconform.spec.document import Document, Key
from opconform.spec.kinds import Kind, require
from opconform.spec.known import Deviation, load_known
from opconform.spec.load import shipped_families
from opconform.spec.model import Dtypes, Float, Forms, Label, Model, Text, Texts, validate
from opconform.spec.op import Spec

_ARRAYS_OPTIONS = ["array_module", "autodiff", "device_name"]


def _as_variable(value: Any) -> Any:
    return str(value).lower() if isinstance(value, int | float) else value


def _as_interpreter(value: Any) -> Any:
    if isinstance(value, int | float):
        raise ValueError('put the version in quotes, as in "3.10": YAML reads 3.10 as the number 3.1')
    return value


class BackendModel(Model):
    """One column of the matrix."""

    name: Label
    extends: str | None = None
    """A shipped backend, or `arrays`."""
    summary: str = ""
    imports: Texts = Field(default_factory=list)
    """Modules that bindings see, found beside this file or in the environment."""
    bindings: dict[str, BindingEntry] = Field(default_factory=dict)
    """Op to binding. A file that lists bindings has exactly those ops."""
    binding_folder: Text | None = None
    """In place of `bindings`: a folder, relative to this file, with one `<family>.yaml` for each family."""
    bindings_of: str | None = None
    """A shipped framework whose bindings it takes in place of its parent's."""
    known: Text | None = None
    """Its file of known deviations, relative to this one."""
    known_from: dict[str, Texts] = Field(default_factory=dict)
    """Shipped backend to the ids of those of its known deviations that hold here too."""
    dtypes: Annotated[Dtypes, Field(min_length=1)] | None = None
    forms: Forms = Field(default_factory=list)
    """The other ways in which its ops are called too. Not inherited."""
    computes_in: Float | None = None
    """Every kernel computes in this dtype and rounds each result once, unless its binding names another."""
    env: dict[
        str, Annotated[str, BeforeValidator(_as_variable, json_schema_input_type=str | float | bool)]
    ] = Field(default_factory=dict)
    reads_env: Texts = Field(default_factory=list)
    """Patterns of the variables that change what the framework computes. A run names those that are set."""
    options: dict[str, JsonValue] = Field(default_factory=dict)
    python: Annotated[Text, BeforeValidator(_as_interpreter)] | None = None
    """An interpreter's path, or the version for an environment that opconform builds."""
    requirements: Texts | None = None
    build_constraints: Texts | None = None
    """Limits on what builds the requirements that come as source."""
    npm: Texts | None = None
    """Packages that `env create` installs for a backend that runs in a browser."""
    unsupported: list[Gap] = Field(default_factory=list)
    leave_out: LeaveOut | None = None
    """Sizes, layouts and regimes that no kernel claims. It replaces the parent's."""
    adapter: Text | None = None
    """A Python file that defines `Adapter`, for a new framework."""
    provides: Texts | None = None
    """The names that the adapter gives to bindings."""
    takes_options: Texts | None = None
    """The `options` that the adapter reads. Any other is refused."""
    extra: str | None = None
    """The extra of opconform that installs this framework beside the harness."""
    extra_modules: Texts | None = None
    """The modules that show `extra` to be installed. Default: the one of its name."""
    ops: Texts | None = None
    """Keeps only these of the parent's bindings."""
    inherit_bindings: bool = True
    """False for a framework that runs on its parent, but has bindings and deviations of its own."""
    default: bool = False
    """A shipped backend that runs when none is named. Not inherited."""
    needs_gpu: bool | None = None
    """Its absence is no failure under --require-defaults."""


@dataclass(frozen=True)
class Layer:
    model: BackendModel
    document: Document

    @property
    def folder(self) -> Path:
        return self.document.path.absolute().parent

    @cached_property
    def is_shipped(self) -> bool:
        return self.folder.resolve().is_relative_to(shipped("adapters"))

    @cached_property
    def binding_folder(self) -> BindingFolder | None:
        name = self.model.binding_folder
        return BindingFolder(self.document.path.parent / name) if name else None

    @property
    def is_shipped_framework(self) -> bool:
        """Its bindings are kept in step with the shipped specs, and count as written in them."""
        return self.is_shipped and bool(self.model.adapter and self.model.binding_folder)

    @property
    def lists_bindings(self) -> bool:
        """Whether it binds kernels of its own, which were written apart from the specs."""
        return bool(self.model.bindings or self.model.binding_folder) and not self.is_shipped_framework

    @cached_property
    def listed_ops(self) -> dict[str, tuple[Document, Key]]:
        """Where it binds each op."""
        if self.binding_folder:
            return {op: (main.document, main.key) for op, main in self.binding_folder.main_bindings()}
        return {op: (self.document, ("bindings", op)) for op in self.model.bindings}

    @cached_property
    def deviations(self) -> dict[str, Deviation]:
        if not self.model.known:
            return {}
        path = self.document.path.parent / self.model.known
        if not path.is_file():
            cause = f"there is no file {path}; an empty one will do"
            raise InputError(self.document.problem(("known",), cause))
        package = self.model.name if self.is_shipped else ""
        return {deviation.id: deviation for deviation in load_known(path, package)}

    def listed(self, spec: Spec) -> tuple[Binding, ...]:
        if self.binding_folder:
            found = self.binding_folder.bindings(spec)
        elif model := self.model.bindings.get(spec.op):
            found = routes(model, self.document, ("bindings", spec.op))
        else:
            return ()
        is_shipped = self.document.path.is_relative_to(shipped("adapters"))
        return tuple(replace(binding, only_named_params=True, is_shipped=is_shipped) for binding in found)


@dataclass(frozen=True, eq=False)
class Backend:
    source: str
    # The file itself, then its ancestors.
    layers: tuple[Layer, ...]

    @property
    def name(self) -> str:
        return self.layers[0].model.name

    def owner(self, key: str) -> Layer | None:
        """The nearest file that sets `key`."""
        return next((layer for layer in self.layers if getattr(layer.model, key) is not None), None)

    def get(self, key: str) -> Any:
        layer = self.owner(key)
        return layer and getattr(layer.model, key)

    def merged(self, key: str) -> dict[str, Any]:
        return {k: v for layer in reversed(self.layers) for k, v in getattr(layer.model, key).items()}

    @property
    def extra_modules(self) -> list[str]:
        layer = self.owner("extra")
        return (layer.model.extra_modules or [str(layer.model.extra)]) if layer else []

    @cached_property
    def dtypes(self) -> list[str]:
        return self.get("dtypes") or ["float64", "float32", "float16"]

    def has_dtype(self, dtype: str, spec: Spec) -> bool:
        """A shipped op may gain dtypes, which a file takes up only by listing them itself."""
        is_gained = spec.is_in_catalogue and dtype not in (*FLOATS, *spec.main_dtypes)
        return dtype in (self.layers[0].model.dtypes or () if is_gained else self.dtypes)

    def forms(self, binding: Binding) -> list[str]:
        """A shipped backend's list is for the shipped bindings."""
        if binding.model.forms is not None:
            return binding.model.forms
        return self.layers[0].model.forms if binding.is_shipped or not self.layers[0].is_shipped else []

    @property
    def is_arrays(self) -> bool:
        return self.layers[-1].model.extends == "arrays"

    @property
    def adapters(self) -> list[Path]:
        """From the root down; each may import the one before it as `parent_adapter`."""
        return [layer.folder / layer.model.adapter for layer in reversed(self.layers) if layer.model.adapter]

    def adapters_mention(self, text: str) -> bool:
        """As a string in their code."""
        quoted = re.compile(rf"""["']{re.escape(text)}["']""")
        return any(quoted.search(p.read_text("utf-8", "replace")) for p in self.adapters if p.is_file())

    @property
    def option_names(self) -> list[str]:
        """Its own adapter's and the nearest shipped one's, which lists all that it takes."""
        shipped_lists = (x.model.takes_options for x in self.layers if x.is_shipped and x.model.takes_options)
        inherited = next(shipped_lists, _ARRAYS_OPTIONS if self.is_arrays else [])
        return list(dict.fromkeys([*(self.layers[0].model.takes_options or ()), *inherited]))

    @property
    def imports(self) -> list[str]:
        return [name for layer in reversed(self.layers) for name in layer.model.imports]

    @property
    def scope(self) -> list[str]:
        """A dotted import is seen under its first and its last name."""
        modules = [name.split(".")[end] for name in self.imports for end in (0, -1)]
        arrays = [str(module)] if (module := self.merged("options").get("array_module")) else []
        return ["np", *(self.get("provides") or ()), *arrays, *modules]

    @cached_property
    def gaps(self) -> list[tuple[Gap, Code | None]]:
        each = (located_gaps(x.model.unsupported, x.document, ("unsupported",)) for x in self.layers)
        return [gap for gaps in each for gap in gaps]

    def bindings(self, spec: Spec) -> tuple[Binding, ...]:
        for layer in self.layers:
            if layer.model.ops is not None and spec.op not in layer.model.ops:
                break
            if (layer.is_shipped or not layer.lists_bindings) and (found := _of_spec(spec, layer.model.name)):
                return found
            if layer.lists_bindings:
                found = layer.listed(spec)
                # A user's spec may give a shipped op's name to something else.
                scope = [*self.scope, *spec.settings_scope, *spec.model.inputs]
                foreign = layer.is_shipped and not spec.is_shipped
                return () if foreign and any(any(b.problems(scope, scope)) for b in found) else found
            if layer.model.bindings_of:
                return _of_spec(spec, layer.model.bindings_of)
            if not layer.model.inherit_bindings:
                break
        return ()

    @property
    def known_file(self) -> Path | None:
        layer = self.layers[0]
        return layer.document.path.parent / layer.model.known if layer.model.known else None

    @cached_property
    def deviations(self) -> list[Deviation]:
        """A file that lists bindings does not run its parent's, so it does not inherit their faults."""
        found: dict[str, Deviation] = {}
        for layer in self.layers:
            found = _borrowed(layer) | layer.deviations | found
            if layer.lists_bindings or layer.model.bindings_of or not layer.model.inherit_bindings:
                break
        return [deviation for deviation in found.values() if deviation.holds_under(self.merged("options"))]


_BACKEND = TypeAdapter(BackendModel)


def shipped_backends() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(shipped("adapters").glob("*/backend.yaml"))}


def _of_spec(spec: Spec, name: str) -> tuple[Binding, ...]:
    """What a spec gives to the backend of this name: inline, or in a shipped framework's folder."""
    found = spec.bindings.get(name, ())
    if not found and spec.is_in_catalogue and (folder := _framework_folder(name)):
        found = folder.bindings(spec)
    return tuple(replace(binding, is_shipped=spec.is_shipped) for binding in found)


@cache
def _framework_folder(name: str) -> BindingFolder | None:
    path = shipped_backends().get(name)
    return layer.binding_folder if path and (layer := _layer(path)).is_shipped_framework else None


def _shipped_layer(name: str, asking: Layer, key: Key) -> Layer:
    names = shipped_backends()
    if name not in names:
        cause = f"'{name}' is not a shipped backend{suggest(name, names)}"
        raise InputError(asking.document.problem(key, cause))
    return _layer(names[name])


def _borrowed(layer: Layer) -> dict[str, Deviation]:
    found = {}
    for name, ids in layer.model.known_from.items():
        theirs = _shipped_layer(name, layer, ("known_from", name)).deviations
        for index, wanted in enumerate(ids):
            if wanted not in theirs:
                cause = f"{name} has no known deviation '{wanted}'{suggest(wanted, theirs)}"
                raise InputError(layer.document.problem(("known_from", name, index), cause))
            found[wanted] = theirs[wanted]
    return found


def default_backends() -> list[str]:
    return [name for name, path in shipped_backends().items() if document.read(path).data.get("default")]


def load_backend(source: str) -> Backend:
    """`source` is a shipped name or a file's path."""
    names = shipped_backends()
    if source not in names and re.fullmatch(r"[\w-]+", source) and not Path(source).exists():
        hint = suggest(source, names) or f"; the shipped ones are {', '.join(names)}"
        raise InputError(f"--backend {source}: neither a shipped backend nor a file{hint}")
    layers = [_layer(names.get(source) or Path(source))]
    while (parent := layers[-1].model.extends) not in (None, "arrays"):
        if parent not in names:
            cause = (
                f"'{parent}' is neither 'arrays' nor a shipped backend{suggest(parent, [*names, 'arrays'])}"
            )
            raise InputError(layers[-1].document.problem(("extends",), cause))
        layers.append(_layer(names[str(parent)]))
    backend = Backend(source, tuple(layers))
    if parent is None and not backend.adapters:
        raise InputError(
            layers[0].document.problem((), "a backend needs 'extends': 'arrays' or a shipped one")
        )
    if lender := layers[0].model.bindings_of:
        _shipped_layer(lender, layers[0], ("bindings_of",))
    if problems := list(_binding_problems(layers[0])):
        raise InputError(*problems)
    return backend


def _binding_problems(layer: Layer) -> Iterator[str]:
    """Those that show without a spec. Shipped folders are left to `validate`, to spare reading them."""
    for op, model in layer.model.bindings.items():
        for binding in routes(model, layer.document, ("bindings", op)):
            yield from binding.problems(None, None)
    if (folder := layer.binding_folder) and not layer.is_shipped:
        if layer.model.bindings:
            yield layer.document.problem(("binding_folder",), "give this or 'bindings', not both")
        elif not folder.path.is_dir():
            yield layer.document.problem(("binding_folder",), f"there is no folder {folder.path}")
        else:
            yield from folder.problems(shipped_families(), every_op=False)


def folder_problems(backends: Iterable[Backend], specs: Iterable[Spec]) -> Iterator[str]:
    """Of every file in these backends' binding folders. `specs` are those given beside the shipped ones."""
    with_given = _families(specs)
    layers = {layer.document.path: layer for backend in backends for layer in backend.layers}
    for layer in layers.values():
        if folder := layer.binding_folder:
            yield from folder.problems(shipped_families() if layer.is_shipped else with_given, every_op=True)


def misfiled_bindings(backends: Iterable[Backend], specs: Iterable[Spec]) -> Iterator[str]:
    """Those in users' folders that would never be read."""
    families = _families(specs)
    for layer in (backend.layers[0] for backend in backends):
        if layer.binding_folder and not layer.is_shipped:
            yield from layer.binding_folder.problems(families, every_op=False)


def _families(specs: Iterable[Spec]) -> dict[str, str]:
    return {spec.op: spec.family for spec in specs} | dict(shipped_families())


def _layer(path: Path) -> Layer:
    source = document.read(path)
    if source.data is None:
        raise InputError(f"{path}:1: the file is empty; a backend needs 'name' and 'extends'")
    require(source, Kind.BACKEND)
    return Layer(validate(_BACKEND, source), source)
