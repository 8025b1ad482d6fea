"""propstore: the classic store with its sidecar, and the source batches of later versions."""
