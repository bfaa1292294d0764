"""Stores the tokens of clicks, so that messages which only a token can edit survive a restart."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import delete, select

from db.connection.database import Database, from_row, upsert
from db.models import MatchRow, TokenRow
from db.values.matches import UNFINISHED


@dataclass(frozen=True, slots=True)
class SavedToken:
    match_id: int
    user_id: int
    """Whose click it was."""
    kind: str
    """What the message is, such as that person's hand."""
    message_id: int
    click: dict[str, Any]
    expires_at: float


class TokenStore:
    """Every method may raise `Unavailable`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, token: SavedToken) -> None:
        async with self._database.write() as connection:
            await upsert(connection, TokenRow, [asdict(token)])

    async def delete(self, match_id: int, user_id: int, kind: str) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                delete(TokenRow).filter_by(match_id=match_id, user_id=user_id, kind=kind)
            )

    async def load(self, match_id: int) -> list[SavedToken]:
        """A match's tokens, oldest first."""
        query = select(TokenRow).filter_by(match_id=match_id).order_by(TokenRow.expires_at)
        async with self._database.read() as connection:
            return [from_row(SavedToken, row) for row in await connection.execute(query)]

    async def purge(self, date: float) -> None:
        """Delete expired tokens, except in a match in play, where one marks a stale hand."""
        is_in_play = select(MatchRow).where(
            MatchRow.id == TokenRow.match_id, MatchRow.status.in_(UNFINISHED)
        )
        is_spent = (TokenRow.expires_at <= date) & ~is_in_play.exists()
        async with self._database.read() as connection:
            is_due = await connection.scalar(select(select(TokenRow).where(is_spent).exists()))
        if is_due:
            async with self._database.write() as connection:
                await connection.execute(delete(TokenRow).where(is_spent))
