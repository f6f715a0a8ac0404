"""What the scripts say before the game is installed, and so before its own languages can be read. Model-written."""

from __future__ import annotations

import locale
import os
import re
import sys

ENGLISH_AND_FRENCH = {
    "by_hand": (
        "Install these with your system's package manager: {}",
        "Installez ceci avec le gestionnaire de paquets du système : {}",
    ),
    "may_install": (
        "Some system packages are missing. Run `{}`? [y/N] ",
        "Il manque des paquets du système. Lancer `{}` ? [o/N] ",
    ),
    "how_to_install": (
        "Some system packages are missing. This installs them: {}",
        "Il manque des paquets du système. Pour les installer : {}",
    ),
    "installing": (
        "Installing into {}. This happens once, and takes a minute or two.",
        "Installation dans {}. Elle n'a lieu qu'une fois, et prend une minute ou deux.",
    ),
    "natural_voice": (
        "Install a natural voice for the host? It is about 100 MB, and its engine, Piper, is under the GPL. [y/N] ",
        "Installer une voix naturelle ? Elle pèse environ 100 Mo, et son moteur, Piper, est sous GPL. [o/N] ",
    ),
    "no_natural_voice": (
        "{}\nThe natural voice could not be installed, so the system's is used.",
        "{}\nLa voix naturelle n'a pas pu être installée : c'est celle du système qui parle.",
    ),
    "no_wheel": ("{} is not published for {}", "{} n'est pas publié pour {}"),
    "trying": ("{}, so {} is tried.", "{} : on essaie {}."),
    "too_old": ("voice-game needs Python 3.11 or later", "voice-game demande Python 3.11 ou plus récent"),
    "get_python": (
        "{}: install Python 3.13 for {} from https://www.python.org/downloads/, then run this again.",
        "{} : installez Python 3.13 pour {} depuis https://www.python.org/downloads/, puis relancez.",
    ),
    "no_venv": (
        "Could not make a virtual environment. On Debian or Ubuntu: sudo apt-get install python3-venv",
        "Impossible de créer un environnement virtuel. Sous Debian ou Ubuntu : sudo apt-get install python3-venv",
    ),
    "no_room": (
        "The disk is full: the Python packages need about 500 MB. Make room, then run this again.",
        "Le disque est plein : il faut environ 500 Mo. Faites de la place, puis relancez.",
    ),
    "no_network": (
        "Could not reach the Python packages: check the network, then run this again.",
        "Impossible de joindre les paquets Python : vérifiez le réseau, puis relancez.",
    ),
    "pip_failed": (
        "{}\nCould not install the Python packages, for the reason that pip gives above.",
        "{}\nImpossible d'installer les paquets Python, pour la raison que pip donne ci-dessus.",
    ),
}


def language() -> str:
    """The first two letters of `--lang`, or else of the system's language."""
    named = re.findall(r"--lang[ =](\w+)", " ".join(sys.argv))[::-1]
    variables = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, [*named, *variables, locale.getlocale()[0]]), "en")[:2].lower()


def sentence(name: str, *facts: object) -> str:
    return ENGLISH_AND_FRENCH[name][language() == "fr"].format(*facts)


def agrees(name: str, *facts: object) -> bool:
    return input(sentence(name, *facts)).strip().lower()[:1] in ("y", "o")
