"""Between the disk and the model."""
