"""What `opconform repro` writes Keras scripts from."""

import keras
from layers_with_weights import call_layer, use_dtype

use_dtype(DTYPE)
