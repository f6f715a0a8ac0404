"""The games. The evening, the command line, the journal and the screens all go through this list."""

from voice_game.host.picto import PICTO
from voice_game.host.texto import TEXTO

GAMES = {game.name: game for game in (TEXTO, PICTO)}
START_STATES = {name: game.start for name, game in GAMES.items()}  # all that the journal needs of them
