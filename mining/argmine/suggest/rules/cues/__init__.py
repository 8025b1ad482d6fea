"""Finding cues: the patterns, and the matcher that applies them."""
