// The players: a button each, which is their key, and their pawns on the Picto Rush track.

import { byId, draw, labels, make, pawn, picture, shape } from "./dom.js";

const unseen = (text) => make("span.unseen", {}, text);

const seat = ({ key, name, score, has_voice, in_play, is_out, note }) =>
  make(
    is_out ? "button.seat.out" : "button.seat",
    { "data-press": key, "data-name": key, "data-seat": key, "aria-current": in_play },
    pawn(key),
    unseen(`${labels.key} ${key}, `),
    make("span.name", { "--length": name.length }, name),
    note && make("span.badge", {}, note),
    score === null ? has_voice && picture("microphone", labels.voice_known) : make("span.score", {}, score),
  );

const space = ({ score, colour, pawns }) =>
  make(
    "div.space",
    { "data-colour": colour },
    make("div.pawns", {}, pawns.map(pawn)),
    make("div.tile", {}, shape(colour), score),
  );

export function drawSeats(seats) {
  draw(byId("seats"), seats, () => (seats.length ? seats.map(seat) : make("p.empty", {}, labels.no_players)));
}

export function drawTrack(spaces) {
  byId("track").hidden = !spaces.length;
  draw(byId("track"), spaces, () => spaces.map(space));
}
