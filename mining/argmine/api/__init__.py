"""The public functions, a module for each job. `argmine/__init__.py` names and exports them.

Each is `@checked` against its annotations, and raises ArgmineError for input that it cannot use.
"""
