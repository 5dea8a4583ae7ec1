"""Which paths a solution may read: the system's programs and libraries, and its own runtime."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from harness.model.language import Language, Runtime

SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store", "/snap"),
    *("/home/linuxbrew/.linuxbrew/Cellar", "/home/linuxbrew/.linuxbrew/lib"),
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/zero", "/dev/random", "/dev/urandom"),
)
RUNTIME_FOLDERS = ("bin", "lib", "lib64", "libexec", "include")


@dataclass
class Access:
    readable: list[str] = field(default_factory=list)
    listable: list[str] = field(default_factory=list)


def access_for(language: Language, runtime: Runtime, hidden: list[Path]) -> Access:
    executable = Path(runtime.executable).resolve()
    wanted = [*map(Path, SYSTEM), executable, *(Path(path).expanduser() for path in language.reads)]
    if executable.parent.name == "bin":
        prefix = executable.parents[1]
        # A runtime in ~/bin is no reason to open ~/lib.
        wanted += [] if prefix in hidden else [prefix / name for name in RUNTIME_FOLDERS]
    access = Access()
    for path in dict.fromkeys(path.resolve() for path in wanted):
        _grant(path, hidden, access)
    return access


def _grant(path: Path, hidden: list[Path], access: Access) -> None:
    """Landlock can only allow, so a folder with a secret inside is granted around that secret."""
    if path in hidden:
        return
    if not any(secret.is_relative_to(path) for secret in hidden):
        access.readable.append(str(path))
    elif os.access(path, os.R_OK) and path.is_dir():
        access.listable.append(str(path))
        for child in path.iterdir():
            if not child.is_symlink():
                _grant(child, hidden, access)
