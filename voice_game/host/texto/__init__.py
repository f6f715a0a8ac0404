"""Texto, as the host knows it."""

from voice_game.games.awards import texto_awards
from voice_game.games.texto import Texto
from voice_game.games.texto_calls import Calls
from voice_game.host.game import PLAY_ON, Game
from voice_game.host.texto.disputes import challenge, correct_player, finish_in, skip, undo
from voice_game.host.texto.offers import make_offers
from voice_game.host.texto.practice import practise
from voice_game.host.texto.printed import last_card, wrong_card
from voice_game.host.texto.turn import can_play_on, play_card, play_on

TEXTO = Game(
    name="texto",
    title="Texto",
    counts="cards",
    start=Texto(),
    options=("cards", "categories", "repeats", "head_start", "head_start_seconds", "own_cards", "turns", "levels"),
    make_kit=Calls,
    turn=play_card,
    commands={
        "skip": skip,
        "undo": undo,
        "challenge": challenge,
        "that_was": correct_player,
        "wrong_card": wrong_card,
        "last_card": last_card,
        "finish_in": finish_in,
        PLAY_ON: play_on,
    },
    practice=practise,
    offers=make_offers,
    awards=texto_awards,
    can_play_on=can_play_on,
    timed_answers=Texto.timed_answers,
)
