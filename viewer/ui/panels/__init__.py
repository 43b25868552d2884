"""One package a game: its picture and the controls beside it."""
