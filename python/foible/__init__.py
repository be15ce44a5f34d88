"""Chess opponents with character, for python-chess boards."""

from ._bot import Bot, Choice
from ._program import FoibleError

__all__ = ["Bot", "Choice", "FoibleError"]
