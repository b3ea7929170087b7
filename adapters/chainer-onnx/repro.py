"""What `opconform repro` writes this converter's scripts from."""

import chainer
import onnx_chainer
from on_onnx_runtime import forward


def tensor(values, dtype):
    return values.astype("int32" if dtype == "int64" else dtype)


def invertible(x):
    is_square = x.ndim > 1 and x.shape[-1] == x.shape[-2] and x.dtype.kind == "f"
    return x + np.eye(x.shape[-1], dtype=x.dtype) if is_square else x


def export(stand_ins, weights):
    held = {name: chainer.Parameter(x) if x.dtype.kind == "f" else x for name, x in weights.items()}

    class Model(chainer.Link):
        def forward(self, *xs):
            return [F.identity(y) for y in as_tuple(op(**held, **dict(zip(stand_ins, xs))))]

    link = Model()
    with link.init_scope():
        for name, weight in held.items():
            setattr(link, f"constant_{name}", weight)
    xs, names = list(map(invertible, stand_ins.values())), list(stand_ins)
    model = onnx_chainer.export(link, xs, input_names=names, opset_version=OPTIONS["opset"])
    model.ir_version = 7
    return model.SerializeToString()
