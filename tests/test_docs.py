import doctest
import re
import shlex
from pathlib import Path

import pytest

from viewer.learn.reference import conventions_page

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_api_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "docs/command-line.md"])
def test_the_commands_print_what_the_page_shows(cli, page):
    examples = re.findall(r"^\$ coordscope (.*)\n((?:[^$`].*\n)+)", read(page), re.MULTILINE)
    assert examples
    for command, printed in examples:
        assert cli(*shlex.split(command))[1] == printed


def test_the_conventions_page_is_the_models():
    assert read("docs/conventions.md") == conventions_page()


def test_every_link_leads_to_a_file():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", read(page))]
    assert len(links) > 10
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", read("README.md"), re.MULTILINE)
    assert command in read(".ci/run")
