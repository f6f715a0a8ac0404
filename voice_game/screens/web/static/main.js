// Shows each view as it comes. docs/screen.md describes the messages.

import { drawCaptions } from "./captions.js";
import { drawControls, listen } from "./controls.js";
import { byId, draw, labels, make, shape } from "./dom.js";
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
  for (const id of ["captions", "scene"]) byId(id).ariaLive = host_speaks ? "off" : "polite";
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
  drawScene(shown.scene);
  drawTimer(shown.timer);
  drawSeats(shown.seats);
  drawTrack(shown.track);
  drawControls(shown);
  drawCaptions(shown.captions);
}

function drawTimer(timer) {
  const dial = byId("timer");
  dial.hidden = !timer;
  if (!timer) return;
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

/** Clears all but a final ranking: with the link gone, a Picto word would otherwise stay on show. */
function closed(byTheGame) {
  if (latest) {
    const idle = { kind: "talk", picture: byTheGame ? "hello" : "trouble" };
    const scene = latest.scene.kind === "ranking" ? latest.scene : idle;
    view({ ...latest, scene, timer: null, floor: null, captions: [], replies: [], commands: [] });
  }
  byId("link").textContent = byTheGame ? labels.ended : labels.lost;
}

preloadPictures();
listen();
keepLinked({ words, view, loudness, closed });
