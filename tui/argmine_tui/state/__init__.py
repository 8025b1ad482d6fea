"""An open document and what is derived from it. Nothing here knows of a screen."""
