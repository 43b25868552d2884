"""The Star Wars Galaxies tab."""
