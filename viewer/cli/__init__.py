"""The command line: parse, call, print."""

from viewer.cli.app import main

__all__ = ["main"]
