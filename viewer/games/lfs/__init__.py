"""Live for Speed: a moving car and its OutSim vectors."""
