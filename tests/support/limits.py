"""Discord's limits on a message."""


def _length(text):
    """Discord counts UTF-16 units."""
    return len((text or "").encode("utf-16-le")) // 2


def check_limits(screen):
    """Needs a running event loop, since it builds the message as it would be sent."""
    message = screen.as_edit()
    assert _length(message["content"]) <= 2000
    for embed in message["embeds"]:
        assert _length(embed.title) <= 256
        assert _length(embed.description) <= 4096
        assert _length(embed.footer.text) <= 2048
        assert len(embed) <= 6000
    rows = message["view"].to_components()
    assert len(rows) <= 5
    ids = []
    for row in rows:
        assert 1 <= len(row["components"]) <= 5
        for control in row["components"]:
            ids += [control["custom_id"]] if "custom_id" in control else []
            if "options" in control:
                values = [option["value"] for option in control["options"]]
                assert 1 <= len(values) == len(set(values)) <= 25
                assert all(1 <= _length(option["label"]) <= 100 for option in control["options"])
                assert _length(control["placeholder"]) <= 150
            else:
                assert control.get("label") or control.get("emoji")
                assert _length(control.get("label")) <= 80
    assert len(ids) == len(set(ids)), ids
    assert all(_length(custom_id) <= 100 for custom_id in ids)
