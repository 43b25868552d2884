"""The game's maps and levels."""
