"""Every command, with its standard streams closed, full or marked."""

import codecs
import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games.corsixth.building import EXAMPLE
from viewer.cli.app import run
from viewer.files.bundled import resource

COMMANDS = {
    "help": ["--help"],
    "frames": ["frames"],
    "convert": ["convert", "fuel", "blender", "1", "2", "3"],
    "heading": ["heading", "compass", "math", "1"],
    "list": ["list", str(EXAMPLE)],
    "check": ["check", str(EXAMPLE), "--json"],
    "diagnose": ["diagnose", "compass", "lfs.heading", "--input", "30", "--got", "0.5236"],
    "facing": ["facing", *"00001000"],
    "mesh": ["mesh", str(resource("examples", "fuel", "pickup_in_blender.gltf")), "out.gltf"],
    "packet": ["packet", "00" * 64],
}


class Failing(io.StringIO):
    def __init__(self, code, method):
        super().__init__()

        def fail(*_):
            raise OSError(code, os.strerror(code))

        setattr(self, method, fail)


@pytest.fixture
def shell(pytestconfig):
    """Runs the real program, with a shell's redirection after its arguments."""
    if not Path("/dev/full").exists():
        pytest.skip("needs a POSIX shell and /dev/full")

    def call(arguments, redirection="", **streams):
        command = ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, pytestconfig.rootpath / "main.py"]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        return subprocess.run([*command, *arguments], text=True, timeout=100, **streams)

    return call


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("method", ["write", "flush"])
def test_a_closed_pipe_is_success_and_a_full_disk_one_line(capsys, monkeypatch, tmp_path, command, method):
    monkeypatch.chdir(tmp_path)
    full = f"coordscope: standard output cannot be written: {os.strerror(errno.ENOSPC)}\n"
    # EINVAL is how Windows reports a closed pipe.
    for code, outcome in {errno.EPIPE: (0, ""), errno.EINVAL: (0, ""), errno.ENOSPC: (2, full)}.items():
        with monkeypatch.context() as patch:
            patch.setattr("sys.stdout", Failing(code, method))
            assert (run(COMMANDS[command]), capsys.readouterr().err) == outcome


def test_the_program_ends_quietly_when_its_reader_has_gone(shell):
    reading, writing = os.pipe()
    os.close(reading)
    done = shell(COMMANDS["list"], stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("redirection", "cause"),
    [
        ("1 >/dev/full", "No space left"),
        ("1 >&-", "written: it is closed"),
        ("<&-", "input is closed"),
    ],
)
def test_a_full_or_closed_stream_is_one_line_and_status_2(shell, redirection, cause):
    done = shell(["heading", "compass", "math"], redirection)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_broken_standard_error_changes_neither_status_nor_output(shell, redirection):
    done = shell(["heading", "compass", "nowhere", "1"], redirection)
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize("locale", ["utf-8", "cp1252"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", None])
def test_piped_text_is_read_by_its_byte_order_mark_or_else_the_locale(capsys, monkeypatch, locale, encoding):
    text = "45°\r\n-90\r\n"
    data = codecs.encode(f"\ufeff{text}", encoding) if encoding else text.encode(locale)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), locale))
    assert (run(["heading", "swg.yaw", "topaz.rotation"]), *capsys.readouterr()) == (0, "224\n128\n", "")
