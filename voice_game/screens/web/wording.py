"""Turns a View into the page's JSON, in the table's language, so that the JavaScript needs no words or rules."""

from itertools import groupby
from typing import Any

from voice_game import events
from voice_game.events import Option, Standing
from voice_game.games.standings import ranked, winners
from voice_game.games.texto import COLOURS
from voice_game.host.dialogue.commands import ABOUT_A_PLAYER, IN_PLACE, INTERRUPTING, OTHER_GAME
from voice_game.host.dialogue.options import MENU_REPLIES
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.view import View
from voice_game.screens.wording import BALLOTS, tally_text, turn_text
from voice_game.words.lexicon import CATEGORIES

Json = dict[str, Any]

CLOSE_RACE = 1000  # milliseconds: a smaller lead is shown
SHORTEST_TRACK = 16  # spaces
SPACES_AHEAD = 3  # of the leader
AT_HAND = ("repeat", "hint", "pause", "skip", "challenge", "options")  # always shown; the other commands are under More
IN_A_READING = ("pause", "stop", "skip")  # any other command would only spoil the list
ABOUT_THE_VOICE = ("slower", "faster", "louder", "quieter")
# For those who cannot read, a picture goes with the host's line. Any other phrase gets a speech balloon.
PHRASES_PICTURED = {
    "hello": ["welcome", "which_game", "first_name", "next_name", "new_name", "seated", "goodbye", "goodbye_saved"],
    "pause": ["paused", "still_paused", "all_silent", "nobody_there"],
    "trophy": ["team_result", "new_best"],
    "trouble": ["device_stalled", "microphone_muted"],
    "vote": ["challenge_which", "whose_answer"],
    "time": ["with_example", "without_example", "no_answer", "skipping", "undoing", "leaving", "give_it_to"],
    "tie": ["tie", "nobody_takes_it"],
    "right": ["correct", "now_right", "seated_with_voice"],
    "wrong": ["incorrect", "now_wrong", "does_not_count"],
    "pencil": ["round", "round_sitting_out", "round_printed", "round_together", "ready", "who_drew_last"],
    "bell": ["bell_again", "bell_for"],
}
PICTURES = {phrase: picture for picture, phrases in PHRASES_PICTURED.items() for phrase in phrases}


