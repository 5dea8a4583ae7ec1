"""The search for shorter code."""
