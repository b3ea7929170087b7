"""What `opconform repro` writes Keras scripts from."""

# ruff: noqa: F401, F821
# mypy: ignore-errors

import keras
from layers_with_weights import call_layer, use_dtype

use_dtype(DTYPE)
