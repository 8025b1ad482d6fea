"""Verdicts in plain words. The command line, the app and the report all show these."""
