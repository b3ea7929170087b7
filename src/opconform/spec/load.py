"""Finding spec files, and refusing the ones whose names do not add up."""

import keyword
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from opconform.errors import InputError, suggest
from opconform.files import shipped
from opconform.spec import document
from opconform.spec.code import Code
from opconform.spec.document import Key
from opconform.spec.kinds import Kind, require
from opconform.spec.model import validate
from opconform.spec.op import Spec
from opconform.spec.schema import FRAMEWORK_NAMES, WORDS, Input, SpecModel

MAX_COMBINATIONS = 100_000
RESERVED = frozenset(
    ["torch", "F", "tf", "keras", "jax", "jnp", "chainer", "nn", "np", "ref", "gy", "tangents"]
)
# YAML 1.1 read the first four as booleans. As text, every one of them is true.
TRUTH_WORDS = frozenset(["yes", "no", "on", "off", "true", "false"])
_SPEC = TypeAdapter(SpecModel)


def shipped_files() -> dict[str, Path]:
    """A shipped spec's file is named after its op, so that selecting one op reads one file."""
    return {path.stem: path for path in spec_files(shipped("specs"))}


@cache
def shipped_families() -> Mapping[str, str]:
    """Op to family, which is the folder of a shipped spec."""
    return {op: path.parent.name for op, path in shipped_files().items()}


def spec_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (p for p in path.rglob("*") if p.suffix.lower() in (".yaml", ".yml") and not p.is_dir())
    return sorted(p for p in found if not any(part.startswith(".") for part in p.relative_to(path).parts))


def load_specs(paths: Sequence[Path], patterns: Sequence[str] = ()) -> tuple[dict[str, Spec], list[str]]:
    """The good specs and every problem of the bad ones. `patterns` only spares reading shipped files."""
    problems = [f"{path}: no .yaml or .yml file in this folder" for path in paths if not spec_files(path)]
    files = [file for path in paths for file in spec_files(path)]
    if not paths:
        files = [f for op, f in shipped_files().items() if any(fnmatchcase(op, p) for p in patterns or "*")]
    specs: dict[str, Spec] = {}
    for file in {file.resolve(): file for file in files}.values():
        try:
            spec = load_spec(file)
        except InputError as error:
            problems += error.problems
            continue
        if (first := specs.setdefault(spec.op, spec)) is not spec:
            problems.append(spec.document.problem(("op",), f"'{spec.op}' is also in {first.document.path}"))
    return specs, problems


def load_spec(path: Path) -> Spec:
    source = document.read(path)
    if source.data is None:
        raise InputError(f"{path}:1: the file is empty; a spec needs 'op', 'inputs' and 'reference'")
    require(source, Kind.SPEC)
    model = validate(_SPEC, source)
    helpers = {}
    for index, name in enumerate(model.helpers):
        try:
            helpers[path.parent / name] = (path.parent / name).read_bytes()
        except OSError as error:
            raise InputError(source.problem(("helpers", index), f"{name}: {error.strerror}")) from None
    spec = Spec(model, source, helpers)
    if problems := [
        *_name_problems(spec),
        *_code_problems(spec),
        *_size_problems(spec),
        *_word_problems(spec),
    ]:
        raise InputError(*problems)
    return spec


def _name_problems(spec: Spec) -> Iterator[str]:
    model, problem = spec.model, spec.document.problem
    declared: list[Key] = [
        *(("params", name) for name in model.params),
        *(("blocks", block, 0, name) for block, rows in model.blocks.items() for name in rows[0]),
        *(("let", name) for name in model.let),
        *(("inputs", name) for name in model.inputs),
    ]
    extra = [
        ("identities", i, "inputs", name) for i, found in model.identities.items() for name in found.inputs
    ]
    seen: dict[str, Key] = {}
    for key in [*declared, *extra]:
        name = str(key[-1])
        if name in RESERVED:
            yield problem(key, f"'{name}' is a name that bindings or references already see; choose another")
        elif not name.isidentifier() or keyword.iskeyword(name):
            yield problem(key, f"'{name}' cannot be a name in Python")
        elif name in seen:
            yield problem(key, f"'{name}' is already declared on line {spec.document.line(seen[name])}")
        if key in declared:
            seen.setdefault(name, key)

    def among(names: Iterable[str], known: Iterable[str], what: str, *key: str | int) -> Iterator[str]:
        for name in names:
            if name not in known:
                yield problem((*key, name), f"'{name}' is not {what}{suggest(name, known)}")

    for block, rows in model.blocks.items():
        for index, row in enumerate(rows):
            yield from among(row, rows[0], "in the block's first row", "blocks", block, index)
    yield from among(model.fixed, spec.defaults, "a param", "fixed")
    for index, size in enumerate(model.bench):
        yield from among(() if isinstance(size, str) else size, spec.defaults, "a param", "bench", index)
    for index, grid in enumerate(model.grids):
        names = [*grid.params, *(name for row in grid.rows for name in row)]
        yield from among(names, spec.defaults, "a param", "grids", index, "params")
        yield from among(grid.mixed, model.inputs, "an input", "grids", index, "mixed")
    for name, call in model.invalid.items():
        yield from among(call.twin, spec.defaults, "a param", "invalid", name, "twin")
        yield from among(call.params, spec.defaults, "a param", "invalid", name, "params")
        yield from among(call.inputs, model.inputs, "an input", "invalid", name, "inputs")
    for name, identity in model.identities.items():
        yield from among(identity.params, spec.defaults, "a param", "identities", name, "params")


