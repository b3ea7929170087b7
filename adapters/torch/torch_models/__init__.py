"""Records one run of a PyTorch model for `opconform.check_model`, in the caller's own process."""

from __future__ import annotations

import bdb
import contextlib
import functools
import inspect
import sys
import warnings
from typing import Any, Iterator

import torch
from torch.nn.modules.module import register_module_forward_pre_hook

from opconform.api import trees
from opconform.api.errors import WrongCall

from .compiled import Compiler
from .replays import Replays
from .state import State
from .watcher import Watcher

_IS_COMPILED = "the model is compiled, but its calls were judged without the compiler; pass compile=True"


def record(model: Any, args: Any, kwargs: Any, differentiates: bool, device: Any, backend: Any) -> Replays:
    target = None if device is None else _usable(device)
    compiler = None if backend is False or backend is None else Compiler(backend)
    with State() as state, _own_settings(differentiates):
        watcher = Watcher(state, differentiates)
        modules: dict[int, Any] = {}

        def on_module(module: Any, _: Any = None, name: str | None = None) -> None:
            if id(module) not in modules:
                modules.update((id(inner), inner) for inner in module.modules())
                watcher.places.add(module, name)
                state.keep_tensors(module)

        args, kwargs = _apart((args, kwargs))
        # Only now: in mid-run a module may hold other tensors for a while, as under functional_call.
        state.keep((args, kwargs, *_modules_of(model).values()))
        for name, module in _modules_of(model).items():
            on_module(module, name=name)
        # For the modules that a function finds elsewhere.
        with register_module_forward_pre_hook(on_module):
            result = _run(watcher, model, args, kwargs)
        watcher.read([leaf for leaf in trees.leaves(result).values() if isinstance(leaf, torch.Tensor)])
    is_compiled = any(map(_is_compiled, [model, *modules.values()]))
    notices = [_IS_COMPILED] if is_compiled and not compiler else []
    run = Replays(_name_of(model), list(watcher.calls.values()), notices, target, compiler)
    if compiler:
        compiler.require(run.main_device)
    return run


def _root(model: Any) -> Any:
    function = getattr(model, "func", model) if isinstance(model, functools.partial) else model
    return function.__self__ if inspect.ismethod(function) else function


def _modules_of(model: Any) -> dict[str, Any]:
    """By path: the model itself, or the modules that its code names."""
    root = _root(model)
    named = {"": root}
    if inspect.isfunction(root):
        with contextlib.suppress(TypeError, ValueError):
            seen = inspect.getclosurevars(inspect.unwrap(root))
            named = {**seen.globals, **seen.nonlocals}
    return {name: value for name, value in named.items() if isinstance(value, torch.nn.Module)}


def _name_of(model: Any) -> str:
    root = _root(model)
    root = getattr(root, "_orig_mod", root)
    name = str(getattr(root, "__name__", type(root).__name__))
    return "the model" if name == "<lambda>" else name


def _usable(device: Any) -> Any:
    """With its index, as its tensors have it."""
    try:
        probe = torch.zeros(1, device="cpu").to(torch.device(device))
        probe.cpu()
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise WrongCall(f"device: PyTorch cannot copy a tensor to {device!r} and back: {cause}") from error
    return probe.device


@contextlib.contextmanager
def _own_settings(differentiates: bool) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        stack.callback(torch.set_default_dtype, torch.get_default_dtype())
        stack.callback(torch.set_grad_enabled, torch.is_grad_enabled())
        stack.callback(torch.set_rng_state, torch.get_rng_state())
        # Asking a device that is not yet in use for its generator would start it.
        if (kind := torch.accelerator.current_accelerator()) is not None:
            module = torch.get_device_module(kind)
            if hasattr(module, "get_rng_state") and getattr(module, "is_initialized", lambda: True)():
                index = torch.accelerator.current_device_index()
                stack.enter_context(torch.random.fork_rng([index], device_type=kind.type))
        if differentiates:
            stack.enter_context(torch.inference_mode(False))
            stack.enter_context(torch.enable_grad())
        if "torch._dynamo" in sys.modules:
            stack.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", "Using `torch.compile.module.` when there are global hooks")
            # A compiled part makes no calls to see.
            stack.enter_context(torch.compiler.set_stance("force_eager"))
        yield


def _apart(call: Any) -> Any:
    """Copies for the arguments whose history a run could change, or that autograd would refuse."""
    tensors = {path: leaf for path, leaf in trees.leaves(call).items() if isinstance(leaf, torch.Tensor)}
    copies = {id(x): x.clone() for x in tensors.values() if x.grad_fn or x.is_inference()}
    changed = {path: copies[id(x)] for path, x in tensors.items() if id(x) in copies}
    return trees.with_leaves(call, changed, lambda _: None)


def _run(watcher: Watcher, model: Any, args: Any, kwargs: Any) -> Any:
    watcher.places.base = inspect.currentframe()
    try:
        with watcher.watching():
            return model(*args, **kwargs)
    except (WrongCall, bdb.BdbQuit):
        raise
    except Exception as error:
        lines = [f"the model raises on these arguments: {type(error).__name__}: {error}"]
        if watcher.raised and watcher.raised[1] is error:
            call = watcher.raised[0]
            lines.append(f"the op is {call.text}, in {call.module or 'the model itself'}, at {call.source}")
        raise WrongCall(*lines) from error
    finally:
        watcher.places.base = None


def _is_compiled(value: Any) -> bool:
    marks = "_orig_mod", "_compiled_call_impl", "_torchdynamo_orig_callable"
    return any(getattr(value, mark, None) is not None for mark in marks)
