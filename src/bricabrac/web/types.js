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
 * @typedef {import("./table/turn.js").Turn} Turn
 */

/**
 * A table has `edition` while it waits, and `view` afterwards. Each screen reads the one it has.
 * @typedef {Shapes["LiveState"] & {view: View, edition: Edition, players: string[]}} State
 */

/**
 * @template [V=View]
 * @typedef {{view: V, seats: Seat[], story: Phrase[], recent: Phrase[], turn?: Turn}} BoardProps
 *   `recent` is what others have done since the player's last turn.
 */

/**
 * How some phrases are acted out. It is made from the story alone, so it cannot tell a secret.
 * @typedef {object} Act
 * @property {Cue[]} cues They may go on while the next act begins.
 * @property {number} seconds How long the next act must wait.
 * @property {boolean} isRoutine Whether it can be played together with what follows.
 */

/**
 * @typedef {object} Cue
 * @property {number} at Seconds from the act's start.
 * @property {number} [seconds]
 * @property {import("./shell/sound.js").Sound} [sound]
 * @property {Markup} [markup] What travels.
 * @property {Stop[]} [path]
 * @property {string[]} [lands] The pieces that appear or grow as the cue ends, by their spots.
 * @property {{spot: string, by: number}} [counts] A score that rises or falls.
 */

/** @typedef {{spot?: string, offset?: number, scale?: number, opacity?: number}} Stop */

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
 * @property {(news: Phrase[], story: Phrase[], view: V) => Act} act The story and the view are
 *   those after the news. An act's seconds depend on the news alone.
 * @property {(view: V) => Phrase} task What the seat in turn is to do.
 * @property {(view: V) => Phrase} wait What the others are told meanwhile.
 * @property {(story: Phrase[]) => Phrase[]} lastMove Of a condensed story, in brief.
 * @property {string} scoring The phrase that tells of a seat's gain of `n`.
 * @property {(view: V, story: Phrase[]) => {said: Phrase, edition: string} | null} [suggest] At
 *   the end, another edition that may suit the player better.
 * @property {(said: Phrase, before?: Phrase) => {seat?: number, mood: "glad" | "sore"} | null}
 *   [moment] Whether a phrase is a big moment for a seat, to which a rival may react.
 * @property {(story: Phrase[], seat: number) => string} [fate] Of a sealed move, in a word.
 */
export {};
