"""Tableside, a referee that watches the table.

The names in `__all__` are the whole public API. Every other module and package is internal.
"""

from tableside._api import BoardReading, TablesideError, read_board

__all__ = ["BoardReading", "TablesideError", "read_board"]
