from tests.house.conftest import players

__all__ = ["players"]
