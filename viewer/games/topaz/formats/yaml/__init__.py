"""The files of a zone in LandSandBoat's data folder."""
