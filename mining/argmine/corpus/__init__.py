"""A release: one annotation of each text, with splits and a data card, fit to be published."""
