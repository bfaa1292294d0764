"""Routes about a guild's members."""

from bot.demo.standin.entities import Guild
from bot.demo.standin.errors import Code, refusal
from bot.demo.standin.payload import Payload
from bot.demo.standin.routes.route import Call, Route


def get_member(call: Call) -> Payload:
    guild = guild_of(call)
    user = call.world.users.get(int(call.path["user"]))
    if user is None:
        raise refusal(Code.UNKNOWN_USER)
    if not user.is_in(guild):
        raise refusal(Code.UNKNOWN_MEMBER)
    return user.member_payload(guild)


def guild_of(call: Call) -> Guild:
    guild = next((each for each in call.world.guilds if str(each.id) == call.path["guild"]), None)
    if guild is None:
        raise refusal(Code.UNKNOWN_GUILD)
    if not guild.has_bot:
        raise refusal(Code.MISSING_ACCESS)
    return guild


ROUTES = (Route("GET", "/guilds/{guild}/members/{user}", get_member),)
