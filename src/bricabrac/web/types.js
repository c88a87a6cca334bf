/**
 * @typedef {import("./vendor/preact.js").ComponentChildren} Markup
 * @typedef {Record<string, number>} Pile
 * @typedef {{say: string} & Record<string, any>} Phrase
 * @typedef {{game: string, name: string, min_players: number, max_players: number} & Record<string, any>} Edition
 *
 * @typedef {object} CommonView
 * @property {Edition} edition
 * @property {string[]} players
 * @property {number | null} seat
 * @property {number} round
 * @property {string} phase
 * @property {number[]} to_move
 * @property {string[]} legal_moves
 * @property {number[]} scores
 * @property {number[]} winners
 * @typedef {CommonView & Record<string, any>} View
 *
 * @typedef {{bot: string | null, host: boolean, stand_in: boolean, away_since?: number | null}} Seat
 *
 * @typedef {object} State
 * @property {string} table
 * @property {string} game
 * @property {string[]} players
 * @property {"waiting" | "playing" | "over"} status
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {View} view Null while the table waits.
 * @property {Edition} edition Null once it has started.
 * @property {number} position
 * @property {Seat[]} seats
 * @property {{clock: number | null, hints: boolean, guided: boolean}} settings
 * @property {number | null} deadline
 * @property {number} grace
 * @property {number} now
 * @property {string | null} rematch
 * @property {number} story_from
 * @property {Phrase[]} story
 *
 * @typedef {object} Preview
 * @property {number} turn
 * @property {View} view
 * @property {Phrase[]} story
 * @property {Record<string, Phrase[]>} options
 * @property {Record<string, Phrase>} refusals
 * @property {Record<string, any>} advice
 *
 * @typedef {{moves: string[], win_chance: number, error: number, story: Phrase[], reasons: Phrase[]}} Advice
 * @typedef {{from: string, to: string, art: string[]}} Flight
 * @typedef {import("./table/turn.js").Turn} Turn
 * @typedef {{view: View, seats: Seat[], turn?: Turn}} BoardProps
 *
 * @typedef {object} Game What a game's folder gives the shell.
 * @property {string} title
 * @property {(props: BoardProps) => Markup} Board Only what is public.
 * @property {(props: {view: View, turn: Turn}) => Markup} Choices
 * @property {(props: {view: View}) => Markup} Secrets
 * @property {(props: {edition: Edition}) => Markup} Rules
 * @property {() => Markup} Cover
 * @property {(story: Phrase[], view: View) => {markup: Markup, seconds: number} | null} moment
 * @property {(said: Phrase, view: View) => Flight[]} flights
 * @property {(view: View, story: Phrase[], seat: number) => Record<string, number>} breakdown
 * @property {(view: View) => string | null} closer The move that a confirming button adds.
 * @property {Record<string, any>} shortEdition For the guided game.
 * @property {Record<string, (view: View, story: Phrase[]) => boolean>} lessons
 */
export {};
