"""Star Wars Galaxies: buildout tables, nested containers and planet tiles."""
