import pytest
from harness import rows_of, write

from opconform.cases import sizes
from opconform.cases.identities import identity_cases
from opconform.cases.tiers import draw
from opconform.spec.load import load_spec, shipped_files

SPEC = """
op: scale
params:
  gain: [1.0, 0.5, 2, 3]
  shape: [[2, 3], [7], [2, 3, 4], [5000]]
inputs:
  x: {shape: shape}
reference: gain * x
"""


def spec_of(tmp_path, text):
    return load_spec(write(tmp_path / "s.yaml", text))


@pytest.mark.parametrize("op", ["softmax", "conv2d", "stft", "a user's"])
def test_smoke_is_a_few_cases_of_quick_with_one_of_each_kind(tmp_path, op):
    spec = load_spec(shipped_files()[op]) if op in shipped_files() else spec_of(tmp_path, SPEC)
    cases = draw(spec, "smoke")
    assert set(cases) < set(draw(spec, "quick"))
    assert len(cases) in (5, 6)
    assert f"{spec.op}/float32" in [case.id for case in cases]
    assert {case.dtype for case in cases} == {"float16", "float32", "float64"}
    assert {case.regime for case in cases} >= {"spread", "ties"}
    assert any(case.layout != "c" and case.gy_layout != "c" for case in cases)
    assert any(case.settings.keys() & spec.reference_params for case in cases)
    assert not any(sizes.is_long(spec, case.settings) for case in cases)
    assert len({(str(case.settings), case.dtype) for case in cases}) <= 4


@pytest.mark.parametrize("where", ["gain == 0.5", "gain == 2", "gain == 3", "shape == [5000]"])
def test_smoke_has_a_case_for_each_identity(tmp_path, where):
    identity = f"identities:\n  odd: {{left: ops.scale(-x), right: -ops.scale(x), where: '{where}'}}\n"
    spec = spec_of(tmp_path, SPEC + identity)
    cases = draw(spec, "smoke")
    assert identity_cases(spec, "odd", cases)
    assert len(cases) <= 7


@pytest.mark.parametrize(
    "text",
    [
        SPEC + "dtypes: [bfloat16]",
        SPEC + "dtypes: [float64]",
        SPEC.replace("[[2, 3], [7], [2, 3, 4], [5000]]", "[[5000]]") + "fixed: [shape]",
        "op: scale\ninputs:\n  x: {shape: '[]', range: [1.0e+5, 1.0e+6]}\nreference: 2 * x",
    ],
)
def test_a_narrow_spec_still_has_a_smoke_tier(tmp_path, text):
    spec = spec_of(tmp_path, text)
    cases = draw(spec, "smoke")
    assert 3 <= len(cases) <= 6
    assert set(cases) < set(draw(spec, "quick"))


def test_smoke_leaves_out_the_rows_that_need_a_trace_of_their_own():
    def variants(tier):
        rows = rows_of("numpy", ops=("mul",), tier=tier, checks=("backward",), dtypes=("float32",))
        return {row.variant for row in rows}

    assert variants("quick") - variants("smoke") == {"only:a", "only:b"}
