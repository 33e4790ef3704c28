// The script of a page: it opens the board that the address names, and gives its data to the viewer.

import { prefersStillness } from "./dom.js";
import { Viewer } from "./viewer.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Viewer | null} */
let viewer = null;

/** Counts the boards opened, so that one that unpacks slowly does not replace a later choice. */
let openings = 0;

/** @type {(packed: string) => Promise<Pack>} */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {boolean} scrolls Whether to bring the board into view. */
async function openBoard(scrolls) {
  const { opening = "0", sweep, source = "null" } = document.body.dataset;
  const named = /^#board-(\d+)$/.exec(location.hash)?.[1];
  const index = named && document.getElementById(`about-${named}`) ? named : opening;
  if (sweep !== undefined && index !== named) history.replaceState(null, "", `#board-${index}`);
  for (const part of document.querySelectorAll("[data-board]"))
    part.toggleAttribute("hidden", part.getAttribute("data-board") !== index);
  for (const link of document.querySelectorAll("a.tile"))
    link.setAttribute("aria-current", String(link.getAttribute("href") === `#board-${index}`));

  const [about, count] = [byId(`about-${index}`), ++openings];
  const pack = about.dataset.pack ? await unpack(about.dataset.pack) : null;
  if (count !== openings) return;
  viewer?.close();
  byId("viewer").hidden = pack === null;
  byId("viewer").style.setProperty("--above", `${about.offsetHeight}px`);
  viewer = pack && new Viewer(byId("viewer"), pack, JSON.parse(source));
  if (!scrolls) return;
  byId("viewer").focus({ preventScroll: true });
  about.scrollIntoView({ behavior: prefersStillness() ? "auto" : "smooth" });
}

function start() {
  openBoard(location.hash !== "").catch((error) => {
    byId("trouble").textContent =
      `This browser cannot show the pictures (${error}). They need one from 2023 or later.`;
    byId("trouble").hidden = false;
  });
}

document.addEventListener("keydown", (event) => {
  const relation = { n: "next", p: "prev" }[event.key];
  const link = document.querySelector(`.about:not([hidden]) a[rel=${relation}]`);
  if (link instanceof HTMLElement && !event.ctrlKey && !event.metaKey && !event.altKey) link.click();
  else viewer?.handleKey(event);
});
window.addEventListener("hashchange", start);
start();
