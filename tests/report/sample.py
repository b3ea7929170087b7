"""Small results for the report's tests."""

from opconform.checks import Check, Rule, Symptom
from opconform.results import (
    BackendInfo,
    BindingInfo,
    Detail,
    DeviationInfo,
    Element,
    OpInfo,
    Results,
    Row,
    RunInfo,
)

HOSTILE = (
    '</script><img src=x onerror="window.hacked=1"><!-- ]]> &amp; | `a` **b** [c](http://d.example) '
    "@e $style \x1b[2J\x00 é\n# f"
)


def row(status="pass", case="pool/float32", check="forward", backend="a", variant="", **fields):
    op = fields.pop("op", case.partition("/")[0] or "pool")
    dtype = next((part for part in case.split("/") if "float" in part and ":" not in part), "")
    typed = {
        key: kind(fields[key]) for key, kind in (("symptom", Symptom), ("rule", Rule)) if fields.get(key)
    }
    return Row(op, backend, Check(check), variant, case, dtype, status, **fields | typed)


def results(*rows, host="", seed=0, **fields):
    return Results(1, list(rows), fields.pop("runs", [RunInfo(host=host, seed=seed)]), **fields)


def pool_rows(backend, check, wrong=lambda case: False):
    detail = Detail("gx", [2, 3], 2, [Element([1, 2], 0.25, 0.75, 1e-6)], ["00.", "0!6"])
    for stride in ("", "/stride=[2,1]"):
        for dtype in ("float64", "float32"):
            for layout in ("", "/in:fortran"):
                case = f"pool{stride}/{dtype}{layout}"
                if wrong(case):
                    why = {"symptom": "value", "cause": "the stride is ignored", "detail": detail}
                    yield row("fail", case, check, backend, ratio=5e5, **why)
                else:
                    reached = backend != "b" if layout else None
                    ratio = 0.9 if dtype == "float32" else 0.01
                    yield row("pass", case, check, backend, ratio=ratio, layout_reached=reached)


def sample(broken=True):
    """Backend `a` has an old failure in tanh and, if `broken`, a new one in pool's backward."""
    return results(
        *pool_rows("a", "forward"),
        *pool_rows("a", "backward", lambda case: broken and "stride" in case),
        *pool_rows("b", "forward"),
        *pool_rows("b", "backward"),
        row("crash", "tanh/float32", message="the worker died"),
        row("known", "tanh/float32", backend="b", known="tanh-saturates", ratio=3.0, composed=True),
        row("inconclusive", "tanh/float32", "backward", "b"),
        row("pass", "elu/float32"),
        row("not_run", "elu/float64"),
        row("unsupported", "", op="elu", backend="b", message="no binding"),
        row("unavailable", "", backend="gpu"),
        runs=[RunInfo(host="one", seed=7, processor="Some CPU", settings={"call_timeout": 5})],
        backends={
            "a": BackendInfo("my kernels/a's.yaml", {"numpy": "2.1"}, "CPU"),
            "b": BackendInfo("b", {"b": "1.4"}, "CPU (CUDA source built for the host)"),
            "gpu": BackendInfo("gpu", unavailable="no driver; install one"),
        },
        ops={
            "pool": OpInfo(
                "windows",
                "A window's maximum.",
                "specs/pool.yaml",
                "ref.windows(x).max(-1)",
                {"stride": [[1, 1], [2, 1]]},
                [BindingInfo("a", "", "a.pool(x)"), BindingInfo("b", "", "b.max(b.unfold(x))", True)],
            ),
            "tanh": OpInfo("activations"),
            "elu": OpInfo("activations"),
        },
        deviations=[DeviationInfo("b", "tanh-saturates", "bug", "It clips at 9.", "", "", 12, 11, 1)],
    )


def hostile():
    """Markup in every place that holds text."""
    text = HOSTILE
    detail = Detail(text, [1], 1, [Element([0], text, text, text)], [text])
    fields = {"message": text, "cause": text, "known": text, "host": text, "detail": detail}
    return results(
        Row(text, text, Check.FORWARD, text, text, text, "fail", **fields),
        Row(text, text, Check.BACKWARD, text, text, text, "spec_error", **fields),
        Row(text, text, Check.JVP, text, text, text, "known", **fields),
        runs=[RunInfo(text, text, 1, text, 0, text, text, text, {text: text}, {text: text})],
        backends={text: BackendInfo(text, {text: text}, text, {text: text}, text)},
        ops={text: OpInfo(text, text, text, text, {text: [text]}, [BindingInfo(text, text, text)])},
        deviations=[DeviationInfo(text, text, text, text, text, text, 1)],
    )
