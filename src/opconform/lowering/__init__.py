"""Turns a PyTorch or JAX function into a definition, which the oracle treats like a NumPy reference."""

from opconform.lowering.door import Lowered, lowered, tracer_module
from opconform.lowering.refusals import DrawsRandomNumbers, ReferenceRaised, Refusal

__all__ = ["DrawsRandomNumbers", "Lowered", "ReferenceRaised", "Refusal", "lowered", "tracer_module"]
