"""The placement tables of a SQL dump."""
