"""Other tools' formats: a module or a package for each, and a row for it in `table`."""
