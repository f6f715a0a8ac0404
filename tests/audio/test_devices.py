"""Devices chosen by name: on virtual devices, and on lists such as Windows gives."""

import subprocess
import sys
from types import SimpleNamespace

from live_game import LiveGame

from voice_game.audio import devices


def test_named_devices_are_opened_again_after_an_unplug(virtual_devices):
    program = """
from voice_game.audio.live import Live
stream = Live(microphone="table_microphone", loudspeaker="table_headset")
for stalled in (False, True, False):
    while stream.stalled != stalled:
        stream.read()
    print(stalled, *stream.in_use.values(), flush=True)
"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=virtual_devices.environment) as process:
        try:
            stream = LiveGame(process, virtual_devices, None)
            stream.wait_for("False")
            virtual_devices.unplug()
            stream.wait_for("True")
            virtual_devices.plug_in()
            assert stream.wait_for("False") == "False table_microphone table_headset"
        finally:
            process.kill()


def plug_in(monkeypatch, *listed):
    """Each is a name, a host API, a rate and a kind. The first of a kind is its host API's default."""
    found = [
        {"name": name, "hostapi": api, "default_samplerate": rate}
        | {f"default_low_{each}_latency": (0.09, 0.12)[api] for each in devices.DIRECTIONS}
        | {f"max_{each}_channels": int(each == kind) for each in devices.DIRECTIONS}
        for name, api, rate, kind in listed
    ]
    apis = [
        {
            f"default_{kind}_device": next((n for n, each in enumerate(listed) if each[1::2] == (api, kind)), -1)
            for kind in devices.DIRECTIONS
        }
        for api in range(2)
    ]
    fake = SimpleNamespace(query_devices=lambda: found, query_hostapis=lambda: apis, default=SimpleNamespace(hostapi=0))
    monkeypatch.setattr(devices, "portaudio", lambda: fake)


def test_a_device_under_several_host_apis_is_one_device(monkeypatch):
    headset = "Headset Microphone (Hands-Free Audio)"
    plug_in(
        monkeypatch,
        (headset[:31], 0, 16000, "input"),
        ("Speakers", 0, 48000, "output"),
        (headset, 1, 16000, "input"),
        ("Speakers", 1, 48000, "output"),
        ("Television", 1, 48000, "output"),
    )
    assert devices.names_like("headset", "input") == [headset]
    routes = [(route.input.number, route.output.number, route.rate) for route in devices.routes(headset, "")]
    assert routes[:2] == [(0, 1, 16000), (0, 1, 48000)]
    assert {route[:2] for route in routes} == {(0, 1), (2, 3)}
    assert {route.input.number for route in devices.routes("", "Television")} == {2}
    assert {route.latency for route in devices.routes("", "Television")} == {0.12}


def test_a_card_is_found_again_under_another_number(monkeypatch):
    plug_in(monkeypatch, ("Built-in (hw:0,0)", 0, 48000, "input"), ("USB Audio (hw:2,0)", 0, 48000, "input"))
    assert next(devices.routes("USB Audio (hw:1,0)", None)).input.number == 1
