"""Picto Rush, as the host knows it."""

from voice_game.games.awards import picto_awards
from voice_game.games.picto import Picto
from voice_game.host.game import Game
from voice_game.host.picto.disputes import challenge, skip, undo
from voice_game.host.picto.offers import make_offers
from voice_game.host.picto.practice import practise
from voice_game.host.picto.turn import must_wait, obstacle, play_turn, read_back
from voice_game.words.picto_cards import picto_cards

PICTO = Game(
    name="picto",
    title="Picto Rush",
    counts="points",
    start=Picto(),
    options=(
        "classic",
        "rounds",
        "pace",
        "own_list",
        "markers",
        "list_length",
        "numbered",
        "own_picto_cards",
        "from_memory",
    ),
    make_kit=lambda lexicon, _: picto_cards(lexicon.language),
    turn=play_turn,
    commands={"skip": skip, "undo": undo, "challenge": challenge},
    practice=practise,
    offers=make_offers,
    awards=picto_awards,
    obstacle=obstacle,
    must_wait=must_wait,
    afterwards={"read_back": read_back},
)
