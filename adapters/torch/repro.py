"""What `opconform repro` writes PyTorch scripts from."""

import os

import torch
import torch.nn.functional as F
from torch_forms import gradients

if "device" in OPTIONS:
    device = OPTIONS["device"]
    torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
else:
    device = "cpu"

if OPTIONS.get("deterministic"):
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True)


def invoke(function, arguments):
    return function(*arguments)


if OPTIONS.get("compile") and ROUTE.startswith("in_place"):

    def invoke(function, arguments):
        backend = "inductor" if OPTIONS["compile"] is True else OPTIONS["compile"]
        return torch.compile(function, backend=backend, fullgraph=True, dynamic=False)(*arguments)

elif OPTIONS.get("compile"):

    def run(compute, data):
        global op
        backend = "inductor" if OPTIONS["compile"] is True else OPTIONS["compile"]
        op = torch.compile(op, backend=backend, fullgraph=True, dynamic=False)
        return compute(**data)


def takes(strides, quantity):
    return all(stride >= (quantity == "jvp") for stride in strides)


def tensor(values, dtype):
    return torch.from_numpy(values.copy()).to(device, getattr(torch, dtype))


def strided(values, dtype, strides, offset):
    storage = torch.from_numpy(spread(values, strides, offset)).to(device, getattr(torch, dtype))
    return storage.as_strided(values.shape, strides, offset).detach()


def conjugated(x):
    return x.conj().resolve_conj().conj().detach()


def refill(old, new):
    old.detach().copy_(new)
    return old


def writable(x):
    return x.detach().copy_(x)  # The same memory, but no leaf.


def array(result):
    dense = result.detach().to_dense() if result.is_sparse else result.detach()
    name = str(result.dtype).replace("torch.", "")
    return dense.to("cpu", getattr(torch, CARRIERS.get(name, name)), copy=True).numpy(), name


def backward(f, xs, gys):
    return gradients(f(*[x.requires_grad_() for x in xs]), gys, xs)


def backward_accumulate(f, xs, gys, vs):
    for x, start in zip(xs, vs):
        x.requires_grad_().grad = start.clone()
    pairs = [(y, gy) for y, gy in zip(f(*xs), gys) if y.requires_grad]
    if pairs:
        torch.autograd.backward(*zip(*pairs))
    return [x.grad for x in xs]


def double_backward(f, xs, gys, vs):
    leaves = [leaf.requires_grad_() for leaf in xs + gys]
    return gradients(gradients(f(*xs), gys, xs, create_graph=True), vs, leaves)


if "gy" in MUTATES:

    def double_backward(f, xs, gys, vs):
        leaves = [leaf.requires_grad_() for leaf in xs + gys]
        gxs = gradients(f(*xs), [writable(gy) for gy in gys], xs, create_graph=True)
        return gradients(gxs, [v.clone() for v in vs], leaves)


def jvp(f, xs, vs):
    dual = torch.autograd.forward_ad
    with dual.dual_level():
        return [dual.unpack_dual(y).tangent for y in f(*map(dual.make_dual, xs, vs))]


def forward_over_forward(f, xs, vs, ws):
    return torch.func.jvp(lambda *at: torch.func.jvp(f, at, tuple(vs))[1], tuple(xs), tuple(ws))[1]
