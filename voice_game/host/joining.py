"""Taking a seat: a name, then a few seconds of voice."""

from voice_game.events import Offered, Typed
from voice_game.hearing.utterance import Utterance
from voice_game.hearing.voices import VoicePrint
from voice_game.host.asking import REPLY_TIME, confirm
from voice_game.host.commands import meaning_of
from voice_game.host.enrolment import remembered_voice, take_voice, takes_voices, warn_if_alike
from voice_game.host.interruptions import pause
from voice_game.host.naming import Name, NameCatcher, clash, is_name, short_name
from voice_game.host.requests import Input, Listen, Say, Talk
from voice_game.host.table import Table
from voice_game.referee.choices import Choices, Meaning

MOST_TEAM_VOICES = 4


def seat_named(table: Table, names: list[str]) -> Talk[None]:
    """Takes each name off the list once it is dealt with, so that an interruption loses nobody."""
    while names:
        if len(table.seating.seats) == table.seating.capacity:
            turned_away = table.phrases.listed(names)
            names.clear()
            yield table.remark("no_seat_for", players=turned_away, seats=table.seating.capacity)
        else:
            yield from _take_seat(table, names[0], sure_of_name=True, line=names)


def seat_table(table: Table) -> Talk[None]:
    """Until somebody says to start, or nobody else speaks up."""
    choices = table.phrases.choices("start", "just_start", "team", "wrong_name")
    catcher = NameCatcher(table, choices)
    while True:
        seated = table.seating.players
        reply = yield from _ask_name(table, table.say("next_name" if seated else "first_name"), choices, catcher)
        table.quick |= reply == Meaning("just_start")
        if reply == Meaning("wrong_name") and seated:
            table.seating.remove(seated[-1])
            table.seats_changed()
            yield table.remark("name_dropped", player=seated[-1])
        elif isinstance(reply, Name) or reply == Meaning("team"):
            yield from _seat_newcomer(table, reply)
        elif seated:
            return
        elif reply is None:
            yield from pause(table, table.say("nobody_there"))


def seat_one(table: Table) -> Talk[None]:
    choices = table.phrases.choices("nobody", "team")
    reply = yield from _ask_name(table, table.say("new_name"), choices, NameCatcher(table, choices))
    if isinstance(reply, Name) or reply == Meaning("team"):
        yield from _seat_newcomer(table, reply)


def _ask_name(table: Table, question: Say, choices: Choices, catcher: NameCatcher) -> Talk[Name | Meaning | None]:
    def understand(said: Input) -> Name | Meaning | None:
        if (meaning := meaning_of(said, choices)) or table.commands.given(said):
            return meaning
        if isinstance(said, Typed):
            text = " ".join(said.text.split())
            if not text:
                return Meaning("start")
            decent = not table.language.is_obscene(table.language.tokens(text)) or table.words().find((text.lower(),))
            return Name(text.title() if text.islower() else text) if is_name(text) and decent else Name("")
        return catcher.heard(said) if isinstance(said, Utterance) else None

    table.room.show(Offered(tuple(texts[0] for texts in choices.wordings.values())))
    missed = 0
    for _ in range(2):
        yield Say(question.line, meanwhile=lambda: table.prepare(catcher.vocabulary))
        reply: Name | Meaning | None = yield Listen(catcher.vocabulary, understand, table.after(REPLY_TIME + 2))
        if reply != Name(""):
            if reply:
                break
            continue
        missed, question = missed + 1, table.say("name_again")
    table.room.show(Offered())
    return reply or (Name("") if missed else None)


def _seat_newcomer(table: Table, reply: Name | Meaning) -> Talk[None]:
    if len(table.seating.seats) == table.seating.capacity:
        yield table.remark("table_full", seats=table.seating.capacity)
    elif not isinstance(reply, Name):
        yield from _seat_team(table)
    elif reply.text:
        yield from _take_seat(table, reply.text, sure_of_name=False)
    elif (yield from confirm(table, table.say("offer_short_name", called=(name := short_name(table))))):
        yield from _take_seat(table, name, sure_of_name=True)


def _take_seat(table: Table, player: str, *, sure_of_name: bool, line: list[str] | None = None) -> Talk[None]:
    called = ""
    if reason := clash(table, player):
        called = short_name(table)
        if sure_of_name:
            yield table.remark("goes_by", reason=table.phrases.text(reason, player=player), called=called)
        elif not (
            yield from confirm(
                table, table.say("may_go_by", reason=table.phrases.text(reason, player=player), called=called)
            )
        ):
            return
        player, called = (called, "") if reason == "name_taken" else (player, called)
    prints, greeting = remembered_voice(table, player), "welcome_back"
    if not prints:
        greeting = "seated" if table.room.ear else "seated_with_key"
        if takes_voices(table):
            question = "give_voice" if sure_of_name or called else "give_voice_if_right"
            name = called or player
            given = yield from take_voice(table, name, table.say(question, player=name), "no", "use_key")
            if given == Meaning("no") and not sure_of_name:
                return
            prints = [] if isinstance(given, Meaning) else [given] if given else None
            greeting = "seated_with_voice" if prints else "seated_with_key" if given else "seated_unheard"
    table.seating.add(player, called, prints)
    if line:
        line.pop(0)
    table.seats_changed()
    if table.seating.microphones > 1:
        greeting = "seated_at_microphone"
    yield table.remark(greeting, player=called or player, key=table.seating.seats[player].key)
    yield from warn_if_alike(table, player)


def _seat_team(table: Table) -> Talk[None]:
    team, prints = short_name(table), list[VoicePrint]()
    while takes_voices(table) and len(prints) < MOST_TEAM_VOICES:
        given = yield from take_voice(
            table, team, table.say("next_of_team" if prints else "first_of_team", team=team), "done"
        )
        if not isinstance(given, dict):
            break
        prints.append(given)
    table.seating.add(team, "", prints or None)
    table.seats_changed()
    yield table.remark("team_seated", team=team, key=table.seating.seats[team].key)
