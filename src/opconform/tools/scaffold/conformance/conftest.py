from opconform.plugin import pytest_addoption, pytest_configure  # noqa: F401
