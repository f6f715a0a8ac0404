// Shows each view as it comes. docs/screen.md describes the messages.

import { drawCaptions } from "./captions.js";
import { drawControls, listenToButtons } from "./controls.js";
import { byId, draw, labels, make, shape } from "./dom.js";
import { follow, listenToKeys } from "./keys.js";
import { keepLinked } from "./link.js";
import { drawScene, preloadPictures } from "./scenes.js";
import { drawSeats, drawTrack } from "./seats.js";

const LAST_SECONDS = 5;

let latest;

function words({ lang, labels: given, host_speaks }) {
  Object.assign(labels, given);
  document.documentElement.lang = lang;
  document.title ||= labels.title;
  byId("title").textContent ||= labels.title;
  for (const part of document.querySelectorAll("[data-text]")) part.textContent = labels[part.dataset.text];
  for (const part of document.querySelectorAll("[data-label]")) part.ariaLabel = labels[part.dataset.label];
  // The microphone would hear a screen reader repeat the host.
  for (const id of ["captions", "scene", "turn"]) byId(id).ariaLive = host_speaks ? "off" : "polite";
  byId("typist").textContent ||= labels.type_here;
  loudness({ tenths: null });
  document.body.hidden = false;
}

function view(shown) {
  latest = shown;
  byId("link").textContent = "";
  document.title = byId("title").textContent = shown.title;
  draw(byId("round"), shown.round, (round) =>
    round && make("p.chip", { "data-colour": round.colour }, shape(round.colour), round.text),
  );
  drawScene(shown.vote ? { kind: "vote", ...shown.vote } : shown.scene);
  drawTimer(shown.timer, shown.floor);
  draw(byId("turn"), shown.turn, (turn) => turn && make("p", { "data-seat": turn.key }, turn.text));
  drawSeats(shown.seats);
  drawTrack(shown.track);
  drawControls(shown);
  drawCaptions(shown.captions);
  follow(shown);
}

function drawTimer(timer, floor) {
  const dial = byId("timer");
  dial.hidden = !timer;
  if (!timer) return;
  dial.dataset.seat = floor ?? "";
  dial.textContent = timer.left;
  dial.style.setProperty("--left", timer.left / (timer.of || 1));
  dial.classList.toggle("urgent", timer.left <= LAST_SECONDS);
}

function loudness({ tenths }) {
  const meter = byId("meter");
  meter.hidden = tenths === null;
  byId("microphone-label").textContent = meter.hidden ? labels.no_microphone : labels.microphone;
  meter.ariaValueNow = tenths ?? 0;
  meter.style.setProperty("--tenths", tenths ?? 0);
}

/** The scores and the host's last words stay. A Picto word must not. */
function closed(byTheGame) {
  if (latest) {
    const idle = { kind: "talk", picture: byTheGame ? "hello" : "trouble" };
    const scene = latest.scene.kind === "ranking" ? latest.scene : idle;
    const captions = latest.captions.filter(({ secret }) => !secret);
    const stopped = { vote: null, timer: null, turn: null, prompt: null, floor: null, replies: [], commands: [] };
    view({ ...latest, ...stopped, scene, captions });
  }
  byId("link").textContent = byTheGame ? labels.ended : labels.lost;
}

preloadPictures();
listenToKeys();
listenToButtons();
keepLinked({ words, view, loudness, closed });
