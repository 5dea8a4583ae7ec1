"""The folder for the cache and the history."""

import os
from pathlib import Path

from harness.store.files import write_atomically


def state_folder(root: Path, *, read_only: bool) -> Path:
    if not read_only:
        return root / ".golf"
    return Path(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state"), "golf-workbench")


def ensure_ignored(state: Path) -> None:
    if not (state / ".gitignore").exists():
        write_atomically(state / ".gitignore", b"*\n", durable=False)
