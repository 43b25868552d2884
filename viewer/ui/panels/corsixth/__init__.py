"""The CorsixTH tab."""
