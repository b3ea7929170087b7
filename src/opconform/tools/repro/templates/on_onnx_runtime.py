"""What the converters' templates share. Each defines `export(stand_ins, weights)`, which gives a graph."""

import numpy as np

if OPTIONS.get("runtime", "cpu") != "cpu":
    from in_browser import run_graph
else:
    import onnxruntime

    def run_graph(model, tensors):
        session = onnxruntime.InferenceSession(model, providers=["CPUExecutionProvider"])
        return session.run(None, {given.name: tensors[given.name] for given in session.get_inputs()})


def takes(strides, quantity):
    return False


def tensor(values, dtype):
    return values.astype(dtype)


def array(result):
    return result, result.dtype.name


def refill(old, new):
    return new


def forward(inputs):
    return exported(inputs, list(inputs))


def forward_constant_weights(inputs):
    return exported(inputs, list(inputs)[:1])


def exported(tensors, names):
    stand_ins = {name: np.full_like(tensors[name], tensors[name].dtype.kind == "f") for name in names}
    model = export(stand_ins, {name: x for name, x in tensors.items() if name not in names})
    return run_graph(model, tensors)
