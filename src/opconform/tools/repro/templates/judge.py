"""How a script judges its call."""

import sys
import traceback

import numpy as np


def breaks_whole_rules(expected, actual, max_gain, max_scatter, scale):
    """Over a whole tensor rounding errors mostly cancel, and faults mostly do not."""
    part = np.isfinite(scale)
    w = expected[part] / scale[part]
    r = (actual[part].astype(float) - expected[part]) / scale[part]
    gain, scatter = (r @ w) / ((w @ w) or np.inf), np.sqrt(np.mean(r**2))
    print(f"  all values are off by {gain:+.2%} (gain); rounding explains {max_gain:.2%}")
    print(f"  their errors together are {scatter / max_scatter:.3g} times what rounding explains (scatter)")
    return abs(gain) > max_gain or scatter > max_scatter


def differs(name, dtype, expected, tolerance, result):
    """Elements with a tolerance of NaN are not judged, and a result of None is zero."""
    actual, found = (np.zeros(expected.shape), dtype) if result is None else array(result)
    if dtype.startswith("complex") and result is not None:
        # The last axis holds the real and the imaginary part.
        actual = np.stack([actual.real, actual.imag], -1)
    if actual.shape != expected.shape or (
        found not in (dtype, *OTHER_DTYPES) and not (dtype == "int64" and "int" in found)
    ):
        print(name, "expected:", dtype, expected.shape, "actual:", found, actual.shape)
        return True
    with np.errstate(all="ignore"):
        near = np.isfinite(actual) & (np.abs(actual.astype(float) - expected) <= tolerance)
    # Integers must be equal: as floats, 2**53 + 1 would be near 2**53.
    near = near & np.isfinite(expected) & (expected.dtype.kind == "f")
    wrong = ~(near | (actual == expected) | (np.isnan(actual) & np.isnan(expected)) | np.isnan(tolerance))
    print(f"{name}: {wrong.sum()} of {wrong.size} elements are wrong")
    for at in map(tuple, np.argwhere(wrong | ~wrong.any())[:5].tolist()):
        print(f"  {list(at)} expected {expected[at]} actual {actual[at]} tolerance {tolerance[at]:.2g}")
    return wrong.any() or (name in WHOLE_RULES and breaks_whole_rules(expected, actual, *WHOLE_RULES[name]))


def judge(targets, data, earlier=None):
    """Makes the call, and exits 1 if the fault shows. `targets` is None where the call must raise."""
    try:
        if earlier:
            run(compute, earlier)
            data = reuse(earlier, data)
        before = contents(data) if SYMPTOM == "changed" else None
        results = run(compute, data)
        if targets is None:
            print("expected: an error; actual: results of shapes", [array(y)[0].shape for y in results])
            sys.exit(1)
    except Exception as error:
        traceback.print_exc()
        print(f"expected: {'an error' if targets is None else 'a result'}; actual: {error!r}")
        sys.exit(int(targets is not None))
    if before and contents(data) != before:
        print("expected: the call leaves its arguments alone; actual: it changed their memory")
        sys.exit(1)
    if len(results) != len(targets):
        sys.exit(f"expected {len(targets)} results, actual {len(results)}")
    wrong = [differs(*target, result) for target, result in zip(targets, results)]
    sys.exit(int(any(wrong)))
