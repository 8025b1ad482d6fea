"""Ranking link targets, and telling for from against."""
