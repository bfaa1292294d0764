"""The REST routes that the stand-in knows."""

from bot.demo.standin.routes import application, channels, interactions, members, scheduled_events

ROUTES = (
    *interactions.ROUTES,
    *channels.ROUTES,
    *members.ROUTES,
    *scheduled_events.ROUTES,
    *application.ROUTES,
)
