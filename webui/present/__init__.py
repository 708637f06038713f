"""Things as the page's scripts want them."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
