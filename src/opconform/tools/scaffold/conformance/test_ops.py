from opconform.plugin import test_conforms  # noqa: F401
