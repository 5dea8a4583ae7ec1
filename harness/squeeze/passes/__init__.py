"""Rewrites that may make code shorter. None need be right: the judge checks each. See docs/rewrites.md."""
