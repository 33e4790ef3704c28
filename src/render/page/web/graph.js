// Looks positions up in a pack's game graph. Every legal move, capture and answer comes from that data.

/**
 * @typedef {object} Answer The opponent's turn from a position, and what the reader may do after it.
 * @property {number} key Identifies the position that was answered.
 * @property {Position | null} after Null if the turn is illegal.
 * @property {Explanation} explanation
 * @property {number[][]} moves For each legal move, the new cells of the reader's pieces.
 */

export class GameIndex {
  /**
   * @param {GameGraph} graph
   * @param {Side} reader
   */
  constructor(graph, reader) {
    this.graph = graph;
    this.reader = reader;
    // Memories are told apart by identity, since two may be written alike. `Pack.firstMemory` is number 0.
    this.memories = new Map(graph.memories.map((values, index) => [values, index]));
    this.rows = new Map(graph.rows.map((row, index) => [String(row), index]));
    let key = 0;
    this.entries = new Map(graph.gaps.map((gap, entry) => [(key += gap), entry]));
  }

  /**
   * The position's key, or a negative number if the graph has no row for it.
   * @param {Position} position
   */
  key({ ghosts, pacman, memory }) {
    const row = this.rows.get(String([...ghosts, this.memories.get(memory) ?? 0])) ?? -1;
    return row * this.graph.stride + (pacman ?? this.graph.stride - 1);
  }

  /**
   * The outlook of a position that the reader has just brought about, or null if it is a capture.
   * @param {Position} position
   */
  outlook(position) {
    return this.graph.outlooks[this.entries.get(this.key(position)) ?? -1] ?? null;
  }

  /**
   * The opponent's answer to a position that the reader has just brought about, or null if it is a capture.
   * @param {Position} position
   * @returns {Answer | null}
   */
  answer(position) {
    const { graph } = this;
    const key = this.key(position);
    const entry = this.entries.get(key);
    if (entry === undefined) return null;
    const [shift, explanation] = [graph.rowShifts[entry], graph.explanations[graph.explanationOf[entry]]];
    if (shift === null) return { key, after: null, explanation, moves: [] };
    const row = graph.rows[Math.floor(key / graph.stride) + shift];
    const [ghosts, pacman] = [row.slice(0, -1), (key % graph.stride) + graph.pacmanShifts[entry]];
    const pieces = this.reader === "pacman" ? [pacman] : ghosts;
    return {
      key,
      after: { ghosts, pacman, memory: graph.memories[row[row.length - 1]] },
      explanation,
      moves: graph.moveSets[graph.moveSetOf[entry]].map((move) =>
        move.map((step, piece) => pieces[piece] + step),
      ),
    };
  }
}
