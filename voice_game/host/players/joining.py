"""Taking a seat, with a name and a few seconds of voice, and leaving it."""

from dataclasses import replace

from voice_game.host.dialogue.options import take_option
from voice_game.host.dialogue.questions import CANCEL, NO, anyone_objects, ask_who, confirm
from voice_game.host.dialogue.requests import (
    Cancelled,
    Get,
    GetVoice,
    IsAnother,
    Listen,
    Reseat,
    Say,
    TakeVoice,
    Talk,
    remark,
    say,
)
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.naming import clash, short_name
from voice_game.host.players.teams import seat_team, seat_teams
from voice_game.referee.choices import Meaning
from voice_game.words.folding import find_name

NAME_TIME = 8  # seconds
UNCAUGHT = Meaning("name")  # a try at a name, with no name in its detail
CROWD = Meaning("crowd")  # too many to give their names
JOINING_REPLIES = ("start", "just_start", "team", "teams", "crowd", "wrong_name", "cancel")
JOINING = Listen(JOINING_REPLIES, NAME_TIME, also="name", keys="text", expects="a_name_or_start")


def seat_named(names: list[str], *, greet: bool) -> Talk[None]:
    """Takes each name off the list once it has a seat, so that an interruption loses nobody."""
    while names:
        setup: Setup = yield Get.SETUP
        if setup.seats.is_full:
            turned_away = setup.phrases.listed(names)
            names.clear()
            yield remark("no_seat_for", players=turned_away, seats=setup.seats.capacity)
        else:
            greetings = yield from _take_seat(names[0], setup, sure_of_name=True)
            names.pop(0)
            if greet or greetings[0].phrase != "welcome_back":  # a table that has just said who it is needs none
                yield from greetings


def seat_table() -> Talk[None]:
    """Until somebody says to start. Raises Cancelled if the table backs out."""
    has_heard_how = False  # to give a voice
    while True:
        seats = (yield Get.SETUP).seats
        listen = JOINING.but(offers=lambda reply: reply not in (CANCEL, CROWD) and not reply.detail)
        listen = listen if seats.taken else listen.but(expects="a_name")
        reply = yield from _ask_name(say("next_name" if seats.taken else "first_name"), listen)
        reply = reply or (yield from _wait_for_a_name(listen))
        if reply == CANCEL:
            raise Cancelled
        if reply.name == "teams":
            return (yield from seat_teams(int(reply.detail)))
        if reply == Meaning("just_start"):
            yield Reseat(replace(seats, quick=True))
        if reply == Meaning("wrong_name") and seats.taken:
            yield Reseat(seats.without(seats.players[-1]))
            yield remark("name_dropped", player=seats.players[-1])
        elif reply == CROWD:
            yield remark("tip_teams")
        elif reply.name in ("name", "team"):
            greetings = yield from _seat_newcomer(reply, briefly=has_heard_how)
            yield from (each for each in greetings if each.phrase != "seated_with_voice")  # the next question will do
            has_heard_how |= not (yield GetVoice(reply.detail))
        elif seats.taken:
            return
        elif reply == Meaning("start"):
            yield remark("name_needed")


def seat_one() -> Talk[None]:
    if (yield Get.SETUP).settings.together:
        yield remark("one_team_already")
        return
    listen = Listen(("nobody", "team", "cancel", "no"), NAME_TIME, also="name", keys="text")
    listen = listen.but(offers=lambda reply: reply.name in ("team", "cancel"), expects="a_name_or_cancel")
    reply = yield from _ask_name(say("new_name"), listen)
    if reply and reply.name in ("name", "team"):
        yield from (yield from _seat_newcomer(reply))
    elif reply:
        yield remark("cancelled")


def leave(player: str | None, *, in_a_game: bool) -> Talk[None]:
    setup: Setup = yield Get.SETUP
    if player and player == setup.seats.rival:
        yield from take_option(Meaning("no_rival"))
    elif len(setup.seats.people) < 2:
        yield remark("one_team_already" if setup.settings.together else "last_player")
    elif not (player := player or (yield from ask_who(say("who_is_leaving"), setup.seats.people))):
        yield remark("cancelled")
    elif not in_a_game or not (yield from anyone_objects(say("leaving", player=player), setup)):
        yield Reseat(setup.seats.without(player))
        yield remark("left", player=setup.seats.name(player))


