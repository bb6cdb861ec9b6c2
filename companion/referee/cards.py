"""The old home of `Faces`."""

from companion.referee.recognising import Faces

__all__ = ["Faces"]
