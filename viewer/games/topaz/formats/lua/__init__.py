"""The scripts of a zone: paths, spawn lists, trigger areas and teleports."""
