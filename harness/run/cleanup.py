"""Removes what a solution leaves behind: processes and files."""

import os

SIGKILL = 9


def kill_descendants(group: int) -> None:
    """Kill a process group, then each child of this process, until no orphan is handed over any more."""
    _kill(-group)
    while True:
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            for child in _children():
                _kill(-child)
                _kill(child)
            os.waitpid(-1, 0)
        except ChildProcessError:
            return


def _kill(target: int) -> None:
    try:  # noqa: SIM105 (contextlib would slow the start of every warden)
        os.kill(target, SIGKILL)
    except OSError:
        pass


def _children() -> list[int]:
    children = []
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else []):
        try:
            with open(f"/proc/{name}/stat", "rb") as status:
                parent = status.read().rpartition(b")")[2].split()[1]
        except (OSError, IndexError):
            continue
        if int(parent) == os.getpid():
            children.append(int(name))
    return children


def empty_folder(folder: str) -> None:
    os.chmod(folder, 0o700)
    for name in os.listdir(folder):
        remove(os.path.join(folder, name))


def remove(path: str) -> None:
    try:
        _remove_tree(path)
    except FileNotFoundError:
        pass
    except (OSError, RecursionError):
        # A solution can lock its folders, or nest them deeper than a path may be long.
        for command in (["chmod", "-R", "u+rwx", path], ["rm", "-rf", path]):
            os.waitpid(os.posix_spawn(f"/bin/{command[0]}", command, {}), 0)


def _remove_tree(path: str) -> None:
    if os.path.islink(path) or not os.path.isdir(path):
        os.unlink(path)
        return
    for name in os.listdir(path):
        _remove_tree(os.path.join(path, name))
    os.rmdir(path)
