// The viewer of one board: its plays, its heat map and its game. It is given its element and its data, and it reads
// nothing else from the document. Its styles are in viewer.css.

import { BoardView } from "./board.js";
import { make } from "./dom.js";
import { firstFrame } from "./geometry.js";
import { GameIndex } from "./graph.js";
import { Panel } from "./panel.js";
import { Replay } from "./replay.js";
import { Session } from "./session.js";
import { StartMap } from "./starts.js";

/** @type {(path: string) => string} */
const glyph = (path) => `<svg viewBox="0 0 16 16">${path}</svg>`;

const MARKUP = `
<div id="tabs" role="group" aria-label="What to show"></div>
<p id="story"></p>
<div class="columns">
  <div class="card stage">
    <div class="caption">
      <p id="narration" aria-live="polite"></p>
      <button id="zoom" aria-pressed="false" title="Follow Pac-Man closely" hidden>Zoom</button>
    </div>
    <svg id="board" role="img" aria-labelledby="narration" stroke-linejoin="round" stroke-linecap="round">
      <g id="backdrop"></g><g id="under"></g><g id="arrows"></g><g id="pieces"></g><g id="over"></g>
    </svg>
    <div id="transport" class="buttons" hidden>
      <button id="first" aria-label="Back to the start" title="Home">${glyph('<path d="M3 3h2v10H3zm10 0v10L6 8z"/>')}</button>
      <button id="back" aria-label="Step back" title="Left arrow">${glyph('<path d="M10 2l1.5 1.5L7 8l4.5 4.5L10 14 4 8z"/>')}</button>
      <button id="toggle" aria-label="Play" title="Space">${glyph('<path class="play" d="M4 2l10 6-10 6z"/><path class="pause" d="M3 2h4v12H3zm6 0h4v12H9z"/>')}</button>
      <button id="next" aria-label="Step forward" title="Right arrow">${glyph('<path d="M6 2L4.5 3.5 9 8l-4.5 4.5L6 14l6-6z"/>')}</button>
      <div class="timeline">
        <input id="slider" type="range" min="0" value="0" aria-label="Move">
        <div id="loop" hidden><span>↻ loop</span></div>
      </div>
      <span id="counter"></span>
      <select id="speed" aria-label="Speed"><option value="0.5">½×</option><option value="1" selected>1×</option><option value="3">3×</option><option value="10">10×</option></select>
    </div>
    <ul id="scale" hidden>
      <li id="scale-rounds">1 <i class="ramp"></i> <span id="scale-most"></span></li>
      <li id="scale-escapes"><i class="swatch escapes">∞</i> he escapes</li>
      <li id="scale-faults"><i class="swatch faults">✕</i> rounds to an illegal move</li>
    </ul>
    <label id="placing" hidden>Ghosts <select id="placement"></select></label>
    <div id="pad" hidden>
      <div id="compass" class="buttons">
        <button value="ArrowLeft" aria-label="Left">←</button>
        <button value="ArrowUp" aria-label="Up">↑</button>
        <button value="ArrowDown" aria-label="Down">↓</button>
        <button value="ArrowRight" aria-label="Right">→</button>
        <button value=" " id="stay">Stay</button>
      </div>
      <div id="exits" class="buttons" role="group" aria-label="Your moves"></div>
      <div class="buttons">
        <button value="?" title="?">Hint</button>
        <button value="u" title="U">Undo</button>
        <button value="r" title="R">Restart</button>
      </div>
    </div>
  </div>
  <div class="side">
    <div class="card" id="lemma" hidden>
      <p id="claim"></p><pre id="lemma-source"></pre><ol id="readings" aria-label="The lemma's values"></ol>
    </div>
    <div class="card" id="state">
      <table aria-label="This round"><tbody id="moves"></tbody><tbody id="memory"></tbody></table>
    </div>
    <div class="card" id="output" hidden><span>Printed</span><pre id="printed"></pre></div>
    <div class="card" id="listing" hidden>
      <p><b id="source-name"></b><span id="ran"></span><button id="unfold" aria-pressed="false" hidden>Whole file</button></p>
      <ol id="source" tabindex="0" aria-label="The strategy's source"></ol>
    </div>
  </div>
</div>`;

