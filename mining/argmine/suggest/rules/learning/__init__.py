"""Fitting the rules to a team's annotated files."""
