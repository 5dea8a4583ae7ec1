"""Every version of every solution, one file each, so that no write can harm an earlier one."""

import base64
import json
import os
from datetime import UTC, datetime
from pathlib import Path

from harness.model.errors import GolfError
from harness.model.solution import Identity, Solution
from harness.model.version import Version
from harness.store.change import Change
from harness.store.files import read_text, write_atomically
from harness.store.listing import entries
from harness.store.state import ensure_ignored

FORMAT_VERSION = 1


class History:
    def __init__(self, state: Path, slug: str) -> None:
        self._state = state
        self._folder = state / "history" / slug
        self._read: dict[Path, Version] = {}
        self._latest: dict[Identity, Version] = {}
        """Recorded in a change, and so perhaps not yet on disk."""
        self.damaged: dict[Path, GolfError] = {}

    def versions(self) -> list[Version]:
        """Oldest first. Files that cannot be read are left where they are, and listed in `damaged`."""
        paths = entries(self._folder)
        for path in paths:
            if path not in self._read:
                try:
                    self._read[path] = _read_version(path)
                except GolfError as error:
                    self.damaged[path] = error
        return sorted(
            (self._read[path] for path in paths if path in self._read), key=lambda version: version.saved
        )

    def versions_of(self, identity: Identity) -> list[Version]:
        return [version for version in self.versions() if version.identity == identity]

    def record(
        self, solution: Solution, tags: tuple[str, ...], *, passed: bool = True, change: Change | None = None
    ) -> Path | None:
        """Keep this version, unless it is already the latest: at once, or as a part of `change`."""
        latest = self._latest.get(solution.identity) if change else None
        for version in [latest] if latest else self.versions_of(solution.identity)[-1:]:
            if (version.code, version.flags) == (solution.code, solution.flags):
                return None
        version = Version(solution.identity, datetime.now(UTC), solution.code, tags, solution.flags, passed)
        path = self._folder / f"{version.saved:%Y%m%dT%H%M%S.%f}-{os.getpid()}.json"
        if change:
            change.write_text(path, _as_text(version))
            self._latest[solution.identity] = version
        else:
            ensure_ignored(self._state)
            write_atomically(path, _as_text(version).encode())
        return path


def _as_text(version: Version) -> str:
    record = {
        "version": FORMAT_VERSION,
        **version.identity._asdict(),
        "saved": version.saved.isoformat(),
        "tags": version.tags,
        "flags": version.flags,
        "passed": version.passed,
        "code_base64": base64.b64encode(version.code).decode(),
    }
    return json.dumps(record) + "\n"


def _read_version(path: Path) -> Version:
    try:
        record = json.loads(read_text(path))
        if record["version"] != FORMAT_VERSION:
            raise GolfError(f"has format version {record['version']}, which this release cannot read", path)
        return Version(
            Identity(*(str(record[key]) for key in Identity._fields)),
            datetime.fromisoformat(record["saved"]).astimezone(UTC),
            base64.b64decode(record["code_base64"], validate=True),
            tuple(map(str, record["tags"])),
            tuple(map(str, record["flags"])),
            bool(record["passed"]),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise GolfError(f"is damaged ({type(error).__name__}: {error})", path) from None
