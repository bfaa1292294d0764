import pytest

from bot.demo.markdown import parse


def spelt(nodes):
    """The tree in brief, as in "bold(a)"."""
    return "".join(
        node
        if isinstance(node, str)
        else f"{node['kind']}({node.get('text') or spelt(node.get('children', ()))})"
        for node in nodes
    )


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("**a** *b* _c_ __d__ ~~e~~", "bold(a) italic(b) italic(c) underline(d) strike(e)"),
        ("***a***", "bold(italic(a))"),
        ("**a\nb**", "bold(a\nb)"),
        ("2 * 3 * 4, top_bottom_x, **open", "2 * 3 * 4, top_bottom_x, **open"),
        (r"\*\*a\*\* \<@1> **b\***", "**a** <@1> bold(b*)"),
        ("`**a**` ``b`c``", "code(**a**) code(b`c)"),
        ("```py\n# a\n```\nb", "codeblock(# a)b"),
        ("# a\n## b\n### c\n-# **d**\ne # f\n#1", "h1(a)h2(b)h3(c)small(bold(d))e # f\n#1"),
        ("- a\n2. b\n-c", "item(a)item(b)-c"),
        ("> a\n> - b\nc", "quote(a\nitem(b))c"),
        (">>> a\n> b", "quote(a\n> b)"),
        ("[**a**](https://b.example) https://c.example.", "link(bold(a)) link(https://c.example)."),
        ("[a](javascript:b) <b>c</b>", "[a](javascript:b) <b>c</b>"),
    ],
)
def test_styles_and_blocks(text, tree):
    assert spelt(parse(text)) == tree


@pytest.mark.parametrize(
    ("text", "node"),
    [
        ("<:card_AS_1:12>", {"kind": "emoji", "name": "card_AS_1", "id": "12"}),
        ("<t:60:R>", {"kind": "time", "seconds": "60", "style": "R"}),
        ("<t:60>", {"kind": "time", "seconds": "60", "style": None}),
        ("<@!12>", {"kind": "user", "id": "12"}),
        ("<@&12>", {"kind": "role", "id": "12"}),
        ("</moderate end:12>", {"kind": "command", "path": "moderate end"}),
        ("<#12>", {"kind": "jump", "channel": "12", "children": []}),
        (
            "[a](<https://discord.com/channels/@me/2/3>)",
            {"kind": "jump", "channel": "2", "message": "3", "children": ["a"]},
        ),
    ],
)
def test_what_discord_puts_in_brackets(text, node):
    assert parse(text) == [node]
