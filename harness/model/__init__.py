"""Frozen values with no I/O, shared by every other layer."""
