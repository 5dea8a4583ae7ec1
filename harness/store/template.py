"""Makes a new workspace from an existing one."""

from pathlib import Path

from harness.model.errors import GolfError
from harness.store.files import TEXT_LIMIT
from harness.store.listing import workspace_files
from harness.store.workspace import Workspace

SETTINGS = {
    ".gitignore": b".golf/\n__pycache__/\n",
    "scratch/.gitignore": b"*\n!.gitignore\n",
    ".gitattributes": b"solutions/** -text\ncases/** -text\n",
    ".editorconfig": b"[solutions/**]\ninsert_final_newline = false\ntrim_trailing_whitespace = false\n",
}


def copy_workspace(source: Path, target: Path) -> None:
    """Overwrites nothing: if any file is in the way, none is written."""
    files = {target / path.relative_to(source): path.read_bytes() for path in workspace_files(source)}
    target.mkdir(parents=True, exist_ok=True)
    with Workspace(target).change() as change:
        for path in files:
            if path.exists():
                raise GolfError("already exists; choose a folder that holds no workspace", path)
        files |= {target / name: text for name, text in SETTINGS.items() if not (target / name).exists()}
        for path, data in files.items():
            change.write(path, data, TEXT_LIMIT)
