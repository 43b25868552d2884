import shutil
from pathlib import Path

import pytest

from tests.repositories import commit, git
from viewer.files.errors import InputError
from viewer.files.revision import Revision
from viewer.files.source import Source


def test_a_revision_has_the_files_and_folders_of_its_time(tmp_path, monkeypatch):
    repository = commit(tmp_path / "r", {"a/naïve one.txt": "old\n", "gone/b.bin": b"\0\n\xff\n"})
    shutil.rmtree(repository / "gone")
    commit(repository, {"a/naïve one.txt": "new\n", "a/later.txt": "x"})
    (tmp_path / "outside.txt").write_text("outside")
    monkeypatch.chdir(repository / "a")
    old = Revision.of(Path("../gone/b.bin"), "HEAD~1")

    assert Source(store=old).text(Path("naïve one.txt")).text == "old\n"
    assert old.read(Path("../gone/b.bin")) == b"\0\n\xff\n"
    assert old.children(Path()) == [Path("naïve one.txt")]
    assert [files for _, _, files in old.walk(repository)] == [[], ["naïve one.txt"], ["b.bin"]]
    assert old.is_dir(repository / "gone")
    assert not old.exists(Path("later.txt"))
    assert old.read(tmp_path / "outside.txt") == b"outside"
    with pytest.raises(InputError, match="HEAD~1 has no such file"):
        old.read(Path("later.txt"))


def test_line_ends_are_those_that_a_checkout_would_write(tmp_path):
    commit(tmp_path, {".gitattributes": "*.txt text eol=crlf\n", "a.txt": "1\r\n2\r\n", "b.md": "3\n"})
    head = Revision.of(tmp_path, "HEAD")
    assert (head.read(tmp_path / "a.txt"), head.read(tmp_path / "b.md")) == (b"1\r\n2\r\n", b"3\n")


def test_a_submodule_is_as_the_revision_pinned_it(tmp_path):
    inner, outer = commit(tmp_path / "inner", {"t/a.txt": "old"}), commit(tmp_path / "outer")
    git(outer, "submodule", "add", inner, "dsrc")
    commit(outer)
    commit(outer / "dsrc", {"t/a.txt": "new"})
    assert Revision.of(outer, "HEAD").read(outer / "dsrc/t/a.txt") == b"old"
    assert Revision.of(outer / "dsrc/t", "HEAD").read(outer / "dsrc/t/a.txt") == b"new"


def test_links_and_worktrees_lead_to_the_same_history(tmp_path, monkeypatch):
    repository = commit(tmp_path / "r", {"t/a.txt": "old"})
    try:
        (repository / "alias").symlink_to("t")
    except OSError:
        pytest.skip("this user may not make links")
    commit(repository)
    git(repository, "worktree", "add", tmp_path / "w")
    (tmp_path / "link").symlink_to(tmp_path / "w")
    (tmp_path / "w/alias").unlink()
    commit(tmp_path / "w", {"t/a.txt": "new"})
    monkeypatch.setenv("GIT_DIR", str(repository / ".git"))  # As in a hook.
    assert Revision.of(tmp_path / "link/t", "HEAD~1").read(tmp_path / "link/alias/a.txt") == b"old"
