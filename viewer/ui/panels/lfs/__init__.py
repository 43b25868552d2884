"""The Live for Speed tab."""