export class Viewer {
  /**
   * Fills `root` with the viewer, on its first tab.
   * @param {HTMLElement} root
   * @param {Pack} pack
   * @param {Source | null} source The strategy, unless the ghosts are optimal.
   */
  constructor(root, pack, source) {
    const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (root.querySelector(`#${id}`));
    root.innerHTML = MARKUP;
    root.tabIndex = -1;
    root.classList.add("viewer");
    root.classList.toggle("sourceless", source === null);
    this.root = root;
    /** @type {Tab | null} */
    this.tab = null;
    this.listeners = new AbortController();
    const [view, panel] = [new BoardView(element, pack), new Panel(element, pack, source)];

    /** @type {GameIndex | undefined} It is built when the first game begins, since a large one takes a while. */
    let index;
    /** @type {(start: Frame | null) => Tab} */
    const session = (start) => {
      index ??= new GameIndex(/** @type {GameGraph} */ (pack.game), pack.reader);
      return new Session(view, panel, index, start, () =>
        this.select(tabs.length - 1, tabs[tabs.length - 1][1]),
      );
    };
    /** @type {(ghosts: number[], cell: number) => void} */
    const begin = (ghosts, cell) => {
      if (pack.game) this.select(tabs.length - 1, () => session(firstFrame(pack, ghosts, cell)));
    };
    /** @type {[string, () => Tab][]} */
    const tabs = pack.plays.map((play) => [play.title, () => new Replay(view, panel, play)]);
    const isPacman = pack.reader === "pacman";
    if (isPacman && pack.placements.length > 0) {
      tabs.push(["Heat map", () => new StartMap(view, panel, true, begin)]);
      for (const { ghosts } of pack.placements) {
        const places = ghosts.map((cell, ghost) => `${pack.ghosts[ghost].name} at ${pack.cells[cell].name}`);
        element("placement").append(new Option(places.join(", ")));
      }
    }
    if (pack.game)
      tabs.push(["Play", () => (isPacman ? new StartMap(view, panel, false, begin) : session(null))]);
    this.buttons = tabs.map(([title, open], number) => {
      const button = make("button", "", title);
      button.onclick = () => this.select(number, open);
      return button;
    });
    element("tabs").append(...this.buttons);
    this.select(0, tabs[0][1]);

    // A control that was used with a pointer gives the keys back to the board. An open menu must keep them.
    const { signal } = this.listeners;
    let isPointing = false;
    const refocus = () => isPointing && root.focus({ preventScroll: true });
    root.addEventListener("pointerdown", () => (isPointing = true), { signal });
    root.addEventListener("keydown", () => (isPointing = false), { signal });
    root.addEventListener("change", refocus, { signal });
    root.addEventListener("click", ({ target }) => target instanceof HTMLSelectElement || refocus(), {
      signal,
    });
    window.addEventListener("resize", () => panel.listing?.fit(), { signal });
  }

  /**
   * @param {number} number The tab's place among the buttons.
   * @param {() => Tab} open
   */
  select(number, open) {
    this.tab?.close();
    this.buttons.forEach((button, each) => button.setAttribute("aria-pressed", String(each === number)));
    // Space and Enter now belong to the board, and not to the button that opened the tab.
    if (this.root.contains(document.activeElement)) this.root.focus({ preventScroll: true });
    this.tab = open();
  }

  /**
   * Acts on a key, unless the element with the focus has its own use for it. The page decides which keys to pass on.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    const [target, key] = [/** @type {Element} */ (event.target), event.key];
    const isArrow = key.startsWith("Arrow");
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
    if (isArrow && target.matches("#source")) return;
    if ((key === "Enter" && target.matches("button, a")) || (key === " " && target.matches("button"))) return;
    if (!this.tab?.press(key.length === 1 ? key.toLowerCase() : key)) return;
    event.preventDefault();
    // After an arrow key, Enter must confirm the cell pointed at, and not press the button that has the focus.
    if (isArrow && target.matches("button, a")) this.root.focus({ preventScroll: true });
  }

  /** Stops the timers and the listeners, and empties the element. */
  close() {
    this.tab?.close();
    this.listeners.abort();
    this.root.replaceChildren();
  }
}
