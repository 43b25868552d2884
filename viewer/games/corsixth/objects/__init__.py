"""Objects and their footprints: the shift that the engine gives them, and how they are shown."""
