"""The public functions, a module for each job. `argmine/__init__.py` names and exports them.

Each checks its arguments with `arguments`, and raises ArgmineError for input that it cannot use.
"""
