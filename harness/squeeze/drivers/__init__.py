"""Programs that run inside the guards. They are read as files, and never imported."""
