"""Where a text comes from, and the markup that it may be in."""
