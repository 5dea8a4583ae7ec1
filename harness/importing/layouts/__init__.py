"""A module for each way to lay out cases. Each has `propose(document)`, and none knows of another."""
