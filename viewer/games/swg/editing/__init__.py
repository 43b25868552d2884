"""Edits to a scene: a writer for each form of file, new rows, and the commands and fixes made of them."""
