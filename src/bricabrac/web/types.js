// What the server sends is generated into api.d.ts by `make types`.

/** @typedef {import("./api.js").components["schemas"]} Shapes */

/**
 * @typedef {import("./vendor/preact.js").ComponentChildren} Markup
 * @typedef {Record<string, number>} Pile
 * @typedef {Shapes["Phrase"] & Record<string, any>} Phrase A text's key (`say`) and its facts.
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
 * The motion and sound for some phrases. Made from the story alone, an act cannot tell a secret.
 * @typedef {object} Act
 * @property {Cue[]} cues A cue may still run when the next act begins.
 * @property {number} seconds How long the next act must wait.
 * @property {boolean} isRoutine Whether the act may be merged with the next act.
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
 * @template V The game's view.
 * @template E The game's edition.
 * @typedef {object} Game
 * @property {(props: BoardProps<V>) => Markup} Board Shows only what is public.
 * @property {(props: {view: V, brief?: boolean}) => Markup} Gauge How near the end is.
 * @property {string[]} phases The phases of a round.
 * @property {(props: {view: V, turn: Turn}) => Markup} Choices
 * @property {(props: {view: V}) => Markup} Secrets
 * @property {(props: {edition: E}) => Markup} Rules
 * @property {() => Markup} Cover
 * @property {(news: Phrase[], story: Phrase[], view: V) => Act} act The story and the view are
 *   those after the news. An act's seconds depend on the news alone.
 * @property {(view: V) => Phrase} task What the seat in turn is to do.
 * @property {(view: V) => Phrase} wait What the others are told meanwhile.
 * @property {(story: Phrase[]) => Phrase[]} lastMove The last move of a condensed story.
 * @property {string} scoring The key of the phrase that says that a seat has gained `n`.
 * @property {(view: V, story: Phrase[]) => {said: Phrase, edition: string} | null} [suggest] At
 *   the end, another edition that may suit the player better.
 * @property {(said: Phrase, before?: Phrase) => {seat?: number, mood: "glad" | "sore"} | null}
 *   [moment] Whether a phrase is a big moment for a seat, to which a rival may react.
 * @property {(story: Phrase[], seat: number) => string} [fate] How a sealed move turned out.
 */
export {};
