"""Rebuilding the annotation of a long essay by keys, wording included."""
