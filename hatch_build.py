"""Puts specs/ and adapters/ inside the wheel's package."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ShipData(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the checkout; a copy would go stale.
        if version != "editable":
            build_data["force_include"].update({name: f"opconform/{name}" for name in ("specs", "adapters")})
