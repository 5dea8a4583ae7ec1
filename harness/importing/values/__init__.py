"""From the rows of a run of cases to their values and types."""
