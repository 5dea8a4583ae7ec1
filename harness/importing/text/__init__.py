"""A text as lines, and the judgements about them that several layouts share."""
