"""Annotations on layers over a text: what brat, INCEpTION and other span tools have in common."""
