"""How a call of `check` is refused."""

from opconform.errors import InputError


class WrongCall(InputError, ValueError):
    """The call of `check` is at fault, so there is no verdict on the kernel."""
