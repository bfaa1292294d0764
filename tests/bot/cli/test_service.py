import logging

from bot.cli.service import _Censor


def test_no_token_reaches_the_log():
    text = "sesame failed for /api/v10/webhooks/12/aW50Z_X-Jh/messages/@original"
    line = _Censor("sesame").format(logging.makeLogRecord({"msg": text}))
    assert line.endswith("[token] failed for /api/v10/webhooks/12/[token]/messages/@original")
