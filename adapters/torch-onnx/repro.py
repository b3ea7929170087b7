"""What `opconform repro` writes this converter's scripts from."""

import torch
from on_onnx_runtime import forward


def export(stand_ins, weights):
    class Module(torch.nn.Module):
        def forward(self, *xs):
            held = {name: getattr(self, f"constant_{name}") for name in weights}
            return as_tuple(op(**held, **dict(zip(stand_ins, xs))))

    module = Module().eval()
    for name, x in weights.items():
        module.register_parameter(f"constant_{name}", torch.nn.Parameter(torch.tensor(x), False))
    xs, names = tuple(map(torch.tensor, stand_ins.values())), list(stand_ins)
    program = torch.onnx.export(module, xs, input_names=names, opset_version=OPTIONS["opset"], verbose=False)
    return program.model_proto.SerializeToString()
