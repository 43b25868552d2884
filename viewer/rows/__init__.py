"""Documents and the rows in them: placing, listing, selecting, matching and rewriting. Knows no game."""
