"""What `opconform repro` writes TensorFlow.js scripts from."""

import json
import subprocess

from on_page import installed, on_page
from tfjs_jobs import bundles_of, computed, tensor_of

ENGINE = included("engine.js")

if OPTIONS["engine"] == "cpu" and not OPTIONS.get("browser"):

    def evaluate(bundles, function, argument):
        source = f"const tf = require('{bundles[0]}'); ({function})({json.dumps(argument)}).then(console.log)"
        return subprocess.run(["node"], input=source, stdout=subprocess.PIPE, text=True, check=True).stdout

else:

    def evaluate(bundles, function, argument):
        return on_page(bundles, function, argument)


def ask(job):
    bundles = bundles_of(OPTIONS["engine"])
    for bundle in bundles:
        installed(bundle, " ".join(path.partition("/dist")[0] for path in bundles))
    print("In JavaScript, the op is", json.loads(job)["program"])
    function = "async ([options, job]) => {" + ENGINE + "await start(options); return run(job); }"
    return evaluate(bundles, function, [OPTIONS, job])


def tensor(values, dtype):
    return tensor_of(values.astype(dtype))


def array(result):
    return result.values, result.values.dtype.name


def forward(f, xs):
    return computed(ask, "forward", f, xs)


def backward(f, xs, gys):
    return computed(ask, "backward", f, xs, gys)


def double_backward(f, xs, gys, vs):
    return computed(ask, "double_backward", f, xs, gys, vs)
