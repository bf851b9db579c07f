"""Running a model over labelled recordings, and the papers' experiments."""
