"""Real kernels' signatures. Each has a right version that passes, and a wrong one that fails."""

import dataclasses
import math

import pytest

import opconform

torch = pytest.importorskip("torch")
F = torch.nn.functional


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def variable(*shape, dtype=torch.float32):
    return torch.randn(shape, dtype=dtype, requires_grad=True)


def cases(report, *statuses):
    return list(dict.fromkeys(row["case"] for row in report.rows if row["status"] in statuses))


def inputs(report):
    return [report.case(case).args for case in cases(report, "pass")]


def plain_rms_norm(x, w, eps):
    h = x.float()
    return (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype) * w


def test_a_fault_that_the_example_hides_shows_in_a_small_derived_case():
    def forgets_eps(x, w, eps):
        return F.rms_norm(x, x.shape[-1:], w, 0.0)

    args = variable(16, 1024, dtype=torch.bfloat16), variable(1024, dtype=torch.bfloat16)
    assert opconform.check(forgets_eps, plain_rms_norm, args, {"eps": 1e-6}, tier="example").ok
    report = opconform.check(forgets_eps, plain_rms_norm, args, {"eps": 1e-6})
    assert not report.ok
    assert "forgets_eps/bfloat16/tiny" in cases(report, "fail")
    assert report.case("forgets_eps/bfloat16/tiny").args[0].shape == (8, 64)
    assert any("x_dim1=4099" in case for case in cases(report, "pass"))


def test_each_dtype_is_judged_and_a_tensor_of_another_dtype_keeps_it():
    seen = set()

    def kernel(x, w, eps):
        seen.add((x.dtype, w.dtype))
        return F.rms_norm(x.float(), x.shape[-1:], w, eps)

    args = variable(4, 32, dtype=torch.bfloat16), variable(32), 1e-6
    report = opconform.assert_conforms(
        kernel, plain_rms_norm, args, dtypes=[torch.float16, "bfloat16"], tier="smoke"
    )
    assert seen == {(torch.float16, torch.float32), (torch.bfloat16, torch.float32)}
    assert {row["dtype"] for row in report.rows} == {"float16", "bfloat16"}
    assert report.case(report.rows[0]["case"]).gy[0].dtype == torch.float32

    narrowed = opconform.check(
        lambda x, w, eps: kernel(x, w, eps).to(x.dtype), plain_rms_norm, args, tier="example"
    )
    assert narrowed.rows[0]["message"] == "y has dtype bfloat16, expected float32"


def test_an_output_that_is_narrower_than_the_inputs_is_allowed_its_rounding():
    def reference(x):
        return (x * x).bfloat16()

    assert opconform.check(lambda x: x.bfloat16() ** 2, reference, (variable(4, 32),), tier="example").ok
    assert not opconform.check(lambda x: 1.1 * reference(x), reference, (variable(4, 32),), tier="example").ok


def test_attention_keeps_its_mask_and_its_equal_dimensions():
    def reference(q, k, v, mask):
        scores = (q @ k.mT / math.sqrt(q.shape[-1])).masked_fill(~mask, -math.inf)
        return scores.softmax(-1) @ v

    def sdpa(q, k, v, mask):
        assert q.shape == k.shape == v.shape and mask.shape == (q.shape[2],) * 2
        assert mask.diagonal().all() and not mask[0, -1] or len(mask) == 1  # noqa: RUF021
        return F.scaled_dot_product_attention(q, k, v, mask)

    args = *(variable(2, 3, 20, 16) for _ in range(3)), torch.ones(20, 20, dtype=torch.bool).tril()
    report = opconform.assert_conforms(sdpa, reference, args, checks=["forward"])
    assert cases(report, "unsupported") == ["sdpa/q_dim2=0/float32/empty"]
    assert any("q_dim2=67" in case for case in cases(report, "pass"))
    assert not opconform.check(
        lambda q, k, v, mask: sdpa(q, k, v, mask | True), reference, args, tier="example"
    ).ok


def test_cross_entropy_gets_valid_targets_of_which_some_are_ignored():
    def kernel(logits, target, ignore_index, count=lambda kept: kept.sum()):
        kept = target != ignore_index
        assert 0 <= target[kept].min() <= target[kept].max() < logits.shape[1]
        assert not kept.all() or len(kept) == 1
        return F.cross_entropy(logits, target, ignore_index=ignore_index, reduction="sum") / count(kept)

    def reference(logits, target, ignore_index):
        return F.nll_loss(logits.log_softmax(-1), target, ignore_index=ignore_index)

    target = torch.randint(0, 1000, (40,))
    target[7] = -100
    args = variable(40, 1000), target, -100
    report = opconform.assert_conforms(kernel, reference, args)
    assert cases(report, "unsupported") == ["kernel/logits_dim0=0/float32/empty"]
    assert "left out" not in str(report)
    assert any("logits_dim1=15" in case for case in cases(report, "pass"))
    assert not opconform.check(lambda *args: kernel(*args, count=len), reference, args, tier="example").ok


