"""The REST routes that the stand-in knows."""

from . import application, channels, interactions
from .route import Call

ROUTES = (*interactions.ROUTES, *channels.ROUTES, *application.ROUTES)

__all__ = ["ROUTES", "Call"]
