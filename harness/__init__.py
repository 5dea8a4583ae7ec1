"""A workbench for code golf: judge, rank, fuzz and shorten solutions."""

__version__ = "1.1.0"
