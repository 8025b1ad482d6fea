"""Other tools' formats. `table` lists them, and `exporter` and `importer` are the ways in."""
