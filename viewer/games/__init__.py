"""Each game's frames, readers and checks, behind the one interface in `base`. No Qt."""