def test_int32_indices_stay_int32_and_may_be_drawn_from_a_range():
    class Overwrites(torch.autograd.Function):
        @staticmethod
        def forward(ctx, table, ids):
            assert ids.dtype == torch.int32
            ctx.ids, ctx.shape = ids, table.shape
            return table[ids]

        @staticmethod
        def backward(ctx, gy):
            return gy.new_zeros(ctx.shape).index_put_((ctx.ids,), gy), None

    def reference(table, ids):
        return table[ids]

    args = variable(100, 24), torch.randperm(100, dtype=torch.int32)[:12]
    assert opconform.check(Overwrites.apply, reference, args, tier="smoke").ok
    assert not opconform.check(Overwrites.apply, reference, args, ranges={"ids": (0, 3)}, tier="smoke").ok


def test_rope_keeps_the_values_of_tables_that_are_not_differentiated():
    def reference(x, cos, sin):
        a, b = x.chunk(2, -1)
        return x * cos + torch.cat([-b, a], -1) * sin

    def reads_half_of_each_table(x, cos, sin):
        (a, b), c, s = x.chunk(2, -1), cos.chunk(2, -1)[0], sin.chunk(2, -1)[0]
        return torch.cat([a * c - b * s, b * c + a * s], -1)

    angles = torch.outer(torch.arange(40.0), 1e4 ** -torch.linspace(0, 1, 64)).repeat(1, 2)
    args = variable(2, 40, 128), angles.cos(), angles.sin()
    report = opconform.assert_conforms(reads_half_of_each_table, reference, args, tier="smoke")
    assert inputs(report)[1][1].shape == (8, 64)


def test_a_dimension_that_is_a_multiple_of_another_stays_so():
    def reference(x, w):
        half = x.shape[1] // 2
        return x[:, :half] * x[:, half:].sigmoid() * w

    def kernel(x, w):
        assert x.shape[1] == 2 * len(w)
        return F.glu(x) * w

    report = opconform.assert_conforms(kernel, reference, (variable(4, 512), variable(256)), checks="forward")
    assert not cases(report, "unsupported")
    assert any("w_dim0=4099" in case for case in cases(report, "pass"))


WEIGHTS = torch.full([96], 1 / 96)


@pytest.mark.parametrize(
    ("reference", "n"),
    [
        (lambda x, n: x.sum(-1) / 96, None),
        (lambda x, n: x.sum(-1) / n, 96),
        (lambda x, n: (x * WEIGHTS).sum(-1), None),
    ],
)
def test_a_size_that_the_reference_knows_stays(reference, n):
    args = variable(40, 96), n
    report = opconform.assert_conforms(lambda x, n: x.mean(-1), reference, args, checks="forward")
    assert {args[0].shape for args in inputs(report)} == {(rows, 96) for rows in (40, 8, 0, 1, 5, 67)}


def test_ranges_give_a_kernel_its_domain():
    def reference(p):
        return p.abs() * p.abs().log()

    def kernel(p):
        return torch.xlogy(p, p)

    args = ((torch.rand(4, 20) + 0.1).requires_grad_(),)
    assert not opconform.check(kernel, reference, args, tier="smoke").ok
    for key in (0, "p"):
        assert opconform.check(kernel, reference, args, ranges={key: (1e-3, 100)}, tier="smoke").ok


def test_arguments_and_results_may_be_nested():
    @dataclasses.dataclass(frozen=True)
    class Weights:
        scale: torch.Tensor
        shift: float

    def reference(xs, weights):
        return {"y": xs[0] * weights.scale + weights.shift, "top": (xs[1].max(-1), None)}

    def kernel(xs, weights, slip=1.0):
        top = [[slip * xs[1].amax(-1), xs[1].argmax(-1).int()], None]
        return {"top": top, "y": torch.addcmul(torch.tensor(weights.shift), xs[0], weights.scale)}

    args, kwargs = ([variable(4, 9), variable(4, 9)],), {"weights": Weights(variable(9), 0.5)}
    report = opconform.assert_conforms(kernel, reference, args, kwargs, tier="smoke")
    assert report.case(report.rows[0]["case"]).expected["backward"].keys() == {
        "xs_0",
        "xs_1",
        "weights_scale",
    }
    wrong = opconform.check(
        lambda xs, weights: kernel(xs, weights, 1.01), reference, args, kwargs, tier="example"
    )
    assert [row["detail"]["tensor"] for row in wrong.rows] == ["y[1]", "xs_1"]


