"""The game's files and packets, and our own recordings."""
