import itertools

import ml_dtypes
import numpy as np
import pytest
from harness import write

from opconform.cases.data import draw_operands
from opconform.cases.naming import resolve
from opconform.cases.regimes import GENERAL, REGIMES
from opconform.cases.tiers import draw
from opconform.dtypes import DTYPES, FLOATS
from opconform.spec.load import load_spec
from opconform.worker.layouts import CONJUGATED, LAYOUTS

SPEC = """
op: scale
params:
  gain: [1.0, 0.5, 2]
  mode: [plain, "1:3", true]
  shape: [[2, 3, 4], [7]]
where: not (gain == 2 and mode == "1:3")
inputs:
  x: {shape: shape, range: RANGE}
  w: {shape: "shape[-1:]"}
reference: gain * np.sum(x * w, -1) + len(str(mode)) + 1e-6
"""
WITHOUT_DOMAIN = [name for name in GENERAL if name != "outside"]


def spec_with(tmp_path, bounds="null"):
    return load_spec(write(tmp_path / "s.yaml", SPEC.replace("RANGE", bounds)))


def axes(spec, case):
    params = {name: repr(value) for name, value in (spec.defaults | case.settings).items()}
    return params | {name: getattr(case, name) for name in ("dtype", "layout", "gy_layout", "regime")}


def every_value(spec):
    params = {name: list(map(repr, spec.values(name))) for name in spec.defaults}
    real = [layout for layout in LAYOUTS if layout != CONJUGATED]
    return params | {"dtype": FLOATS, "layout": real, "gy_layout": real[:-1], "regime": WITHOUT_DOMAIN}


def test_quick_has_every_value_and_every_regime_in_both_wide_dtypes(tmp_path):
    spec = spec_with(tmp_path)
    cases = draw(spec, "quick")
    for axis, values in every_value(spec).items():
        assert {axes(spec, case)[axis] for case in cases} >= set(values)
    assert {(c.regime, c.dtype) for c in cases} >= set(
        itertools.product(WITHOUT_DOMAIN, ["float64", "float32"])
    )
    # These need a weight matrix, an example, tier full or another dtype.
    elsewhere = "initialised", "example", "vast", "smooth", "real", "ends", "wide", "binades"
    # The edges run in float32, or where a spec asks.
    elsewhere += tuple(name for name, regime in REGIMES.items() if regime.may_refuse)
    assert {c.regime for c in cases if DTYPES[c.dtype].is_narrow} >= REGIMES.keys() - {*GENERAL, *elsewhere}
    assert {tuple(c.settings.get("shape", ())) for c in cases} >= {
        (1, 3, 4),
        (2, 3, 15),
        (2, 3, 33),
        (1, 2, 4099),
        (3, 3, 3),
    }
    assert len(cases) < 120


def test_full_has_every_pair_and_every_combination(tmp_path):
    spec = spec_with(tmp_path)
    cases = draw(spec, "full")
    assert set(cases) > set(draw(spec, "quick"))
    rows = [axes(spec, case) for case in cases]
    missing = {
        pair
        for (a, first), (b, second) in itertools.combinations(every_value(spec).items(), 2)
        for pair in set(itertools.product(first, second)) - {(row[a], row[b]) for row in rows}
    }
    assert missing == {("2", "'1:3'"), ("float16", "pm1e9"), ("float16", "negative1e9")}
    listed = [r for r in rows if r["shape"] in ("[7]", "[2, 3, 4]") and r["regime"] != "probe"]
    assert len({(r["gain"], r["mode"], r["shape"]) for r in listed}) == 16
    assert all(resolve(spec, case.id).id == case.id for case in cases)


@pytest.mark.parametrize("bounds", [(-8, 8), (0.1, 0.7), (100, 200), (-1e9, -1e-3), (0, np.inf), (1e5, 1e6)])
def test_no_value_leaves_its_range_or_its_dtype(tmp_path, bounds):
    spec = spec_with(tmp_path, str(list(bounds)).replace("inf", ".inf"))
    for case in draw(spec, "quick"):
        x = draw_operands(spec, case, 0).arrays["x"]
        assert ((bounds[0] <= x) & (x <= bounds[1]) & np.isfinite(x)).all(), case.id
        assert np.array_equal(x, DTYPES[case.dtype].round(x))


def test_data_follow_from_the_id_and_the_seed(tmp_path):
    spec = spec_with(tmp_path)
    grown = load_spec(
        write(tmp_path / "t.yaml", SPEC.replace("RANGE", "null").replace("params:", "params:\n  new: [1, 2]"))
    )

    def x(spec, text, seed=0):
        return draw_operands(spec, resolve(spec, text), seed).arrays["x"]

    first = x(spec, "scale/shape=[3]/float32")
    assert first.tolist() == [-0.8132638335227966, -0.9185466766357422, 1.2957689762115479]
    assert np.array_equal(first, x(grown, "scale/gain=1.0,shape=[3]/float32/in:stepped"))
    assert not np.array_equal(first, x(spec, "scale/shape=[3]/float32", seed=1))
    assert x(spec, "scale/shape=[3],x=89/float32").tolist() == [89, 89, 89]


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.float16, ml_dtypes.bfloat16])
def test_formats_round_as_the_real_dtypes_do(dtype):
    form, info = DTYPES[np.dtype(dtype).name], ml_dtypes.finfo(dtype)
    # Every exponent, with ties, subnormals, infinities and NaN.
    bits = np.random.default_rng(0).integers(1 << 32, size=1 << 16, dtype=np.uint32)
    values = np.concatenate([bits, bits & 0xFFFF8000, bits & 0xFFFFF000, bits & 0xFF800000]).view(np.float32)
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(form.round(values), values.astype(dtype).astype(np.float64))
    assert (form.u, form.largest) == (float(info.eps) / 2, float(info.max))
    low, high = form.inside(0.1, 0.3)
    below, above = np.nextafter(np.array([low, high], dtype), np.array([0, 1], dtype)).astype(float)
    assert below < 0.1 <= low < high <= 0.3 < above
