"""Runs `opconform.check_model` on small models from `transformers`, with random weights.

Prints the share of their floating-point calls that is judged, and the time. Then it plants a fault in one
op, and prints the ops that are named. Exits 1 if a share is under 95%, or any other op is named.
"""

import argparse
import contextlib
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import torch
import transformers
from torch.utils._python_dispatch import TorchDispatchMode

import opconform

LEAST_SHARE = 0.95
# Of a planted fault. Rounding hides the first in bfloat16.
GAINS = {"float32": 1.001, "bfloat16": 1.1}
VERDICTS = {"pass", "fail", "crash"}

Built = tuple[Any, dict[str, Any]]


def tokens() -> dict[str, Any]:
    """Two sequences, one of them padded."""
    ids, mask = torch.randint(100, (2, 16)), torch.ones(2, 16, dtype=torch.int64)
    mask[1, 12:] = 0
    return {"input_ids": ids, "attention_mask": mask, "labels": ids.masked_fill(mask == 0, -100)}


def llama(layers: int = 2, width: int = 64) -> Built:
    config = transformers.LlamaConfig(
        vocab_size=100,
        hidden_size=width,
        intermediate_size=2 * width,
        num_hidden_layers=layers,
        num_attention_heads=4,
        num_key_value_heads=2,
    )
    return transformers.LlamaForCausalLM(config), tokens()


def gpt2() -> Built:
    config = transformers.GPT2Config(
        vocab_size=100, n_embd=64, n_layer=2, n_head=4, n_positions=16, bos_token_id=0, eos_token_id=0
    )
    return transformers.GPT2LMHeadModel(config), tokens()


def resnet(stages: int = 2, width: int = 8) -> Built:
    sizes = [width << stage for stage in range(stages)]
    config = transformers.ResNetConfig(
        embedding_size=width, hidden_sizes=sizes, depths=[1] * stages, layer_type="basic", num_labels=10
    )
    inputs = {"pixel_values": torch.randn(2, 3, 32, 32), "labels": torch.tensor([3, 7])}
    return transformers.ResNetForImageClassification(config), inputs


@dataclass(frozen=True)
class Model:
    build: Callable[[], Built]
    # By check: the op that gets a fault, and the op that is to be named.
    faults: dict[str, tuple[str, str]]

    def built(self, dtype: str) -> Built:
        torch.manual_seed(0)
        model, inputs = self.build()
        kind = getattr(torch, dtype)
        return model.to(kind), {
            name: x.to(kind) if x.is_floating_point() else x for name, x in inputs.items()
        }


MODELS = {
    "llama": Model(llama, {"forward": ("rsqrt", "rsqrt"), "backward": ("silu_backward", "silu")}),
    "gpt2": Model(
        gpt2,
        {"forward": ("tanh", "tanh"), "backward": ("native_layer_norm_backward", "native_layer_norm")},
    ),
    "resnet": Model(
        resnet,
        {"forward": ("convolution", "convolution"), "backward": ("threshold_backward", "relu")},
    ),
}


class Planted(TorchDispatchMode):
    """Makes the first result of some ops too large."""

    def __init__(self, ops: list[str], gain: float) -> None:
        super().__init__()
        self.ops, self.gain = ops, gain

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = op(*args, **(kwargs or {}))
        if op.overloadpacket.__name__ in self.ops:
            (result[0] if isinstance(result, tuple) else result).mul_(self.gain)
        return result


@contextlib.contextmanager
def miscompiled(name: str, gain: float) -> Iterator[None]:
    """Makes Inductor's lowering of an op too large."""
    from torch._inductor.lowering import lowerings

    op, times = getattr(torch.ops.aten, name).default, lowerings[torch.ops.aten.mul.Tensor]
    right = lowerings[op]
    lowerings[op] = lambda *args, **kwargs: times(right(*args, **kwargs), gain)
    try:
        yield
    finally:
        lowerings[op] = right


def judged_share(rows: list[dict[str, Any]]) -> tuple[int, int]:
    """How many calls on floats have a verdict in each of their rows, and how many there are."""
    floats = {row["case"] for row in rows if "float" in row["call"] or row.get("resolution")}
    return len(floats - {row["case"] for row in rows if row["status"] not in VERDICTS}), len(floats)


def named(rows: list[dict[str, Any]]) -> set[tuple[str, str]]:
    return {(row["op"], row["check"]) for row in rows if row["status"] in ("fail", "crash", "spec_error")}


def seconds() -> float:
    """Of the CPU, with the C++ compiler's."""
    return sum(os.times()[:4])


def measure(name: str, dtype: str, compiles: bool) -> bool:
    model, inputs = MODELS[name].built(dtype)
    started = seconds()
    report = opconform.check_model(model, (), inputs, compile=compiles)
    judged, calls = judged_share(report.rows)
    print(
        f"{name} in {dtype}: {judged} of {calls} calls on floats judged ({judged / calls:.1%}), "
        f"{seconds() - started:.1f} CPU seconds, named: {sorted(named(report.rows))}"
    )
    is_met = report.ok and judged >= LEAST_SHARE * calls
    if not is_met:
        print(report)
    for check, (planted, culprit) in MODELS[name].faults.items():
        if compiles and check != "forward":
            continue
        with miscompiled(planted, GAINS[dtype]) if compiles else Planted([planted], GAINS[dtype]):
            found = named(opconform.check_model(model, (), inputs, compile=compiles).rows)
        print(f"  with a fault in {planted}, named: {sorted(found)}")
        is_met &= {op for op, _ in found} == {culprit} and (culprit, check) in found
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", action="append", choices=MODELS, help="default: all")
    parser.add_argument("--dtype", action="append", choices=GAINS, help="default: both")
    parser.add_argument("--compile", action="store_true", help="with Inductor; takes minutes a model")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    transformers.logging.set_verbosity_error()
    met = [
        measure(name, dtype, args.compile) for name in args.model or MODELS for dtype in args.dtype or GAINS
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
