"""Comparing what is open with another version: the list under the picture, and its menu."""
