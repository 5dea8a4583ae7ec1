"""Removes what a solution leaves behind: processes and files."""

import os

from harness.run.meter import children_of

SIGKILL = 9


def kill_descendants(group: int) -> None:
    """Kill a process group, then each child of this process, until no orphan is handed over any more."""
    kill(-group)
    try:
        if not os.waitpid(group, os.WNOHANG)[0]:
            kill(group)  # It may not have its group yet.
            os.waitpid(group, 0)
    except ChildProcessError:
        pass
    while True:
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            for child in children_of(os.getpid()):
                kill(-child)
                kill(child)
            os.waitpid(-1, 0)
        except ChildProcessError:
            return


def kill(target: int) -> None:
    try:  # noqa: SIM105 (contextlib would slow the start of every warden)
        os.kill(target, SIGKILL)
    except OSError:
        pass


def empty_folder(folder: str) -> None:
    if os.stat(folder).st_mode & 0o777 != 0o700:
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
            quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
            os.waitpid(os.posix_spawn(f"/bin/{command[0]}", command, {}, file_actions=quiet), 0)


def _remove_tree(path: str) -> None:
    if os.path.islink(path) or not os.path.isdir(path):
        os.unlink(path)
        return
    for name in os.listdir(path):
        try:  # noqa: SIM105
            _remove_tree(os.path.join(path, name))
        except FileNotFoundError:
            pass  # Another warden is removing it too.
    os.rmdir(path)
