"""What `opconform repro` writes cupy-host scripts from."""

from opconform.kernels.cuda import host
from opconform.kernels.engine import using


def run(compute, data):
    with using(host.engine(host.Host())):
        return compute(**data)
