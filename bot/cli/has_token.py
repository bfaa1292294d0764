"""For `make run`: exits with 1, after saying how to get a token, if none is set."""

from bot.settings import GET_A_TOKEN, BadSetting, load_settings


def main() -> int:
    try:
        if load_settings().token.get_secret_value():
            return 0
    except BadSetting:
        # The bot is about to start, and will say what is wrong.
        return 0
    print(f"DISCORD_TOKEN is not set, so here is the demo instead.\n{GET_A_TOKEN}\n")
    return 1


if __name__ == "__main__":
    raise SystemExit(main())
