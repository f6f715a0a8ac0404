"""The real command in a real terminal, with several hands on its keyboard."""

import sys

import pytest
from virtual_room import without_sound


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_azerty_keys_queue_for_the_floor_and_the_last_message_stays(cli, tmp_path):
    import pexpect

    (tmp_path / "bêtes.txt").write_text("éléphant\nécureuil\nétourneau\n", "utf-8")
    environment = without_sound(tmp_path) | {"VOICE_GAME_MODELS": str(tmp_path), "TERM": "xterm", "NO_COLOR": "1"}
    arguments = ["-m", "voice_game", "texto", "--lang", "fr", "--players", "Ana,Ben,Cy", "--categories", "bêtes.txt"]
    game = pexpect.spawn(sys.executable, arguments, cwd=tmp_path, env=environment, encoding="utf-8", timeout=60)
    game.delaybeforesend = 0.1
    steps = [
        ("TES: E", 'x&cha"t'),
        ("Ana a la main · ensuite : Cy", "\r\r"),
        ("Cy a la main", "éléphant\r"),
        ("Éléphant, Cy", ""),
        ("Il reste 2", "on arrête\r"),
        ("Oui ou non", "oui\r"),
    ]
    for seen, keys in steps:
        game.expect(seen)
        for key in keys:
            game.send(key)
    game.expect_exact("\x1b[?1049l")  # the full screen has closed
    game.expect("La partie est enregistrée. Au revoir !")
    game.close()
    assert (
        "Texto : Cy 1, Ana 0, Ben 0 (partie inachevée)\nRéponse la plus rapide" in cli("history", "--lang", "fr").stdout
    )
