"""Copies all of an SQLite database into an empty one on PostgreSQL."""

from collections import Counter

from sqlalchemy import delete, func, insert, select

from db.connection.address import DatabaseProblem
from db.connection.claims import OWNER
from db.connection.database import Database
from db.models import Base, NoteRow, ResultRow

BATCH = 1000


async def copy_all(source: Database, target: Database) -> Counter[str]:
    """All or nothing. Returns the rows copied, by table. Raises `DatabaseProblem`."""
    copied: Counter[str] = Counter()
    async with source.read() as old, target.write(is_long=True) as new:
        await new.execute(delete(NoteRow).where(NoteRow.name != OWNER))
        for table in Base.metadata.sorted_tables:
            if table is not NoteRow.__table__ and await new.scalar(select(select(table).exists())):
                raise DatabaseProblem(
                    "The database in DATABASE_URL is not empty, so nothing was copied. "
                    "Create a new one."
                )
            async for rows in (await old.stream(select(table))).mappings().partitions(BATCH):
                await new.execute(insert(table), list(map(dict, rows)))
                copied[table.name] += len(rows)
        # Results came with their numbers, so the sequence has not counted them.
        sequence = func.pg_get_serial_sequence(ResultRow.__tablename__, "number")
        await new.execute(select(func.setval(sequence, func.max(ResultRow.number))))
    return copied
