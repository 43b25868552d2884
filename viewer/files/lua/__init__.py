"""Lua source read as written: its calls, tables and constants, with their places. Nothing is executed."""
