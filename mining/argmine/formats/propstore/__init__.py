"""propstore: the classic store with its sidecar, and the source batches of later versions."""

from argmine.formats.propstore import batch, store

__all__ = ["batch", "store"]
