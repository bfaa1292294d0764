"""`parlour export`: the stored matches, one record a line, or their results as CSV."""

import codecs
import json
import sys
from functools import partial

from bot.cli.problem import Problem
from bot.cli.service import run_with_settings
from bot.draw import sheets
from bot.draw.faces import Faces
from bot.draw.language import Language
from bot.draw.voice import Voice
from bot.settings import Settings
from db.connection.database import Database
from db.events.rulings import Rulings
from db.matches.export import every_match, outcome_of, record_of
from db.matches.visibility import EVERYTHING


def main(unfinished: bool, csv: bool) -> int:
    if csv and unfinished:
        raise Problem("An unfinished match has no result for --csv. Leave out --unfinished.")
    return run_with_settings(_export_csv if csv else partial(_export, unfinished=unfinished))


async def _export(settings: Settings, *, unfinished: bool) -> None:
    async with Database.open_read_only(settings.database_url) as database:
        async for stored in every_match(database, unfinished=unfinished):
            print(json.dumps(record_of(stored.match, stored.log) | outcome_of(stored.result)))


async def _export_csv(settings: Settings) -> None:
    voice = Voice(Language(), Faces())
    # As bytes, so that neither the terminal's encoding nor its line endings get in.
    output = codecs.getwriter(sheets.ENCODING)(sys.stdout.buffer, "replace")
    async with Database.open_read_only(settings.database_url) as database:
        table = sheets.ResultSheet(await Rulings(database).find(EVERYTHING))
        output.write(sheets.line(["Server", "Match", *table.heading], voice))
        async for stored in every_match(database, unfinished=False):
            match = stored.match
            if stored.result:
                ids = [f"#{match.club_id}", f"#{match.id}"]
                output.write(sheets.line([*ids, *table.result_row(match, stored.result)], voice))
        for ruling in table.unplayed:
            output.write(sheets.line([f"#{ruling.guild_id}", "", *table.ruling_row(ruling)], voice))
