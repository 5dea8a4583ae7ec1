"""The folder for what a workspace keeps out of git: the cache, and the journal of a change."""

import os
from pathlib import Path

from harness.store.files import write_atomically


def state_folder(root: Path, *, read_only: bool) -> Path:
    if not read_only:
        return root / ".golf"
    home = os.environ.get("XDG_STATE_HOME", "")
    # Its specification says that a relative path is to be ignored.
    return Path(home if os.path.isabs(home) else os.path.expanduser("~/.local/state"), "golf-workbench")


def ensure_ignored(state: Path) -> None:
    if not (state / ".gitignore").exists():
        write_atomically(state / ".gitignore", b"*\n", durable=False)
