// Buttons and keys. A button sends what a player would have said, and the host decides what comes of it.

import { byId, draw, make, sentence } from "./dom.js";
import { send } from "./link.js";

const TYPING_EVERY = 400; // ms
const SEAT_KEY = /^(?:Digit|Numpad)([1-8])$/;

const line = byId("line");
let floor = null;
let scene;
let typedAt = -Infinity;

export const sayButton = (selector, label, text, attributes = {}) =>
  make(selector, { "data-say": text, "data-name": text, ...attributes }, sentence(label));

export function drawControls(view) {
  floor = view.floor;
  // Clear a half-typed answer: it would turn the next race's keys into text, and may give away a Picto word.
  if (view.scene.kind !== scene && ["card", "question"].includes(scene)) line.value = "";
  scene = view.scene.kind;
  const command = ({ label, text }) => sayButton("button.quiet", label, text);
  draw(byId("replies"), view.replies, (replies) => replies.map((text) => sayButton("button", text, text)));
  draw(byId("at-hand"), view.commands.filter((each) => each.at_hand), (commands) => commands.map(command));
  draw(byId("commands"), view.commands.filter((each) => !each.at_hand), (commands) => commands.map(command));
  // A click would be lost while the host is not listening, as between two of a menu's questions.
  for (const button of document.querySelectorAll("#scene [data-say], #replies [data-say]")) {
    button.ariaDisabled = !view.asking;
  }
}

/** Asks the host to put off its deadline, as it does while someone is speaking. */
function stillBusy() {
  if (performance.now() - typedAt < TYPING_EVERY) return;
  typedAt = performance.now();
  send({ type: "typing" });
}

function press(key) {
  send({ type: "press", key });
  typedAt = -Infinity;
}

function clicked({ target }) {
  const button = target.closest("button");
  if (button?.dataset.press) {
    press(Number(button.dataset.press));
    line.focus();
  } else if (button?.dataset.say && button.ariaDisabled !== "true") {
    send({ type: "typed", text: button.dataset.say });
    button.closest("[popover]")?.hidePopover();
  }
}

/** As in the terminal, a number is a player's key unless a line is under way. */
function keyed(event) {
  const inLine = event.target === line;
  if (event.key === "Escape" && inLine) line.value = "";
  if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
  if (event.key.length > 1 || !byId("number-keys").checked) return;
  const key = SEAT_KEY.exec(event.code)?.[1]; // by the key's position, since a French keyboard needs Shift for its digits
  if (key && !(inLine && (line.value || /\p{L}/u.test(event.key)))) {
    event.preventDefault();
    if (!event.repeat) press(Number(key));
  } else if (/\p{L}/u.test(event.key)) {
    line.focus();
  }
}

function submitted(event) {
  event.preventDefault();
  send({ type: "typed", text: line.value.toWellFormed(), key: floor });
  line.value = "";
  typedAt = -Infinity;
}

export function listen() {
  document.addEventListener("click", clicked);
  document.addEventListener("keydown", keyed);
  byId("typing").addEventListener("submit", submitted);
  line.addEventListener("input", stillBusy);
  for (const type of ["pointermove", "keydown"]) {
    byId("scene").addEventListener(type, ({ target }) => target.closest(".menu") && stillBusy());
  }
  byId("full-screen").addEventListener("click", () => {
    byId("more").hidePopover();
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
}
