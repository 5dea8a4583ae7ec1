"""Quick, unofficial runs of candidates, under the usual guards."""