class Unfolded(torch.nn.Module):
    def __init__(self, bias_learns=True):
        super().__init__()
        self.w, self.b = (torch.nn.Parameter(torch.zeros(shape)) for shape in ([5, 3, 3, 3], [5]))
        self.bias_learns = bias_learns

    def forward(self, x):
        b = self.b if self.bias_learns else self.b.detach()
        return (self.w.flatten(1) @ F.unfold(x, 3, padding=1) + b[:, None]).unflatten(-1, x.shape[2:])


def test_modules_share_the_reference_s_parameters_which_are_differentiated():
    reference, args = torch.nn.Conv2d(3, 5, 3, padding=1), (torch.randn(2, 3, 7, 9),)
    report = opconform.assert_conforms(Unfolded(), reference, args, tier="smoke")
    assert torch.equal(report.case(report.rows[0]["case"]).state["w"], reference.weight)
    wrong = opconform.check(Unfolded(bias_learns=False), reference, args, tier="example")
    assert [row.get("tensors") for row in wrong.rows] == [None, ["bias"]]


def test_a_function_may_read_a_module_s_parameters():
    layer = torch.nn.Linear(6, 4)

    def kernel(x):
        return x @ layer.weight.T + layer.bias

    assert opconform.check(kernel, layer, (variable(3, 6),), tier="smoke").ok
    assert opconform.check(layer.forward, kernel, (variable(3, 6),), tier="smoke").ok
    assert opconform.check(
        lambda m, x: kernel(x), lambda m, x: m(x), (layer, variable(3, 6)), tier="smoke"
    ).ok


def test_a_tensor_that_is_passed_twice_stays_one_tensor():
    def kernel(a, b):
        assert a is b
        return a.square()

    x = variable(4, 9)
    assert not cases(opconform.assert_conforms(kernel, torch.mul, (x, x), tier="smoke"), "unsupported")


def test_a_kernel_may_overwrite_only_what_mutates_names():
    class InPlace(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            ctx.mark_dirty(x)
            return x.mul_(3)

        @staticmethod
        def backward(ctx, gy):
            return gy.mul_(3)

    def statuses(mutates):
        report = opconform.check(InPlace.apply, lambda x: 3 * x, (x,), mutates=mutates, tier="example")
        return [row["status"] for row in report.rows]

    x = variable(4, 9)
    assert statuses([0, "gy"]) == statuses(["x", "gy"]) == ["pass", "pass"]
    assert statuses([0]) == ["pass", "fail"]
    assert statuses(["gy"]) == ["fail", "fail"]


def test_computes_in_and_must_detect_are_claims_that_can_fail():
    def stepwise(x):
        return x.exp().log1p().exp().log().exp()

    def widened(x):
        return stepwise(x.float()).to(x.dtype)

    def ok(kernel, **options):
        return opconform.check(kernel, stepwise, args, checks="forward", tier="example", **options).ok

    args = (variable(8, 64, dtype=torch.bfloat16),)
    assert ok(stepwise) and not ok(stepwise, computes_in="float32")
    assert not ok(widened, must_detect=0.005)
    assert ok(widened, computes_in=torch.float32, must_detect=0.005)


def test_all_checks_are_offered_and_a_missing_derivative_is_told_once():
    class Square(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            ctx.x = x.detach()
            return x * x

        @staticmethod
        def backward(ctx, gy):
            return 2 * ctx.x * gy

    def statuses(kernel):
        checks = ["forward", "backward", "double_backward", "jvp"]
        report = opconform.check(kernel, torch.square, (variable(4, 9),), checks=checks, tier="smoke")
        return report.ok, {c: [row["status"] for row in report.rows if row["check"] == c] for c in checks}

    assert statuses(lambda x: x * x)[0]
    ok, found = statuses(Square.apply)
    assert not ok and set(found["backward"]) == {"pass"} and "fail" in found["double_backward"]
    assert found["jvp"] == ["unsupported"]


def test_a_compiled_kernel_is_never_run_uncompiled_for_having_had_too_many_shapes():
    def spoiling(graph, inputs):
        return lambda *args: [y + 1 for y in graph(*args)]

    kernel = torch.compile(lambda x: x * 2, backend=spoiling, dynamic=False)
    report = opconform.check(kernel, lambda x: x * 2, (torch.randn(4, 20),), checks="forward")
    resized = [case for case in cases(report, "pass") if "dim" in case and not case.endswith("/empty")]
    assert len(cases(report, "fail")) > 20 and not resized
