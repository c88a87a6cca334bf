// What the server sends is generated into api.d.ts by `make types`.

/** @typedef {import("./api.js").components["schemas"]} Shapes */

/**
 * @typedef {import("./vendor/preact.js").ComponentChildren} Markup
 * @typedef {Record<string, number>} Pile
 * @typedef {Shapes["Phrase"] & Record<string, any>} Phrase With the facts that a game adds.
 * @typedef {Shapes["EditionFacts"]} Edition
 * @typedef {Shapes["ViewFacts"]} View
 * @typedef {Shapes["LiveSeatState"]} Seat
 * @typedef {Shapes["PreviewAnswer"]} Preview
 * @typedef {Shapes["Advice"]} Advice
 * @typedef {{from: string, to: string, art: string[]}} Flight
 * @typedef {import("./table/turn.js").Turn} Turn
 */

/**
 * A table has `edition` while it waits, and `view` afterwards. Each screen reads the one it has.
 * @typedef {Shapes["LiveState"] & {view: View, edition: Edition, players: string[]}} State
 */

/**
 * @template [V=View]
 * @typedef {{view: V, seats: Seat[], story: Phrase[], turn?: Turn}} BoardProps
 */

/**
 * What a game's `index.js` exports as its default.
 * @template V Its view.
 * @template E Its edition.
 * @typedef {object} Game
 * @property {(props: BoardProps<V>) => Markup} Board Only what is public.
 * @property {(props: {view: V, brief?: boolean}) => Markup} Gauge How near the end is.
 * @property {string[]} phases Of a round.
 * @property {(props: {view: V, turn: Turn}) => Markup} Choices
 * @property {(props: {view: V}) => Markup} Secrets
 * @property {(props: {edition: E}) => Markup} Rules
 * @property {() => Markup} Cover
 * @property {(story: Phrase[], view: V) => {markup: Markup, seconds: number} | null} moment
 * @property {(said: Phrase, view: V) => Flight[]} flights
 * @property {(view: V) => Phrase} task What the seat in turn is to do.
 * @property {(view: V) => Phrase} wait What the others are told meanwhile.
 * @property {(story: Phrase[]) => Phrase[]} lastMove Of a condensed story, in brief.
 * @property {string} scoring The phrase that tells of a seat's gain of `n`.
 * @property {string[]} [goWithoutSaying] Phrases that are left out after the seat's own items.
 * @property {(story: Phrase[], seat: number) => string} [fate] Of a sealed move, in a word.
 */
export {};
