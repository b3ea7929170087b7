"""A spec's `canonical` frees the signs and the order of a decomposition, and nothing else."""

import pytest
from harness import arrays_backend, failures, need, rows_of, write

EIGH = "values, vectors = np.linalg.eigh((a + a.swapaxes(-1, -2)) / 2)\nreturn "
EIG = "values, vectors = np.linalg.eig(a)\nreturn "
SVD = "u, s, vh = np.linalg.svd(a, full_matrices=False)\nreturn "


@pytest.mark.parametrize(
    ("op", "code", "status"),
    [
        ("eigh", EIGH + "values, vectors", "pass"),
        ("eigh", EIGH + "values, vectors * (-1) ** np.arange(a.shape[-1], dtype=a.dtype)", "pass"),
        ("eigh", EIGH + "values, vectors * (-1) ** np.arange(a.shape[-1], dtype=a.dtype)[:, None]", "fail"),
        ("eigh", EIGH + "values[..., ::-1], vectors[..., ::-1]", "fail"),
        ("eigh", EIGH + "values, vectors * 1.001", "fail"),
        ("svd", SVD + "-u, s, -vh", "pass"),
        ("svd", SVD + "-u, s, vh", "fail"),
        ("eig", EIG + "values[..., ::-1], 1j * vectors[..., ::-1]", "pass"),
        ("eig", EIG + "values[..., ::-1], vectors", "fail"),
    ],
)
def test_only_the_freedom_is_allowed(tmp_path, op, code, status):
    file = arrays_backend(tmp_path, {op: code}, dtypes=["float32", "complex64"])
    case = f"{op}/{'complex64' if op == 'eig' else 'float32'}"
    assert {row.status for row in rows_of(file, cases=(case,), checks=("forward",))} == {status}


SPEC = """
op: it
inputs: {a: {shape: [5, 3]}}
dtypes: [float64]
reference: tuple(np.linalg.svd(a, full_matrices=False))
canonical: |
  signs = ref.leading_sign(y[0], -2)
  return y[0] * signs * SCALE, y[1], y[2] * signs.mT
bindings:
  torch: |
    u, s, vh = torch.linalg.svd(a, full_matrices=False)
    return RESULT
"""


def statuses(tmp_path, result, scale="1"):
    need("torch")
    spec = write(tmp_path / "it.yaml", SPEC.replace("RESULT", result).replace("SCALE", scale))
    rows = rows_of("torch", spec, cases=("it/float64",))
    return rows, {row.check: row.status for row in rows if not row.variant}


@pytest.mark.parametrize("result", ["u, s, vh", "-u, s, -vh"])
def test_derivatives_follow_the_signs_that_a_kernel_chose(tmp_path, result):
    _, found = statuses(tmp_path, result)
    assert found == dict.fromkeys(["forward", "backward", "double_backward", "jvp"], "pass")


def test_a_gradient_for_the_other_sign_fails(tmp_path):
    _, found = statuses(tmp_path, "u - 2 * u.detach(), s, -vh")
    assert (found["forward"], found["backward"]) == ("pass", "fail")


def test_a_canonical_form_that_changes_sizes_is_the_error_of_the_spec(tmp_path):
    rows, _ = statuses(tmp_path, "u, s, vh", scale="2")
    assert failures(rows) and all("canonical: must only reorder" in row.message for row in failures(rows))
