"""A loopback stand-in for Discord's REST API and gateway, which drives a real bot process.

    async with StandIn() as discord:
        channel, ann = discord.channel(), discord.user("Ann")
        await BotProcess(discord, folder, module="benchmarks.floor").start()
        command = await discord.slash(ann, channel, "floor").answered()
        await discord.click(ann, command.response, "Slap").answered()
        assert "Clicks: 1" in command.response.text

Start reading at `standin.py`. A request passes through `rest.py` to a handler in `routes/`, which
changes the `World`; the world then tells the bot through `gateway.py` and any onlooker through
`watch.py`. The demo and the tests are both onlookers.
"""
