"""Routes that act with an interaction's token, and so need no permission in the channel."""

from bot.demo.standin.entities import EPHEMERAL, Message
from bot.demo.standin.errors import Code, refusal
from bot.demo.standin.interactions import Answer, Interaction, Kind
from bot.demo.standin.payload import Payload
from bot.demo.standin.routes.route import Call, Route, check_reachable
from bot.demo.standin.sizes import check_length

ANSWERS = {
    Kind.COMMAND: {Answer.MESSAGE, Answer.THINKING},
    Kind.COMPONENT: {Answer.MESSAGE, Answer.THINKING, Answer.DEFERRED, Answer.REDRAW},
    Kind.AUTOCOMPLETE: {Answer.CHOICES},
}
MAX_USER_INSTALL_FOLLOW_UPS = 5


def callback(call: Call) -> Payload | None:
    """Take the one answer. An answer that is refused leaves the interaction open to another."""
    interaction = call.interactions.get(call.path["token"])
    if interaction is None or str(interaction.id) != call.path["interaction"]:
        raise refusal(Code.UNKNOWN_INTERACTION)
    if interaction.answer:
        raise refusal(Code.ALREADY_ACKNOWLEDGED)
    if interaction.age > call.world.options.answer_deadline:
        raise refusal(Code.UNKNOWN_INTERACTION)
    if call.body["type"] not in ANSWERS[interaction.kind]:
        raise refusal(Code.INVALID_FORM_BODY, f"an answer of type {call.body['type']}")
    _check_place(interaction)

    answer = Answer(call.body["type"])
    response = _carry_out(call, interaction, answer, call.body.get("data") or {})
    interaction.record_answer(answer, response)
    if "with_response" not in call.query:
        return None

    summary: Payload = {"id": str(interaction.id), "type": interaction.kind}
    resource: Payload = {"type": answer}
    if response:
        summary["response_message_id"] = str(response.id)
        summary["response_message_loading"] = response.current.loading
        summary["response_message_ephemeral"] = response.ephemeral
        if answer in (Answer.MESSAGE, Answer.REDRAW):
            resource["message"] = response.payload()
    return {"interaction": summary, "resource": resource}


def follow_up(call: Call) -> Payload:
    """Post a reply. One that fills a "thinking" message keeps that message's audience."""
    interaction = _token_holder(call)
    if interaction.owners.is_user_only and interaction.follow_ups >= MAX_USER_INSTALL_FOLLOW_UPS:
        raise refusal(Code.TOO_MANY_FOLLOW_UPS)
    response = interaction.response
    fills = call.world.options.follow_up_fills
    if fills and response and response.current.loading and not response.deleted:
        message = call.world.edit(response, call.body, call.uploads)
    else:
        message = _reply(call, interaction, call.body)
    interaction.follow_ups += 1
    return message.payload()


def get_message(call: Call) -> Payload:
    return _message(call).payload()


def edit_message(call: Call) -> Payload:
    return _redraw(call, _message(call), call.body).payload()


def delete_message(call: Call) -> None:
    call.world.delete(_message(call))


def _carry_out(
    call: Call, interaction: Interaction, answer: Answer, data: Payload
) -> Message | None:
    """Do what the answer asks, and return the message that "@original" will name."""
    match answer:
        case Answer.MESSAGE | Answer.THINKING:
            return _reply(call, interaction, data, loading=answer is Answer.THINKING)
        case Answer.REDRAW:
            assert interaction.message, "only a component may be answered so"
            return _redraw(call, interaction.message, data)
        case Answer.DEFERRED:
            return interaction.message
        case Answer.CHOICES:
            check_length("choices", data["choices"], 25)
            interaction.choices = data["choices"]
            return None


def _reply(
    call: Call, interaction: Interaction, body: Payload, *, loading: bool = False
) -> Message:
    message = interaction.new_reply(ephemeral=bool(body.get("flags", 0) & EPHEMERAL))
    interaction.replies.append(call.world.post(message, body, call.uploads, loading=loading))
    return message


def _redraw(call: Call, message: Message, body: Payload) -> Message:
    call.limits.charge_redraw(message)
    return call.world.edit(message, body, call.uploads)


def _token_holder(call: Call) -> Interaction:
    interaction = call.interactions.get(call.path["token"])
    if interaction is None or interaction.answer is None:
        raise refusal(Code.UNKNOWN_WEBHOOK)
    if interaction.token_revoked or interaction.age > call.world.options.token_seconds:
        raise refusal(Code.INVALID_WEBHOOK_TOKEN)
    call.headers = call.limits.charge_token(interaction.id)
    _check_place(interaction)
    return interaction


def _check_place(interaction: Interaction) -> None:
    check_reachable(interaction.channel, by_user_install=interaction.owners.installer is not None)


def _message(call: Call) -> Message:
    interaction = _token_holder(call)
    wanted = call.path["message"]
    if wanted == "@original":
        message = interaction.response
    else:
        reachable = filter(None, (interaction.response, *interaction.replies))
        message = next((each for each in reachable if str(each.id) == wanted), None)
    if message is None or message.deleted:
        raise refusal(Code.UNKNOWN_MESSAGE)
    return message


WEBHOOK = "/webhooks/{app}/{token}"
MESSAGE = WEBHOOK + "/messages/{message}"

ROUTES = (
    Route("POST", "/interactions/{interaction}/{token}/callback", callback, token="interaction"),
    Route("POST", WEBHOOK, follow_up, token="interaction"),
    Route("GET", MESSAGE, get_message, token="interaction"),
    Route("PATCH", MESSAGE, edit_message, token="interaction"),
    Route("DELETE", MESSAGE, delete_message, token="interaction"),
)
