"""Reading and writing the servers' SQL dumps and LandSandBoat's zone YAML."""
