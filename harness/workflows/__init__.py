"""What the commands do, from a workspace to a result. Prints nothing."""
