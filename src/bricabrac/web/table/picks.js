/** A choice in a draft. `copy` tells two cards of one kind apart.
 * @typedef {{move: string, copy: number}} Pick */

/** @param {string[]} moves @returns {Pick[]} */
export function picksOf(moves) {
  return moves.map((move, i) => ({
    move,
    copy: moves.slice(0, i).filter((other) => other === move).length,
  }));
}
