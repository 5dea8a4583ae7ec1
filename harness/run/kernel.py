"""The Linux features behind the guards, through ctypes. Elsewhere each reports itself as absent."""

import ctypes
import os
import struct
import sys

LINUX = sys.platform == "linux"
_libc = ctypes.CDLL(None, use_errno=True)

_PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 22, 36, 38
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_MAKE_DEVICES = 1 << 6 | 1 << 11
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
LIST = _READ_DIR
READ = _EXECUTE | _READ_FILE | _READ_DIR
WRITE = (1 << 15) - 1 & ~_MAKE_DEVICES

TCP_ABI, SIGNAL_ABI = 4, 6

# Per machine: its audit architecture, and its number for socket().
_SOCKET_CALLS = {"x86_64": (0xC000003E, 41), "aarch64": (0xC00000B7, 198)}
_IO_URING_SETUP = 425
_FIRST_X32_CALL = 0x40000000


def _words(*values: int) -> list[ctypes.c_long]:
    return [ctypes.c_long(value) for value in values]


def _prctl(option: int, first: int, second: int = 0) -> bool:
    return LINUX and _libc.prctl(*_words(option, first, second, 0, 0)) == 0


def _checked(result: int, action: str) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"cannot {action}: {os.strerror(ctypes.get_errno())}")
    return result


def adopt_orphans() -> bool:
    """Become the parent of every descendant whose own parent dies. Survives exec, but not fork."""
    return _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def drop_privileges() -> None:
    """Rule out setuid programs, and leave root no special power but that over file permissions."""
    if _prctl(_PR_SET_NO_NEW_PRIVS, 1) and os.geteuid() == 0:
        version_3, dac_override = 0x20080522, 1 << 1
        _libc.capset(
            struct.pack("Ii", version_3, 0), struct.pack("6I", dac_override, dac_override, 0, 0, 0, 0)
        )


def forbid_sockets() -> bool:
    """Make socket() fail here and in every descendant. Landlock alone would stop only TCP."""
    if not LINUX or sys.maxsize < 2**32 or os.uname().machine not in _SOCKET_CALLS:
        return False
    architecture, socket_call = _SOCKET_CALLS[os.uname().machine]
    load, if_equal, if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    allow, permission_denied = 0x7FFF0000, 0x00050000 | 13
    instructions = [
        (load, 0, 0, 4),
        (if_equal, 0, 5, architecture),
        (load, 0, 0, 0),
        (if_at_least, 3, 0, _FIRST_X32_CALL),
        (if_equal, 2, 0, socket_call),
        (if_equal, 1, 0, _IO_URING_SETUP),
        (answer, 0, 0, allow),
        (answer, 0, 0, permission_denied),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in instructions))
    program = ctypes.create_string_buffer(struct.pack("HP", len(instructions), ctypes.addressof(code)))
    return _prctl(_PR_SET_SECCOMP, 2, ctypes.addressof(program))


def landlock_abi() -> int:
    """The version of Landlock that the kernel offers, or 0."""
    return max(0, int(_libc.syscall(*_words(_CREATE_RULESET, 0, 0, 1)))) if LINUX else 0


def landlock_ruleset(abi: int, grants: list[tuple[str, int]]) -> int:
    """A ruleset that denies all that this ABI can deny, but for the rights granted beneath each path."""
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1
    attributes = struct.pack("3Q", handled, 3 if abi >= TCP_ABI else 0, 3 if abi >= SIGNAL_ABI else 0)
    created = _libc.syscall(*_words(_CREATE_RULESET), attributes, *_words(len(attributes), 0))
    ruleset = _checked(created, "create a Landlock ruleset")
    for path, rights in grants:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue
        allowed = rights & handled if os.path.isdir(path) else rights & handled & _FILE_RIGHTS
        rule = struct.pack("=Qi", allowed, descriptor)
        _checked(_libc.syscall(*_words(_ADD_RULE, ruleset, 1), rule, *_words(0)), f"allow {path}")
        os.close(descriptor)
    return ruleset


def enter_landlock(ruleset: int) -> None:
    _checked(_libc.syscall(*_words(_RESTRICT_SELF, ruleset, 0)), "enter Landlock")