def _ask_name(question: Say, listen: Listen) -> Talk[Meaning | None]:
    asking, heard = question.but(then=listen), None
    for is_second in (False, True):
        yield asking.but(same_prompt=is_second)
        if reply := (yield listen):
            asking, heard = say("name_again").but(then=listen), reply.meaning
            if heard != UNCAUGHT:
                break
    return heard


def _wait_for_a_name(listen: Listen) -> Talk[Meaning]:
    """The table may now be talking among itself, so a name is checked before anyone is seated."""
    yield remark("nobody_there")
    while True:
        reply: Meaning = (yield listen.but(seconds=None, accept=lambda reply: reply.meaning != UNCAUGHT)).meaning
        if reply.name != "name" or (yield from confirm(say("is_playing", player=reply.detail))):
            return reply
        yield say("next_name").but(then=listen)


def _seat_newcomer(reply: Meaning, *, briefly: bool = False) -> Talk[list[Say]]:
    """Gives back what to greet them with. Said `briefly`, the way to give a voice is not explained."""
    setup: Setup = yield Get.SETUP
    if setup.seats.is_full:
        yield remark("table_full", seats=setup.seats.capacity)
    elif reply.name == "team":
        yield from seat_team(setup)
    elif reply.detail or (yield from confirm(say("offer_short_name", called=short_name(setup)))):
        player = reply.detail or short_name(setup)
        return (yield from _take_seat(player, setup, sure_of_name=not reply.detail, briefly=briefly))
    return []


def _take_seat(player: str, setup: Setup, *, sure_of_name: bool, briefly: bool = False) -> Talk[list[Say]]:
    """Gives back what to greet them with, or nothing if they did not sit down."""
    called = ""
    if reason := clash(player, setup):
        called, why = short_name(setup), setup.phrases.text(reason, player=player)
        if sure_of_name:
            yield remark("goes_by", reason=why, called=called)
        elif not (yield from confirm(say("may_go_by", reason=why, called=called))):
            return []
        if reason == "name_taken":
            player, called = called, ""
    player = find_name(player, setup.has_played) or player  # so that one who comes back has their score again
    prints, greeting = None, "seated" if setup.hears else "seated_with_key"
    if setup.takes_voices:
        prints, greeting = (yield GetVoice(player)), "welcome_back"
    is_doubtful = prints and not sure_of_name and (yield IsAnother(prints))
    if is_doubtful and not (yield from confirm(say("same_person", player=player))):
        prints = None
    recalled = bool(prints)
    if setup.takes_voices and not prints:
        phrase = "give_voice" if sure_of_name or called else "give_voice_too" if briefly else "give_voice_if_right"
        replies = ("no", "wrong_name", "cancel", "use_key")
        given = yield TakeVoice(called or player, say(phrase, player=called or player), replies)
        if given in (NO, CANCEL, Meaning("wrong_name")) and not sure_of_name:
            return []
        if not given:
            prints, greeting = None, "seated_unheard"
        elif isinstance(given, Meaning):
            prints, greeting = [], "seated_with_key"
        else:
            prints, greeting = [given], "seated_with_voice"
    seats = setup.seats.adding(player, called, None if prints is None else len(prints))
    alike, key = (yield Reseat(seats, prints or (), recalled)), seats[player].key
    greetings = [remark("seated_at_microphone" if seats.microphones > 1 else greeting, player=player, key=key)]
    if alike:
        other = {"other": seats.name(alike), "other_key": seats[alike].key}
        greetings.append(remark("voices_alike", wait=True, player=player, key=key, **other))
    return greetings


def enrol_again(waiting: list[str]) -> Talk[None]:
    """For a resumed game whose voice prints were deleted. Each player comes off the list once they have had a turn."""
    setup: Setup = yield Get.SETUP
    while waiting and setup.takes_voices:
        player = waiting[0]
        if not (recalled := bool(prints := (yield GetVoice(player)))):
            name = setup.seats.name(player)
            given = yield TakeVoice(name, say("give_voice", player=name), ("use_key",))
            prints = None if not given else [] if isinstance(given, Meaning) else [given]
        seats = (yield Get.SETUP).seats.with_prints(player, None if prints is None else len(prints))
        yield Reseat(seats, prints or (), recalled)
        waiting.pop(0)
