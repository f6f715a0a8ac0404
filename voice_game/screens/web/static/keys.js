// The text box, which tells seats' keys from text. The terminal's editor.py follows the same rules.

import { byId, draw, labels, make, pawn } from "./dom.js";
import { send } from "./link.js";

const STRAY_AFTER = 2000; // ms without a keystroke, and then a line is no longer under way
const LATE_KEY = 1000; // ms: a key so soon after a vote opens was probably meant for the race, and soon stops signing
// The host hangs up on a page that sends too much, so these keep eight players' hands within its limit.
const SAME_KEY_AGAIN = 500; // ms
const TYPING_EVERY = 300; // ms
const SEAT_KEY = /^(?:Digit|Numpad)([1-8])$/; // by position, since a French keyboard needs Shift for its digits
const IN_WORDS = /[\p{L}'-]/u;
const MOST_DOUBTFUL = 20;

const line = byId("line");
const pressedAt = new Map();
let view = { seats: [], waiting: [], may_press: [], floor: null };
let typist = null;
let isRefused = false; // their key came too early, or they are out
let doubtful = "";
let typedAt = -Infinity;
let toldAt = -Infinity;
let floorEndedAt = -Infinity;
let telling;
let lapsing;

const isUnderWay = () => line.value !== "" && performance.now() < typedAt + STRAY_AFTER;

/** Somebody has the floor, or has just pressed for it and need not wait for the host to say so. */
const isTaken = () => Boolean(view.floor || (view.keys === "race" && typist && !isRefused));

/** A race, a question of the quiz or a ballot. No text is carried into one, or out of it. */
const isATurn = ({ keys, floor, vote }) => keys === "race" || floor || vote?.asked;

const written = () => ({ text: line.value.toWellFormed(), key: typist, prompt: view.prompt, doubtful });

function startClean(key) {
  clearTimeout(lapsing);
  clearTimeout(telling);
  line.value = doubtful = "";
  typist = key;
  isRefused = false;
  toldAt = -Infinity;
}

function drawBox() {
  const key = typist ?? view.vote?.asked?.key;
  const name = view.seats.find((seat) => seat.key === key)?.name;
  byId("typing").dataset.seat = name ? key : "";
  line.classList.toggle("hidden-word", isRefused); // so that nobody copies a word that cannot count
  const advice = isRefused && (view.may_press.includes(key) ? labels.press_again : labels.not_now);
  draw(byId("typist"), [key, name, advice, labels], () =>
    name ? [pawn(key), make("b", {}, name), advice && ` ${advice}`] : labels.type_here,
  );
}

export function follow(latest) {
  const before = view;
  view = latest;
  if (before.floor && !view.floor) floorEndedAt = performance.now();
  if (view.prompt !== before.prompt && (isATurn(before) || isATurn(view) || !isUnderWay())) {
    startClean(view.floor);
  } else if (view.floor !== before.floor) {
    if (view.floor !== typist) startClean(view.floor);
    isRefused = false;
  }
  const standing = ({ prompt, floor, may_press }) => String([prompt, floor, may_press]);
  if (standing(view) !== standing(before)) pressedAt.clear();
  if (view.floor && view.floor !== before.floor) line.focus();
  drawBox();
}

function lapse() {
  if (!line.value) startClean(null);
  drawBox();
}

export function press(key) {
  const isInLine = [view.floor, ...view.waiting].includes(key);
  if (!isInLine && performance.now() >= (pressedAt.get(key) ?? -Infinity) + SAME_KEY_AGAIN) {
    pressedAt.set(key, performance.now());
    send({ type: "press", key, prompt: view.prompt });
  }
  if (!isTaken()) {
    startClean(key);
    isRefused = view.keys === "race" && !view.may_press.includes(key);
    if (view.vote && performance.now() < floorEndedAt + LATE_KEY) lapsing = setTimeout(lapse, LATE_KEY);
  }
  if (view.keys === "race") line.focus();
  drawBox();
}

/** A button's words. A command leaves the floor and its text alone. Gives back the key that it was signed with. */
export function say(text, isReply) {
  const key = isReply || !isTaken() ? typist : null;
  send({ type: "typed", text, key, prompt: view.prompt });
  if (!isTaken()) startClean(null);
  drawBox();
  return key;
}

/** Asks the host to put off its deadline. With the text so far, a right answer counts even without Enter. */
export function stillBusy() {
  clearTimeout(telling);
  const wait = toldAt + TYPING_EVERY - performance.now();
  if (wait > 0) {
    telling = setTimeout(stillBusy, wait);
    return;
  }
  toldAt = performance.now();
  send({ type: "typing", ...written() });
}

function seatOf({ code, key, shiftKey }) {
  if (view.keys === "text" || !byId("number-keys").checked || (shiftKey && !/\d/.test(key))) return null;
  return Number(SEAT_KEY.exec(code)?.[1]) || null;
}

function isText(character, seat) {
  if (!view.seats.some(({ key }) => key === seat)) return true;
  return (isTaken() || isUnderWay()) && (IN_WORDS.test(character) || /[\d ]$/.test(line.value));
}

function keyed(event) {
  if (event.key === "Escape" && event.target === line) {
    line.value = "";
    stillBusy();
  }
  if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing || event.key.length > 1) return;
  const seat = seatOf(event);
  if (seat && !isText(event.key, seat)) {
    event.preventDefault();
    if (!event.repeat) press(seat);
    return;
  }
  if (seat && !doubtful.includes(event.key)) doubtful = (doubtful + event.key).slice(-MOST_DOUBTFUL);
  const worksAControl = event.key === " " && event.target.matches("button, summary, input");
  if (byId("number-keys").checked && !worksAControl) line.focus();
}

/** An empty line is not sent: a second Enter would be the next player's answer. */
function submitted(event) {
  event.preventDefault();
  if (!line.value.trim()) return;
  send({ type: "typed", ...written() });
  startClean(view.floor);
  drawBox();
}

export function listenToKeys() {
  document.addEventListener("keydown", keyed);
  // Another player's click must not take the focus, or the next space or Enter would work that button.
  document.addEventListener("mousedown", (event) => isTaken() && event.target !== line && event.preventDefault());
  byId("typing").addEventListener("submit", submitted);
  line.addEventListener("input", () => {
    typedAt = performance.now();
    stillBusy();
  });
}
