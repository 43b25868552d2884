"""FUEL: meshes crossing between axis conventions."""
