"""Finds the lessons, so that adding one means adding its file and nothing else."""

import tomllib
from functools import cache
from pathlib import Path

from games.catalogue import all_games
from games.lessons.lesson import Lesson

FOLDER = Path(__file__).parent / "data"


@cache
def lesson_files() -> dict[str, Path]:
    """By name. Those that teach no one game come first."""
    files = sorted(FOLDER.glob("*.toml"), key=lambda file: (file.stem in all_games(), file.stem))
    return {file.stem: file for file in files}


def has_lesson(name: str) -> bool:
    return name in lesson_files()


@cache
def all_lessons() -> dict[str, Lesson]:
    """Raises pydantic's `ValidationError` if a file is not a lesson."""
    return {
        name: Lesson.model_validate(tomllib.loads(file.read_text("utf-8")) | {"name": name})
        for name, file in lesson_files().items()
    }
