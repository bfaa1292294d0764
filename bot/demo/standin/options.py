"""What can be chosen about the stand-in."""

from dataclasses import dataclass


@dataclass(slots=True, kw_only=True)
class Options:
    """Times are in seconds. All but `shards` and `seed` may be changed in mid-run."""

    token: str = "stand-in-token"
    # The number that Discord recommends. A bot may identify with another.
    shards: int = 1
    seed: int = 0
    # Whether people may add the app to their accounts, as well as to guilds.
    user_install: bool = False
    # An address that the application names for its interactions. Nothing is sent to it.
    interactions_url: str | None = None
    # Drawn afresh for each leg of a REST call and for each gateway event.
    delay: tuple[float, float] = (0.0, 0.0)
    # If false, a gateway event with a short delay overtakes one with a long delay.
    keep_order: bool = True
    # Whether the bot hears MESSAGE_UPDATE for its own edits.
    echo_edits: bool = True
    limits: bool = True
    # How many posts, edits and deletions a channel takes, and in how many seconds, in place of
    # Discord's figures. It holds even without `limits`.
    channel_limit: tuple[int, float] | None = None
    # Whether redraws through an interaction use up the channel's limit, which is undocumented.
    answers_count: bool = False
    # Whether the first follow-up replaces "thinking…". Discord has deprecated that.
    follow_up_fills: bool = True
    # Whether old versions of messages, and payloads of answered interactions, are kept.
    history: bool = True
    answer_deadline: float = 3.0
    # How long an interaction's token lasts.
    token_seconds: float = 15 * 60.0
    # `max_concurrency` IDENTIFYs are allowed in this time. Discord's is 5, and 0 is no limit.
    identify_seconds: float = 0.0
    max_concurrency: int = 1
    # What is left of the day's 1,000 IDENTIFYs before this run, and when that count starts afresh.
    identifies_left: int = 1000
    identifies_reset_seconds: float = 24 * 60 * 60.0
    heartbeat_interval: float = 41.25
    # Added to a heartbeat's ACK. One that beats discord.py's note of the sending is taken as late.
    ack_delay: float = 0.0
