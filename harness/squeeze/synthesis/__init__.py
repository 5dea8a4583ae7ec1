"""Finds shorter expressions from the values that the running solution gives them. See docs/squeeze.md."""
