"""Finds the installed runtime of a language."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness.model.language import Command, Language, Runtime

OWN_PYTHON = "{python}"
"""As a language's runtime: the interpreter that runs the harness."""


def find_runtime(language: Language) -> Runtime | None:
    name = os.path.realpath(sys.executable) if language.runtime == OWN_PYTHON else language.runtime
    executable = shutil.which(os.path.expanduser(name))
    if executable and language.locate and _is_shim(Path(executable)):
        executable = shutil.which(_ask(executable, language.locate))
    if not executable:
        return None
    executable = os.path.abspath(executable)
    banner = _ask(executable, language.version)
    number = re.search(r"\d+(\.\d+)+", banner)
    status = os.stat(executable)
    fingerprint = f"{executable} {status.st_size} {status.st_mtime_ns} {banner}"
    return Runtime(executable, number[0] if number else "", fingerprint)


def _is_shim(path: Path) -> bool:
    """A version manager's shim is slow, and needs files that the guards hide."""
    with path.open("rb") as file:
        return file.read(2) == b"#!" or bool({"shims", ".volta"} & set(path.parts))


def _ask(executable: str, arguments: Command) -> str:
    try:
        done = subprocess.run(
            [executable, *arguments], input=b"", capture_output=True, timeout=10, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return (done.stdout or done.stderr).decode(errors="replace").strip()
