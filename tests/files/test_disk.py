import os
import subprocess
import sys

import pytest

from viewer.files.disk import read_bytes, write_safely
from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.source import Source

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, links and permissions")


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "big").open("wb") as stream:
        stream.truncate(256 * 2**20 + 1)
    with pytest.raises(InputError, match="limit of 256 MiB"):
        read_bytes(path)


@posix_only
def test_a_write_that_fails_part_way_leaves_the_file_as_it_was(tmp_path, pytestconfig):
    (path := tmp_path / "table").write_bytes(b"precious")
    script = (
        "import resource, sys, pathlib; from viewer.files.disk import write_safely;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); write_safely(pathlib.Path(sys.argv[1]), bytes(5000))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, path], capture_output=True, text=True, cwd=pytestconfig.rootpath
    )
    assert "It was left as it was" in done.stderr
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"precious", [path])


@posix_only
def test_a_write_keeps_links_and_permissions(tmp_path):
    (path := tmp_path / "table").write_bytes(b"old")
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    write_safely(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o640)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_text_is_written_back_as_it_was_read(tmp_path, encoding):
    text = "café crème\tone\r\nnaïve\ttwo\nlast"
    data = (("\ufeff" if encoding == "utf-16-be" else "") + text).encode(encoding)
    (path := tmp_path / "text").write_bytes(data)
    file = Source().text(path)
    assert (file.text, file.line_count, file.encoded(), file.changed_on_disk()) == (text, 3, data, False)
    path.write_bytes(data + data)
    assert file.changed_on_disk()


@posix_only
def test_a_write_keeps_hard_links(tmp_path):
    (path := tmp_path / "table").write_bytes(b"the old text")
    (twin := tmp_path / "twin").hardlink_to(path)
    write_safely(path, b"new")
    assert (twin.read_bytes(), path.samefile(twin), len(list(tmp_path.iterdir()))) == (b"new", True, 2)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
def test_a_write_keeps_the_owner(tmp_path):
    (path := tmp_path / "table").write_bytes(b"old")
    os.chown(path, 1234, 5678)
    write_safely(path, b"new")
    assert (path.read_bytes(), path.stat().st_uid, path.stat().st_gid) == (b"new", 1234, 5678)


def test_an_ascii_file_takes_new_text_as_utf_8(tmp_path):
    (path := tmp_path / "text").write_bytes(b"plain\n")
    file, _ = Source().text(path).spliced([Splice(path, 6, 6, "café 酒場\n")])
    assert file.encoded() == "plain\ncafé 酒場\n".encode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_merge_conflict_is_refused_at_its_line(tmp_path, newline):
    lines = ["-- a <<<<<<< in a comment is none", "<<<<<<< HEAD", "1", "=======", "2", ">>>>>>> theirs"]
    (path := tmp_path / "text").write_bytes(newline.join(lines).encode())
    with pytest.raises(InputError, match="text:2: this is a merge conflict marker from git"):
        Source().text(path)


@pytest.mark.parametrize("comment", ["敵の位置".encode("shift-jis"), b"\x81\x8d\x90", "é".encode() + b" \x9d"])
def test_a_comment_in_any_code_page_is_kept_to_the_byte(tmp_path, comment):
    (path := tmp_path / "text").write_bytes(data := b"x = 1 -- " + comment + b"\ny = 2\n")
    file = Source().text(path)
    assert (file.line(2).strip(), file.encoded()) == ("y = 2", data)
