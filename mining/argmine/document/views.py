"""How a document shows itself in a notebook.

The picture is drawn by the report, which is built on the model. So the model does not import it:
`argmine/__init__.py` hands it over here.
"""

from collections.abc import Callable
from typing import Any

as_html: Callable[[Any], str]
