"""The user's own git, called without a shell. Nothing here writes to the working tree or the index."""

import os
import subprocess
import sys
import threading
import uuid
import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from os.path import isdir, lexists, realpath
from pathlib import Path
from typing import Any, Self

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_FILE_BYTES

# A hook inherits these, and they would point git at the hook's repository whichever folder it is asked about.
_OF_ANOTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
_SETTINGS = {"GIT_OPTIONAL_LOCKS": "0", "GIT_LITERAL_PATHSPECS": "1", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
_NO_CONSOLE = 0x08000000 if sys.platform == "win32" else 0


@dataclass(frozen=True)
class Commit:
    id: str
    date: str
    author: str
    subject: str


@dataclass(frozen=True)
class Repository:
    """A working tree, by the real path of its top folder."""

    root: Path

    @classmethod
    def holding(cls, path: Path) -> Self:
        """The innermost one that a path lies in, or lay in before it was deleted."""
        real = Path(realpath(path))
        try:
            top = cls(next(filter(isdir, (real, *real.parents)))).run("rev-parse", "--show-toplevel")
        except _RefusalError as error:
            cause = "this is not in a git repository" if "not a git repository" in error.cause else error.cause
            raise InputError(cause, path) from error
        return cls(Path(realpath(top.rstrip("\r\n"))))

    def commit_named(self, name: str) -> str:
        """The id of the commit that the user means by a branch, a tag, `HEAD~2` and so on."""
        if name.isprintable() and not name.startswith(("-", "^")):
            with suppress(_RefusalError):
                # In two steps, since a name such as :/words would take the suffix for more words.
                found = self.run("rev-parse", "--verify", "--quiet", name).strip()
                return self.run("rev-parse", "--verify", "--quiet", f"{found}^{{commit}}").strip()
        if self.run("rev-parse", "--is-shallow-repository").strip() == "true":
            cause = f"this shallow clone does not have {quoted(name)}. Fetch the history with git fetch --unshallow"
            raise InputError(f"{cause}, or with fetch-depth: 0 in GitHub Actions", self.root)
        raise InputError(f"this repository has no revision {quoted(name)}", self.root)

    def commits_touching(self, paths: Sequence[Path], most: int) -> list[Commit]:
        """Newest first."""
        options = ("--no-show-signature", "--encoding=UTF-8", "-z", f"--max-count={most}", "--format=%H%n%as%n%an%n%s")
        listed = self.run("log", *options, self.commit_named("HEAD"), "--", *map(realpath, paths))
        return [Commit(*entry.split("\n", 3)) for entry in listed.split("\0") if entry]

    def differing(self, old: str, new: str | None = None) -> list[Path]:
        """The files that may differ between two commits, or one and the working tree. None that does is left out."""
        listed = self.run("diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new or "HEAD", "--").split("\0")
        if new is None:
            # Unlike `git diff`, this can be told not to refresh the index.
            options = ("--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
            listed += [entry[3:] for entry in self.run("status", *options).split("\0")]
        files = []
        for name in filter(None, dict.fromkeys(listed)):
            files += self._differing_in(name, old, new) if isdir(self.root / name) else [self.root / name]
        return files

    def _differing_in(self, submodule: str, old: str, new: str | None) -> list[Path]:
        inner = Repository(self.root / submodule)
        if not lexists(inner.root / ".git"):
            return [inner.root]
        pins = [self.run("ls-tree", commit, "--", submodule).split()[2:3] for commit in (old, new) if commit]
        if all(pins):
            return inner.differing(*(inner.commit_named(pin) for (pin,) in pins))
        return [inner.root / name for name in inner.run("ls-files", "-z").split("\0") if name]

    def run(self, *arguments: str) -> str:
        with self.start(*arguments, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            output, complaint = process.communicate()
        if process.returncode:
            said = complaint.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
            raise _RefusalError(f"git {arguments[0]} failed: {said}", self.root)
        return os.fsdecode(output)

    def start(self, *arguments: str, **streams: Any) -> "subprocess.Popen[bytes]":
        environment = {name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_REPOSITORY}
        command = ["git", "-C", str(self.root), *arguments]
        try:
            return subprocess.Popen(
                command, stdout=subprocess.PIPE, env=environment | _SETTINGS, creationflags=_NO_CONSOLE, **streams
            )
        except OSError as error:
            raise InputError("revisions come from git, which is not installed or not on the PATH") from error


class _RefusalError(InputError):
    """Git ran, and said no."""


class ObjectReader:
    """A repository's trees and files through one process, since starting git for each would cost more than the rest."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, object_id: str, name: str) -> bytes:
        """An object as a checkout would write it at the path `name`: line ends and the user's filters are applied."""
        with self._lock:
            if self._process is None or self._process.returncode is not None:
                streams = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL, "bufsize": 0}
                self._process = self._repository.start("cat-file", "--batch", "--filters", **streams)
                weakref.finalize(self, _end, self._process)
            try:
                return _ask(self._process, object_id, name)
            except OSError as error:
                _end(self._process)
                raise InputError(str(error), self._repository.root / name) from error


def _ask(process: "subprocess.Popen[bytes]", object_id: str, name: str) -> bytes:
    assert process.stdin
    assert process.stdout
    # Git states the length before filtering, so the answer to a second, hopeless question marks the end.
    nothing = uuid.uuid4().hex
    process.stdin.write(os.fsencode(f"{object_id} {' '.join(name.splitlines())}\n{nothing} -\n"))
    answer, end = bytearray(), f"\n{nothing} missing\n".encode()
    while not answer.endswith(end):
        if not (piece := process.stdout.read(1 << 16)):
            raise OSError("git could not give this as it was in the revision")
        answer += piece
        if len(answer) > MAX_FILE_BYTES + 1024:
            raise OSError(f"in the revision this is over the limit of {MAX_FILE_BYTES >> 20} MiB a file")
    header, _, content = bytes(answer[: -len(end)]).partition(b"\n")
    if header.endswith(b" missing"):
        raise OSError("git does not have this as it was in the revision. Run git fetch here")
    return content


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        pass  # Leaving closes its pipes, at which it stops, and waits for it.
