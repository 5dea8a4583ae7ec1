"""Compiles a Python program once and forks for each case, imitating `python file.py` closely.

The judge checks the imitation against real processes. See docs/architecture.md for the protocol.
"""

import atexit
import builtins
import gc
import os
import sys

SOURCE, *ARGUMENTS = sys.argv[1:]
Code = type(compile("", "", "exec"))
# Up to 3.13, the interpreter gives its main module annotations.
ANNOTATED = sys.version_info < (3, 14)
CACHED = {"__cached__": None} if "__cached__" in vars() else {}
THIS_MODULE = sys.modules["__main__"]  # Kept alive once the solution takes its name.
PRELOADABLE = {"re", "itertools", "functools", "collections", "operator", "math", "string", "textwrap"}
PRELOADABLE.add("vyxal.main")  # The `vyxal` command is a Python program too.
FRAMES_IN_USE = 5 if sys.version_info < (3, 12) else 4  # Before 3.12, exec() itself counts.


def load() -> object:
    with open(SOURCE, "rb") as file:
        code = compile(file.read(), SOURCE, "exec")
    for name in PRELOADABLE.intersection(code.co_names):
        __import__(name)
    module = sys.modules["__main__"] = type(sys)("__main__")
    loader = type(THIS_MODULE.__loader__)("__main__", SOURCE)  # type: ignore[call-arg]
    vars(module).update(__loader__=loader, **{"__annotations__": {}} if ANNOTATED else {})
    vars(module).update(__builtins__=builtins, __file__=SOURCE, **CACHED)
    gc.freeze()
    return code


def run(code: object) -> None:
    assert isinstance(code, Code)
    os.closerange(3, 5)
    names = vars(sys.modules["__main__"])
    sys.setrecursionlimit(sys.getrecursionlimit() + FRAMES_IN_USE)
    status = 0
    try:
        exec(code, names)
    except SystemExit as error:
        status = error.code if isinstance(error.code, int) else int(error.code is not None)
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    finish(names)
    os._exit(status & 255)


def finish(names: dict[str, object]) -> None:
    """The visible part of the interpreter's shutdown, the whole of which would triple the cost of a case."""
    flush()
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    flush()
    for name in list(names):
        names[name] = None
    gc.collect()
    flush()


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        try:
            if stream:
                stream.flush()
        except (AttributeError, OSError, ValueError):
            pass  # The solution closed or replaced it.


def serve(code: object) -> bytes:
    if not (child := os.fork()):
        try:
            run(code)
        finally:
            os._exit(1)
    status = os.waitpid(child, 0)[1]
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return b"%d 0\n" % status
    return b"%d 1\n" % status


def main() -> None:
    try:
        code = load()
    except Exception as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    os.write(4, b"ready\n")
    with open(3, closefd=False) as requests:
        for request in requests:
            # Here, since every page that the child touches must first be copied.
            os.environ["GOLF_SEED"], *words = request.split()
            sys.argv = [SOURCE, *ARGUMENTS, *(os.fsdecode(bytes.fromhex(word[1:])) for word in words)]
            os.write(4, serve(code))


main()