class PageWording:
    def __init__(self, phrases: Phrases, *, host_speaks: bool) -> None:
        self._phrases, self._host_speaks = phrases, host_speaks
        self._table = phrases.language.table("page")

    def words(self) -> Json:
        return {"lang": self._phrases.language.code, "host_speaks": self._host_speaks, "labels": self._table["labels"]}

    def view(self, view: View) -> Json:
        menu = view.scene if isinstance(view.scene, events.Menu) else None
        seats = view.standings.seats
        replies = (
            [option.text for option in menu.options if option.name in MENU_REPLIES] if menu else view.offered.replies
        )
        turn, whose = turn_text(self._phrases, view)
        return {
            "title": self._phrases.label(view.game.name) if view.game else self._table["labels"]["title"],
            "round": view.round and self._round(view.round),
            "scene": self._scene(view),
            "timer": None if view.seconds_left is None else {"left": view.seconds_left, "of": view.seconds_in_all},
            "seats": [self._seat(seat, view) for seat in seats],
            "vote": view.vote and self._vote(view.vote, seats),
            "prompt": view.prompt.number,
            "keys": view.prompt.keys,
            "floor": view.floor.key,
            "waiting": view.floor.waiting,
            "may_press": view.may_press,
            "turn": {"text": turn, "key": whose} if turn else None,
            "track": _track(view.round, seats) if view.round and seats and not view.standings.final else [],
            "captions": [self._caption(caption, seats) for caption in view.captions],
            "asking": bool(view.offered.replies) or view.offered.takes_text,
            "replies": list(replies),
            "commands": self._commands(view),
        }

    def text(self, name: str, **fields: object) -> str:
        return str(self._table["texts"][name]).format(**fields)

    def _round(self, shown: events.RoundBegun) -> Json:
        text = self.text("round", number=shown.number, colour=self._phrases.label(shown.colour))
        return {"text": text, "colour": shown.colour}

    def _seat(self, seat: Standing, view: View) -> Json:
        scene = view.scene
        has_won = isinstance(scene, events.Won) and scene.player == seat.player
        is_asked = isinstance(scene, events.Asked) and scene.player == seat.player and not scene.bell
        return {
            "key": seat.key,
            "name": self._phrases.label("seat_called", **seat._asdict()) if seat.called else seat.player,
            "score": seat.score if view.game else None,
            "has_voice": seat.has_voice,
            "in_play": seat.key == turn_text(self._phrases, view)[1] or has_won or is_asked,
            "is_out": seat.key in view.barred.out,
            "note": self._note(seat.key, view),
        }

    def _note(self, key: int, view: View) -> str | None:
        if key in view.floor.waiting:
            return self.text("in_line" if view.floor.waiting.index(key) else "next")
        return self.text("out") if key in view.barred.out else None

    def _vote(self, vote: events.Voting, seats: tuple[Standing, ...]) -> Json:
        voters = []
        for seat in seats:
            ballot = BALLOTS[vote.ballots[seat.player]] if seat.player in vote.ballots else None
            voters.append(
                {**_who(seat.player, seats), "ballot": ballot, "text": ballot and self._phrases.label(ballot)}
            )
        asked, tally = vote.asked and _who(vote.asked, seats), tally_text(self._phrases, vote)
        return {"motion": vote.motion, "word": vote.word, "voters": voters, "asked": asked, "tally": tally}

    def _caption(self, caption: events.Line | events.Heard | events.Notice, seats: tuple[Standing, ...]) -> Json:
        if isinstance(caption, events.Heard):
            who = _who(caption.player or self.text("heard"), seats if caption.player else ())
            return {"kind": "heard", "who": who["name"], "key": who["key"], "text": caption.text}
        if isinstance(caption, events.Line):
            return {"kind": "host", "text": caption.text, "secret": caption.secret}
        return {"kind": "notice", "text": caption.text}

    def _scene(self, view: View) -> Json:
        phrases, seats = self._phrases, view.standings.seats
        match view.scene:
            case events.Called() as card:
                return self._card(card)
            case events.Won(player, word, cards, lead):
                close = self.text("close_race", milliseconds=lead) if lead and lead < CLOSE_RACE else None
                prize = self.text("prize", cards=phrases.counted("cards", cards))
                return {"kind": "won", "player": _who(player, seats), "word": word, "prize": prize, "close": close}
            case events.CountIn(seconds, pencils):
                text, picture = self.text("pencils" if pencils else "get_ready"), "pencil" if pencils else "time"
                return {"kind": "count_in", "seconds": seconds, "text": text, "picture": picture}
            case events.ListWord(box, word):
                return {"kind": "word", "box": box, "word": word}
            case events.Asked(player, box, bell, rang):
                asked = _who(player, seats)
                text = self.text("bell" if bell else "rang" if rang else "asked", player=asked["name"])
                return {"kind": "question", "box": box, "player": None if bell else asked, "text": text, "rang": rang}
            case events.Enrolling(player, done):
                return {"kind": "enrolling", "name": player, "done": round(done, 2)}
            case events.Menu(options):
                return {"kind": "menu", "groups": self._groups(options)}
        if view.game and view.standings.final:
            return {"kind": "ranking", "places": self._ranking(seats, view.game.counts)}
        lines = [caption for caption in view.captions if isinstance(caption, events.Line)]
        phrase = lines[-1].phrase if lines else "round" if view.round else "welcome"
        picture = PICTURES.get(phrase, "talk")
        is_from_memory = view.round and not view.round.pencils
        return {
            "kind": "talk",
            "phrase": phrase,
            "picture": "time" if picture == "pencil" and is_from_memory else picture,
        }

    def _card(self, card: events.Called) -> Json:
        backs = zip(card.letters, COLOURS, strict=True) if card.letters else [(card.letter, card.colour)]
        stake = self.text("stake", cards=self._phrases.counted("cards", card.stake))
        left = self.text("cards_left", cards=self._phrases.counted("cards", card.turns_left))
        return {
            "kind": "card",
            "picture": card.category if card.category in CATEGORIES else "own",
            "category": card.label,
            "colour": card.colour,
            "letters": [{"letter": letter, "colour": ink, "counts": ink == card.colour} for letter, ink in backs],
            "stake": card.stake,
            "stake_text": stake if card.stake else self._phrases.label("practice"),
            "left_text": left if card.stake else "",
        }

    def _ranking(self, seats: tuple[Standing, ...], unit: str) -> list[Json]:
        places, rows = ranked((seat.player, seat.score) for seat in seats), []
        for player, score, place in places:
            total, wins = self._phrases.counted(unit, score), player in winners(places)
            rows.append({**_who(player, seats), "score": score, "total": total, "place": place, "wins": wins})
        return rows

    def _groups(self, options: tuple[Option, ...]) -> list[Json]:
        """On-or-off options by topic, then a folded group for each option that takes a number, name or category."""
        switches = {option.name: option for option in options if not option.detail and option.name not in MENU_REPLIES}
        topics = [
            (topic["title"], [switches.pop(name) for name in topic["options"] if name in switches])
            for topic in self._table["topics"]
        ]
        topics.append((self.text("other_options"), list(switches.values())))
        groups = [_group(title, members, folded=False) for title, members in topics if members]
        for name, family in groupby((option for option in options if option.detail), lambda option: option.name):
            title = self._table["families"].get(name) or self._phrases.category(name)
            groups.append(_group(title, list(family), folded=True))
        return groups

    def _commands(self, view: View) -> list[Json]:
        """Each is sent after the host's name, so that it is never taken for an answer."""
        wordings = self._phrases.language.templates.request
        players = [seat.called or seat.player for seat in view.standings.seats]
        obeyed = [name for name in IN_PLACE if self._host_speaks or name not in ABOUT_THE_VOICE]
        obeyed += [name for name in (*INTERRUPTING, *OTHER_GAME, *ABOUT_A_PLAYER) if name in view.obeyed]
        obeyed += ["hint"] if isinstance(view.scene, events.Called) and not view.vote else []
        if isinstance(view.scene, events.CountIn | events.ListWord):
            obeyed = [name for name in obeyed if name in IN_A_READING]
        own = self._table["commands"].get(view.game and view.game.name, {})
        commands = []
        for name in obeyed:
            for player in players if name in ABOUT_A_PLAYER else [""]:
                label, request = own.get(name) or [wordings(name)[0].format(player=player)] * 2
                text = wordings("host")[0].format(request=request)
                commands.append({"label": label, "text": text, "at_hand": name in AT_HAND})
        return commands


def _who(player: str, seats: tuple[Standing, ...]) -> Json:
    seat = next((seat for seat in seats if seat.player == player), None)
    return {"name": (seat and seat.called) or player, "key": seat and seat.key}


def _group(title: str, options: list[Option], *, folded: bool) -> Json:
    def label(option: Option) -> str:  # a number or a letter is clear enough under the group's title
        return option.detail if option.detail.isdigit() or len(option.detail) == 1 else option.text

    buttons = [{"label": label(option), "text": option.text, "in_force": option.in_force} for option in options]
    return {"title": title, "folded": folded, "options": buttons}


def _track(shown: events.RoundBegun, seats: tuple[Standing, ...]) -> list[Json]:
    """The part of the Picto Rush track that the pawns are on."""
    scores = [seat.score for seat in seats]
    end = max(scores) + SPACES_AHEAD + 1
    first = min(*scores, max(0, end - SHORTEST_TRACK))
    spaces = []
    for score in range(first, max(end, first + SHORTEST_TRACK)):
        pawns = [seat.key for seat in seats if seat.score == score]
        spaces.append({"score": score, "colour": shown.track[score % len(shown.track)], "pawns": pawns})
    return spaces
