"""A plugin, not a conftest.py: the main suite would load that, and has no need of Pillow."""

import shlex
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.screen.desktop import Desktop

PROJECT = Path(__file__).resolve().parents[2]


def pytest_addoption(parser):
    checkout = shlex.join([sys.executable, str(PROJECT / "main.py")])
    parser.addoption("--program", default=checkout, help="the command that starts Coordscope; main.py unless given")


@pytest.fixture
def examples():
    return PROJECT / "resources" / "examples"


@pytest.fixture
def desktop(request, tmp_path):
    with ExitStack() as processes:
        yield Desktop(shlex.split(request.config.getoption("program")), tmp_path, processes)
