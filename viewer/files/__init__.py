"""Bytes and text: where they come from, how they are changed, and saving them safely. Knows no game."""