def _code_problems(spec: Spec) -> Iterator[str]:
    model, settings = spec.model, spec.settings_scope
    everything = [*settings, *model.inputs]
    for index, code in enumerate(spec.lets.values()):
        yield from code.problems(settings[: len(settings) - len(model.let) + index])
    for code in spec.conditions:
        yield from code.problems(settings)
    yield from _input_problems(spec, model.inputs, ("inputs",), [])
    for code in (code for output in spec.output_codes for code in output.values()):
        yield from _word_or_code(code, settings)
    if model.canonical:
        yield from spec.code(model.canonical, "canonical").problems([*settings, "y"])
    as_binding = ["np", *FRAMEWORK_NAMES.get(spec.framework, ()), *spec.defaults, *model.let, *model.inputs]
    yield from spec.reference.problems(as_binding if spec.framework else [*everything, "dtype"])
    # What a binding sees depends on its backend, so its names are checked when the two meet.
    for bindings in spec.bindings.values():
        for binding in bindings:
            yield from binding.problems(settings, None)
    for name, call in model.invalid.items():
        for changed, text in call.inputs.items():
            yield from spec.code(text, "invalid", name, "inputs", changed).problems(everything)
    for name, identity in model.identities.items():
        key = "identities", name
        yield from _input_problems(spec, identity.inputs, (*key, "inputs"), list(model.inputs))
        for index, text in enumerate(identity.where):
            yield from spec.code(text, *key, "where", index).problems(settings)
        for side in ("left", "right"):
            code = spec.code(getattr(identity, side), *key, side)
            yield from code.problems([*everything, *identity.inputs, "ops"])


def _word_or_code(code: Code, settings: Sequence[str]) -> list[str]:
    """Of an expression that also sees the case's dtype. A lone name was more likely meant as a word."""
    scope, words = [*settings, "dtype"], WORDS.get(code.label.rpartition(".")[2], ())
    if words and code.text.isidentifier() and code.text not in scope:
        hint = suggest(code.text, [*words, *scope])
        return [code.problem(f"'{code.text}' is neither a param nor one of {', '.join(words)}{hint}")]
    return code.problems(scope)


def _input_problems(spec: Spec, inputs: Mapping[str, Input], key: Key, earlier: list[str]) -> Iterator[str]:
    for name, declared in inputs.items():
        for code in spec.input_codes(declared, (*key, name)):
            yield from _word_or_code(code, spec.settings_scope)
        if declared.value:
            scope = [*spec.settings_scope, *earlier, *([name] if declared.shape else [])]
            yield from spec.code(declared.value, *key, name, "value").problems(scope)
        if declared.same_as and (other := declared.same_as.input) not in earlier:
            cause = f"'{other}' is not an earlier input{suggest(other, earlier)}"
            yield spec.document.problem((*key, name, "same_as"), cause)
        earlier = [*earlier, name]


def _word_problems(spec: Spec) -> Iterator[str]:
    """Text that looks like a boolean or None. It is meant as text if the spec has it in quotes anywhere."""
    texts: dict[str, dict[str, Key]] = {}
    for name, key, value in _given_values(spec):
        for text in _texts_in(value):
            texts.setdefault(name, {}).setdefault(text, key)
    for found in texts.values():
        words = [text for text in found if text.lower() in TRUTH_WORDS or text == "None"]
        # Among other names, as in [off, fast], a word is one more name.
        if words and len(words) == len(found) and not _quotes(spec, words):
            meant = "null" if words[0] == "None" else "true or false"
            cause = f"'{words[0]}' is text, and any text counts as true; write {meant}, or put it in quotes"
            yield spec.document.problem(found[words[0]], cause)


def _given_values(spec: Spec) -> Iterator[tuple[str, Key, object]]:
    """Each place that gives a param a value, or a list of them."""
    model = spec.model
    places: dict[Key, Mapping[str, object] | str] = {("params",): model.params}
    places |= {
        ("blocks", label, i): row for label, rows in model.blocks.items() for i, row in enumerate(rows)
    }
    places |= {("bench", index): size for index, size in enumerate(model.bench)}
    places |= {("invalid", name, "twin"): call.twin for name, call in model.invalid.items()}
    places |= {("identities", name, "params"): found.params for name, found in model.identities.items()}
    for index, grid in enumerate(model.grids):
        places["grids", index, "params"] = grid.params
        places |= {("grids", index, "rows", i): row for i, row in enumerate(grid.rows)}
    for key, settings in places.items():
        if not isinstance(settings, str):
            yield from ((name, (*key, name), value) for name, value in settings.items())


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        yield from (text for item in value for text in _texts_in(item))


def _quotes(spec: Spec, words: Iterable[str]) -> bool:
    # Without its zero bytes, ASCII in UTF-16 reads as in UTF-8.
    content = b"".join([spec.document.path.read_bytes(), *spec.helpers.values()]).replace(b"\0", b"")
    return any(f"{quote}{word}{quote}".encode() in content for word in words for quote in "'\"")


def _size_problems(spec: Spec) -> Iterator[str]:
    products: dict[Key, int] = {("params",): math.prod(map(len, spec.axes))}
    for index, grid in enumerate(spec.model.grids):
        lists = [*grid.params.values(), *grid.mixed.values(), grid.rows or [{}], grid.dtypes, grid.layouts]
        products["grids", index] = math.prod(map(len, lists))  # type: ignore[arg-type]
    for key, count in products.items():
        if count > MAX_COMBINATIONS:
            cause = f"{count:,} combinations, over the limit of {MAX_COMBINATIONS:,} cases"
            yield spec.document.problem(key, f"{cause}; put params that vary together in 'blocks'")
