"""CorsixTH: a flat world of tiles, seen isometrically."""
