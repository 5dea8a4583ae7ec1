"""Runs solutions under guards. Knows nothing of right and wrong."""
