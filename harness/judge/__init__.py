"""Decides what is right: suites, comparison, form detection, ranking, regressions and fuzzing."""
