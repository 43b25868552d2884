"""Documents, placements and problems; reading text and saving it safely. Knows no game."""
