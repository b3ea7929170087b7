"""A PyTorch device that is written in Python. Importing this registers it for the rest of the process.

Its tensors wrap the CPU's, and it has the CPU's kernels but for those that a real device would lack.
"""

import torch
from torch.utils._pytree import tree_map, tree_map_only
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

_setup_privateuseone_for_python_backend("toy")
TOY, aten = torch.device("toy", 0), torch.ops.aten

# By op: a kernel to use in place of the CPU's.
KERNELS = {}
# The ops that it has run.
RAN = set()


class ToyTensor(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, inner):
        layout = {"strides": inner.stride(), "storage_offset": inner.storage_offset(), "dtype": inner.dtype}
        found = torch.Tensor._make_wrapper_subclass(cls, inner.shape, device=TOY, **layout)
        found.inner = inner
        return found

    @classmethod
    def __torch_dispatch__(cls, op, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if "cpu" in op.name():
            raise NotImplementedError(f"the toy device has no {op}")
        RAN.add(op)
        result = KERNELS.get(op, op)(*tree_map(_on_cpu, args), **tree_map(_on_cpu, kwargs))
        if op._schema.is_mutable:
            return kwargs.get("out", args[0])
        if kwargs.get("device", TOY).type == "cpu":
            return result
        return tree_map_only(torch.Tensor, ToyTensor, result)


def _on_cpu(value):
    if isinstance(value, torch.device):
        return torch.device("cpu")
    return value.inner if isinstance(value, ToyTensor) else value


def _factory(op):
    return lambda *args, **kwargs: ToyTensor(op(*args, **kwargs | {"device": "cpu"}))


_LIBRARY = torch.library.Library("aten", "IMPL")
for _op in (aten.empty.memory_format, aten.empty_strided.default):
    _LIBRARY.impl(_op, _factory(_op), "PrivateUse1")
for _op in (aten.arange.default, aten.arange.start, aten.arange.start_step):
    _LIBRARY.impl(_op, _factory(_op), "PrivateUse1")
