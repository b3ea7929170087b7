"""Why a function gave no definition."""

from opconform.errors import InputError


class ReferenceRaised(InputError):
    """The function itself raised on these inputs. Its exception is the cause."""

    def __init__(self, error: BaseException | str) -> None:
        super().__init__(
            error if isinstance(error, str) else f"the reference raised {type(error).__name__}: {error}"
        )


class Refusal(InputError):
    """The function runs, but cannot be lowered."""


class DrawsRandomNumbers(Refusal):
    """No input would be accepted."""


class MissingRule(Refusal):
    op = ""


class Disagreement(Refusal):
    """A rule and the framework's own float64 kernel give different results."""


def missing_rule(op: str) -> MissingRule:
    error = MissingRule(
        f"the reference uses {op}, which has no lowering rule; write that step with other ops"
    )
    error.op = op
    return error


def random_numbers(source: str) -> DrawsRandomNumbers:
    return DrawsRandomNumbers(
        f"the reference draws random numbers ({source}), so it has no one right result; draw the mask or "
        "noise outside and pass it to both functions, or switch it off, as with p=0 or module.eval()"
    )
