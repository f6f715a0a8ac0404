"""The README's commands, and the ways of installing, each from outside the checkout."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import aiohttp
import pytest
from live_game import live_game
from sockets import PATIENCE, finish, linked, view_where
from virtual_room import without_sound

CHECKOUT = Path(__file__).parents[2]
README_COMMANDS = re.findall(
    r"^python3 scripts/play\.py.*?(?=\s+#|$)", (CHECKOUT / "README.md").read_text("utf-8"), re.M
)
pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="these drive a POSIX virtual environment"),
    pytest.mark.slow,
    pytest.mark.xdist_group("install"),  # on one worker, so that the clone is set up once
]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree's files, without anything that git ignores."""
    folder = tmp_path_factory.mktemp("clone")
    git = ["git", f"--git-dir={folder}/.git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    run("git", "init", "-q", folder)
    run(*git, f"--work-tree={CHECKOUT}", "add", "--all", cwd=CHECKOUT)
    run(*git, "commit", "-qm", "Copy", cwd=folder)
    run("git", "checkout", "-q", ".", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (clone / "models" / "weights.onnx").write_bytes(b"not for the wheel")
    run(sys.executable, "-m", "build", "--outdir", folder, clone)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_every_file_of_the_product_and_no_weights(clone, wheel):
    tracked = run("git", "ls-files", "voice_game", "lexicons", "models", cwd=clone).split()
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("voice_game/")}
    assert packed == {name if name.startswith("voice_game/") else f"voice_game/{name}" for name in tracked}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_wins_a_card_by_voice_and_shows_it_on_the_page(source, clone, wheel, say, tmp_path):
    """The dependencies are borrowed from this environment. The play script's test installs them afresh."""
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        tmp_path / "venv/bin/python",
        "install",
        "--no-deps",
        wheel if source == "wheel" else f"git+{clone.as_uri()}",
    )
    (next(tmp_path.glob("venv/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    win_a_card([tmp_path / "venv/bin/voice-game"], say, tmp_path)


@pytest.fixture(scope="module")
def play_script(clone):
    """Its first run sets the clone up."""
    assert not (clone / ".venv").exists()
    script = [sys.executable, clone / "scripts/play.py"]
    assert "voice-game" in run(*script, "--version", stdin=subprocess.DEVNULL, env=os.environ | {"PIP_COMPILE": "no"})
    return script


def test_the_play_script_sets_up_a_fresh_clone_and_wins_a_card_by_voice(play_script, say, tmp_path):
    win_a_card(play_script, say, tmp_path)


def win_a_card(command, say, folder):
    (folder / "pets.txt").write_text("elephant\n")
    flags = ["--players", "Ana", "--quick", "--categories", "pets.txt", "--port", "0"]

    async def watch(url):
        async with aiohttp.ClientSession() as session, session.get(url) as response:
            assert "main.js" in await response.text()
        async with linked(url) as page:
            await view_where(page, lambda view: [seat["score"] for seat in view["seats"]] == [1])

    with live_game([*command, "texto", *flags], say, folder, BROWSER="true") as game:
        url = game.wait_for("http://").split()[-1]
        game.wait_for("Pets.")
        game.win(0, "Ana", "elephant")
        finish(watch(url))


def test_the_readme_has_commands():
    assert README_COMMANDS


@pytest.mark.parametrize("command", README_COMMANDS)
def test_the_readmes_commands_start_and_end_cleanly(command, play_script, tmp_path):
    """With no sound and no model, so a game is at the keyboard. It ends when the keys do, or when its page says so."""
    environment = without_sound(tmp_path) | {"VOICE_GAME_MODELS": str(tmp_path), "BROWSER": "true"}
    arguments = shlex.split(command)[2:]
    if "--screen" in arguments:
        stop_on_the_page([*play_script, *arguments], env=environment, cwd=tmp_path)
    else:
        assert run(*play_script, *arguments, input="", env=environment, cwd=tmp_path)
    assert all((tmp_path / name).stat().st_size > 1000 for name in arguments if name.endswith((".wav", ".pdf")))


def stop_on_the_page(command, **options):
    async def visit(url):
        async with aiohttp.ClientSession() as session, session.get(url) as response:
            assert "main.js" in await response.text()
        async with linked(url) as page:
            await view_where(page, lambda view: view["replies"])
            await page.send_json({"type": "typed", "text": "stop the game"})
            await view_where(page, lambda view: "yes" in view["replies"])
            await page.send_json({"type": "typed", "text": "yes"})
            await view_where(page, lambda view: view["scene"].get("phrase") == "goodbye")

    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, **options) as game:
        try:
            finish(visit(next(line for line in game.stdout if "http://" in line).split()[-1]))
            assert game.wait(PATIENCE) == 0
        finally:
            game.kill()
