"""The public functions, a module for each job. `argmine/__init__.py` names and exports them.

Each is `@checked` against its annotations, and raises ArgmineError for input that it cannot use.
A result prints as its command does, and its `record()` is what `--json` prints.
"""
