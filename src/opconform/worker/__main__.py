"""Started by path. It makes opconform importable without the harness's other packages."""

import importlib
import os
import sys
import types

if __name__ == "__main__":
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path = [entry for entry in sys.path if os.path.realpath(entry) != here]
    package = sys.modules["opconform"] = types.ModuleType("opconform")
    package.__path__ = [os.path.dirname(here)]
    importlib.import_module("opconform.worker.serve").main(int(sys.argv[1]), int(sys.argv[2]))
