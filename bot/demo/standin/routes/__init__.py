"""The REST routes that the stand-in knows."""

from bot.demo.standin.routes import application, channels, interactions, members

ROUTES = (*interactions.ROUTES, *channels.ROUTES, *members.ROUTES, *application.ROUTES)
