// The middle of the table: one function for each kind of scene.

import { sayButton } from "./controls.js";
import { byId, draw, fitted, labels, make, picture, sentence, shape } from "./dom.js";

// Each has a picture, chosen as far as possible not to suggest an answer.
const CATEGORIES = "celebrity film_tv animal food first_name object profession city country plant own".split(" ");
const preloaded = []; // held so that the browser does not discard them

/** A card's picture must come with its letter, not a moment after. */
export function preloadPictures() {
  preloaded.push(...[...CATEGORIES, "hello", "trouble", "win", "microphone"].map((name) => picture(name)));
}

const box = (number) => make("p.box", {}, make("span", {}, labels.box), " ", make("b", {}, number));

const letter = ({ letter, colour, counts }) =>
  make(
    counts ? "p.letter.counts" : "p.letter",
    { "data-colour": colour, "aria-hidden": !counts },
    make("span", {}, letter),
    shape(colour),
  );

const option = ({ label, text, in_force }) => sayButton("button.quiet", label, text, { "aria-current": in_force });

function group({ title, folded, options }) {
  const buttons = make("div.row", {}, options.map(option));
  if (!folded) return make("div.topic", {}, make("h2", {}, title), buttons);
  return make("details", { name: "family" }, make("summary", { "data-name": title }, sentence(title)), buttons);
}

const BALLOTS = { aye: "right", nay: "wrong" }; // their pictures

const voter = ({ name, key, ballot, text }, asked) =>
  make(
    "li",
    { "data-seat": key, "aria-current": key === asked?.key },
    make("span.name", {}, name),
    " ",
    BALLOTS[ballot] && picture(BALLOTS[ballot]),
    make("b", {}, text ?? (key === asked?.key ? "?" : "")),
  );

function place({ name, key, score, total, place, wins }, _, places) {
  const [best, worst] = [places[0].score, Math.min(0, places.at(-1).score)];
  return make(
    wins ? "li.wins" : "li",
    { "data-seat": key, "--height": best > worst ? (score - worst) / (best - worst) : 1 },
    wins && picture("crown"),
    fitted("span.name", name),
    make("span.step", {}, make("b", {}, place), " ", make("span", {}, total)),
  );
}

const SCENES = {
  talk: (talk) => picture(talk.picture),

  card: (card) => [
    make(
      "div.pile",
      {},
      make(
        "div.card.deck",
        { "data-colour": card.colour },
        make("div.halo", {}, picture(card.picture)),
        fitted("h2", sentence(card.category)),
        shape(card.colour),
      ),
      make("p.note", {}, card.left_text),
    ),
    make(
      "div.pile",
      {},
      make("div.card.flipped", {}, card.letters.map(letter)),
      make(card.stake > 1 ? "p.note.raised" : "p.note", {}, sentence(card.stake_text)),
    ),
  ],

  won: ({ player, word, prize, close }) => [
    make("p.winner", {}, picture("win"), fitted("span", player.name)),
    make("div.banner", { "data-seat": player.key }, fitted("h2", sentence(word))),
    make("div.row", {}, make("p.note.raised", {}, sentence(prize)), close && make("p.note.close", {}, close)),
  ],

  vote: ({ motion, word, voters, asked, tally }) => [
    make("div.banner", {}, fitted("h2", sentence(word))),
    make("p.motion", {}, motion),
    make("ul.voters", {}, voters.map((each) => voter(each, asked))),
    make("p.note", {}, tally),
  ],

  count_in: (count) => [picture(count.picture), make("h2", {}, count.text), make("p.count", {}, count.seconds)],

  word: ({ box: number, word }) => [box(number), make("div.paper", {}, fitted("h2", word))],

  question: ({ box: number, player, text, rang }) => [
    box(number),
    make(
      "div.asked",
      {},
      // A pawn with no key on it, so that the only number shown is the box's.
      make("div.row", {}, player && make("span.pawn", { "data-seat": player.key }), (rang || !player) && picture("bell")),
      fitted("h2", text),
    ),
  ],

  enrolling: ({ name, done }) => [
    picture("microphone"),
    fitted("h2", name),
    make("progress", { value: done, "aria-label": labels.voice_taken }),
  ],

  menu: ({ groups }) => make("div.menu", {}, groups.map(group)),

  ranking: ({ places }) => [
    make("h2", {}, picture("trophy"), labels.ranking),
    make("ol.podium", { "--places": places.length }, places.map(place)),
  ],
};

export function drawScene(scene) {
  const region = byId("scene");
  const scrolled = region.firstElementChild?.scrollTop;
  document.body.dataset.scene = scene.kind;
  if (draw(region, scene, SCENES[scene.kind]) && scrolled) region.firstElementChild.scrollTop = scrolled;
}
