"""A path that the user chose stays what it is."""

import os
from pathlib import Path

import pytest

from harness.model.errors import GolfError
from harness.store import destination
from harness.store.destination import write_through


@pytest.fixture
def fifo(tmp_path, monkeypatch):
    monkeypatch.setattr(destination, "READER_SECONDS", 0.05)
    os.mkfifo(tmp_path / "fifo")
    return tmp_path / "fifo"


@pytest.mark.parametrize("exists", [True, False])
def test_a_link(tmp_path, exists):
    if exists:
        (tmp_path / "target").write_text("much longer")
    (tmp_path / "link").symlink_to("target")
    write_through(tmp_path / "link", b"code")
    assert (tmp_path / "target").read_bytes() == b"code"


def test_a_terminal():
    ours, theirs = os.openpty()
    write_through(Path(os.ttyname(theirs)), b"code")
    assert os.read(ours, 9) == b"code"
    os.close(ours)
    os.close(theirs)


def test_an_open_descriptor_keeps_what_came_before(tmp_path):
    with (tmp_path / "log").open("ab", buffering=0) as log:
        log.write(b"before ")
        write_through(Path(f"/dev/fd/{log.fileno()}"), b"code")
    assert (tmp_path / "log").read_bytes() == b"before code"


def test_a_fifo_with_a_reader_that_then_stalls(fifo):
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as reader:
        write_through(fifo, b"code")
        assert reader.read(9) == b"code"
        with pytest.raises(GolfError, match="stopped reading"):
            write_through(fifo, bytes(2_000_000))


def test_a_fifo_without_a_reader(fifo):
    with pytest.raises(GolfError, match="nothing is reading"):
        write_through(fifo, b"code")
    assert fifo.is_fifo()
