// Buttons. Each sends what a player would have said, and the host decides what comes of it.

import { byId, draw, make, sentence } from "./dom.js";
import { press, say, stillBusy } from "./keys.js";

// After a click the buttons rest, or a double click would also answer the next question.
const REST = 500; // ms
const REST_AFTER_A_VOTE_OUT_OF_TURN = 1500; // ms, since the same question is still showing

let view = {};
let resting = null;

export const sayButton = (selector, label, text, attributes = {}) =>
  make(selector, { "data-say": text, "data-name": text, ...attributes }, sentence(label));

const isReply = (button) => Boolean(button.closest("#scene, #replies"));

/** A reply would be lost while the host is not listening, as between two of a menu's questions. */
function enableButtons() {
  document.body.classList.toggle("resting", Boolean(resting));
  for (const button of document.querySelectorAll("[data-say]")) {
    button.ariaDisabled = Boolean(resting) || (isReply(button) && !view.asking);
  }
}

export function drawControls(latest) {
  view = latest;
  const command = ({ label, text }) => sayButton("button.quiet", label, text);
  draw(byId("replies"), view.replies, (replies) => replies.map((text) => sayButton("button", text, text)));
  draw(byId("at-hand"), view.commands.filter((each) => each.at_hand), (commands) => commands.map(command));
  draw(byId("commands"), view.commands.filter((each) => !each.at_hand), (commands) => commands.map(command));
  enableButtons();
}

function rest(time) {
  resting = setTimeout(() => {
    resting = null;
    enableButtons();
  }, time);
  enableButtons();
}

function clicked({ target, detail: clicksInARow }) {
  const button = target.closest("button");
  if (button?.dataset.press) {
    if (clicksInARow > 1) return;
    press(Number(button.dataset.press));
    byId("line").focus();
  } else if (button?.dataset.say && button.ariaDisabled !== "true" && clicksInARow < 2) {
    const key = say(button.dataset.say, isReply(button));
    const isOutOfTurn = key && view.vote?.asked && key !== view.vote.asked.key;
    rest(isOutOfTurn ? REST_AFTER_A_VOTE_OUT_OF_TURN : REST);
    button.closest("[popover]")?.hidePopover();
  }
}

export function listenToButtons() {
  document.addEventListener("click", clicked);
  for (const type of ["pointermove", "keydown"]) {
    byId("scene").addEventListener(type, ({ target }) => target.closest(".menu") && stillBusy());
  }
  byId("full-screen").addEventListener("click", () => {
    byId("more").hidePopover();
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
}
