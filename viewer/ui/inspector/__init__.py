"""The inspector: the probe in every frame and form."""
