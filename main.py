"""Runs the `coordscope` command from a checkout."""

from viewer.cli import main

if __name__ == "__main__":
    main()
