"""Build hook: put `cases/` and `solutions/` in the wheel, without editor backups or bytecode."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleWorkspace(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # An editable install reads the checkout itself.
        root = Path(self.root)
        # The package is not importable while it is being built.
        listing = runpy.run_path(str(root / "harness/store/listing.py"))
        for path in listing["workspace_files"](root):
            build_data["force_include"][str(path)] = f"harness/bundled/{path.relative_to(root)}"
