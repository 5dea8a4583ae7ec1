"""Turns values into text. Prints nothing."""
