// The words around the board: the narration, each piece's move, the memory, what was printed and a lemma's values.

import { icon, make } from "./dom.js";
import { Listing, functionAt, highlighted } from "./listing.js";

/** How many of a lemma's latest values are shown. */
const READINGS = 8;

export class Panel {
  /**
   * @param {import("./dom.js").Finder} element
   * @param {Pack} pack
   * @param {Source | null} source
   */
  constructor(element, pack, source) {
    this.element = element;
    this.pack = pack;
    this.source = source;
    this.listing = source && new Listing(element, pack, source);
    const explanations = pack.plays.flatMap(({ steps }) => steps.map((step) => step.explanation));
    element("output").hidden = !explanations
      .concat(pack.game?.explanations ?? [])
      .some((each) => each?.printed);
  }

  /** @param {number | null | undefined} cell */
  name(cell) {
    return cell === null || cell === undefined ? "not placed" : this.pack.cells[cell].name;
  }

  /**
   * Sets the line above the board.
   * @param {string} lead
   * @param {string} text
   */
  say(lead, text, tone = "") {
    const line = this.element("narration");
    line.replaceChildren(make("b", "", lead), " ", text.replace(/(\(\d+,) /g, "$1\u00a0"));
    line.className = tone;
  }

  /**
   * The move that led to `frame`, in a sentence.
   * @param {Frame} frame
   */
  narration({ mover, ghosts, pacman, previous, explanation }) {
    const here = this.name(pacman);
    if (explanation?.fault) return `Illegal: ${explanation.fault.why}.`;
    if (pacman === null) return "The ghosts are placed, and Pac-Man has to hide.";
    if (mover === "nobody") return `Pac-Man starts on ${here}. The ghosts move first.`;
    if (previous?.pacman === null) return `Pac-Man hides on ${here}.`;
    if (mover === "pacman")
      return `Pac-Man ${previous?.pacman === pacman ? "stays on" : "moves to"} ${here}.`;
    const moves = ghosts.flatMap((cell, ghost) =>
      cell === previous?.ghosts[ghost] ? [] : [`${this.pack.ghosts[ghost].name} moves to ${this.name(cell)}`],
    );
    if (moves.length > 4) return `${moves.length} ghosts move.`;
    return `${moves.join(", ") || "No ghost moves"}.`;
  }

  /**
   * Fills the panel for `frame`. It shows the whole round so far, so the ghosts' moves stay while Pac-Man answers.
   * @param {Frame} frame
   * @param {Play["lemma"]} lemma
   */
  describe(frame, lemma = null) {
    const { pack, element } = this;
    const before = (frame.mover === "pacman" ? frame.previous?.previous : frame.previous) ?? frame;
    /** @type {(label: (Node | string)[], old: string, now: string, remark: string) => HTMLElement} */
    const row = (label, old, now, remark) =>
      make(
        "tr",
        old === now ? "" : "changed",
        make("th", "", ...label),
        make("td", "", old === now || old === this.name(null) ? now : `${old} → ${now}`),
        make("td", "remark", remark),
      );
    /** @type {(side: Side, piece: number) => string} */
    const cause = (side, piece) => {
      const lines = side === pack.reader ? [] : (frame.explanation?.movedBy[piece] ?? []);
      return lines.length > 0 ? `line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}` : "";
    };
    element("moves").replaceChildren(
      ...pack.ghosts.map(({ sprite, name }, ghost) =>
        row(
          [icon(sprite), name],
          this.name(before.ghosts[ghost]),
          this.name(frame.ghosts[ghost]),
          cause("ghosts", ghost),
        ),
      ),
      row(
        [icon(pack.sprites.pacman), "Pac-Man"],
        this.name(before.pacman),
        this.name(frame.pacman),
        cause("pacman", 0),
      ),
    );
    element("memory").replaceChildren(
      ...pack.memory.map((name, index) =>
        row([make("code", "", name)], before.memory[index], frame.memory[index], "memory"),
      ),
    );
    element("printed").textContent = frame.explanation?.printed ?? "";
    element("lemma").hidden = lemma === null;
    if (lemma) this.describeLemma(frame, lemma);
    this.listing?.show(frame.explanation);
  }

  /**
   * Shows the lemma's source and its latest values, up to `frame`.
   * @param {Frame} frame
   * @param {NonNullable<Play["lemma"]>} lemma
   */
  describeLemma(frame, { name, claim, line }) {
    const { element } = this;
    element("claim").replaceChildren(make("b", "", name), ` ${claim}.`);
    const code = functionAt(this.source?.lines ?? [], line);
    element("lemma-source").replaceChildren(...code.flatMap((line) => [...highlighted(line), "\n"]));
    const readings = [];
    for (let at = /** @type {Frame | null} */ (frame); at && readings.length < READINGS; at = at.previous) {
      if (at.reading === undefined) continue;
      readings.unshift(make("li", "", make("small", "", `round ${at.round}`), make("b", "", at.reading)));
    }
    element("readings").replaceChildren(
      ...(readings.length > 0 ? readings : [make("li", "", make("small", "", "start"), "not read yet")]),
    );
    element("readings").scrollLeft = element("readings").scrollWidth;
  }
}
