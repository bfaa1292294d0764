"""Puts a game's drawings together: its text, and its picture for a reader who wants one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.draw.card_words import letters
from bot.draw.layout import PaintJob, Picture
from bot.draw.screen import Illustration, Screen
from bot.draw.voice import Voice
from bot.host.cog import AnyGameCog
from bot.host.scene import Scene
from games.words import say

ALT_TEXT = say("The card table. To have it as text, turn pictures off in /preferences.")


def draw_scene(game: AnyGameCog, scene: Scene[Any, Any], voice: Voice) -> Screen:
    """A seat's hand, or for a spectator the table."""
    screen = game.table(scene) if scene.seat is None else game.hand(scene)
    picture = game.picture(scene) if voice.shows_pictures else None
    return illustrated(screen, picture, game.caption(scene), voice) if picture else screen


def illustrated(
    screen: Screen, picture: Picture, caption: Sequence[str], voice: Voice, alt_text: str = ALT_TEXT
) -> Screen:
    job = PaintJob(picture, voice.faces.pack, letters(voice.faces.pack))
    return replace(screen, illustration=Illustration(job, list(filter(None, caption)), alt_text))
