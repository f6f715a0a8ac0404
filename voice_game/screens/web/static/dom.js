// Building elements. Text only ever becomes a text node, so no name or answer can be markup.

export const labels = {};

export const byId = (id) => document.getElementById(id);

/** `make("p.big", {title: "x"}, "text", child)`. Attributes that begin with `--` are CSS variables. */
export function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export const picture = (name, alt = "") => make("img.picture", { src: `pictures/${name}.svg`, alt });

export const pawn = (key) => make("span.pawn", { "data-seat": key, "aria-hidden": true }, key);

/** Each colour has its own shape, for those who cannot tell the colours apart. */
export const shape = (colour) => make("span.shape", { "data-colour": colour });

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Text that is as large as its length allows. */
export const fitted = (selector, text) => make(`${selector}.fitted`, { "--length": text.length }, text);

const drawn = new WeakMap();

/** Fills a region, unless it already shows this data. Focus and open groups are restored by their `data-name`. */
export function draw(region, data, build) {
  const json = JSON.stringify(data);
  if (drawn.get(region)?.json === json) return false;
  const hadFocus = region.contains(document.activeElement);
  const focused = hadFocus && (document.activeElement.dataset.name ?? drawn.get(region)?.focused);
  const open = [...region.querySelectorAll("details[open] > summary")].map((summary) => summary.dataset.name);
  drawn.set(region, { json, focused });
  region.replaceChildren(...[build(data)].flat().filter(Boolean));
  const named = (name) => [...region.querySelectorAll("[data-name]")].find((part) => part.dataset.name === name);
  for (const name of open) named(name)?.parentElement.setAttribute("open", "");
  if (hadFocus) (named(focused) ?? region).focus({ preventScroll: true });
  return true;
}
