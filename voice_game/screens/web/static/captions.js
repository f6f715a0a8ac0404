// What the host said and heard. Lines that stay keep their elements, so a screen reader reads only the new ones.

import { byId, make } from "./dom.js";

const LONG = 80; // characters

const log = byId("captions");
let shown = [];

/** French puts a space before some marks, and no line may begin with one. */
const unbroken = (text) => text.replace(/ (?=[:;!?»])/g, "\u00a0");

const line = ({ kind, who, key, text }) =>
  make(text.length > LONG ? `p.${kind}.long` : `p.${kind}`, { "data-seat": key }, who && make("b", {}, who), unbroken(text));

function showLatest() {
  const last = log.lastElementChild;
  log.scrollTop = last?.offsetHeight > log.clientHeight ? last.offsetTop : log.scrollHeight;
}

export function drawCaptions(captions) {
  const wanted = captions.map((caption) => JSON.stringify(caption));
  if (String(wanted) === String(shown)) return;
  while (shown.some((json, index) => json !== wanted[index])) {
    shown.shift();
    log.firstElementChild.remove();
  }
  log.append(...captions.slice(shown.length).map(line));
  shown = wanted;
  showLatest();
}

new ResizeObserver(showLatest).observe(log);
