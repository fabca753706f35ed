// The requests that the page makes, and their answers. Any request can be answered by a `Fault`.

/** @import { Cell, Data, Pair } from "../../waygrid-draw/page/board/types.js" */

/**
 * @typedef {object} Fault
 * @property {"error" | "warning" | "unknown"} status
 * @property {string} message
 * @property {string} [help]
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [column]
 */

/** @typedef {Pick<Data, "colors" | "sprites" | "style"> & { tiles: { sprite: number, note: string }[] }} Swatches */
/** @typedef {{ size: Cell, title: string, hex: string, wrap: string, steps: string, wait: boolean }} Settings */

/**
 * @typedef {object} Outline What can be told of a level even if it has a mistake.
 * @property {string[][]} floors The rows of each.
 * @property {{ character: string, name: string | null }[]} tiles
 * @property {Swatches} swatches Of `tiles`.
 * @property {Cell[]} start
 * @property {Cell[]} goal
 * @property {string[]} patrols Where each begins.
 * @property {Settings} settings
 */

/**
 * @typedef {object} View
 * @property {string} text
 * @property {Fault | null} error
 * @property {Fault[]} warnings
 * @property {Outline | null} outline
 * @property {Data} [scene] With no route. If there is an error, it is bare floor.
 */

/** @typedef {{ character: string } | { ready: string }} Brush */

/**
 * @typedef {{ tool: "paint", brush: Brush, cells: Cell[] }
 *   | { tool: "place", end: "start" | "goal", cells: Cell[] }
 *   | { tool: "patrol", cells: Cell[] }
 *   | { tool: "dismiss", patrol: number }
 *   | { tool: "settings" } & Partial<Settings>
 * } Change
 */

/** @typedef {{ status: "solved" | "unreachable", cost?: number, ticks: number, start: Cell | null, scene: Data }} Solution */
/** @typedef {{ lint: string, fails: boolean, message: string, at?: number[] }} Finding */
/** @typedef {{ verdict: string, unique?: boolean, findings?: Finding[], gap: string | null }} Audit */

/** @typedef {{ step: Pair, link: Cell | null }} Move */
/** @typedef {Move & { name: string, to: Cell | null, refusal: string | null }} Choice */
/** @typedef {{ start: Cell | null, moves: Move[] }} Game */
/** @typedef {{ won: boolean, cost: number, choices: Choice[], scene: Data }} Position */

/**
 * @typedef {object} Advice
 * @property {number | null} par
 * @property {number | null} best The least total that the game can still end with.
 * @property {boolean} makesPar
 * @property {Move | null} hint
 * @property {number | null} losesPar The move, from 1, that put par out of reach.
 * @property {number | null} losesGoal
 */

/** @typedef {{ name: string, title: string, text: string, scene: Data }} Example */
/** @typedef {{ name: string, files: Record<string, string>, format?: string, level?: string, wall?: string }} Import */

/**
 * @typedef {object} Requests The fields and the answer of each, by its `do`.
 * @property {[{}, { examples: Example[], formats: string[], pictures: string[] }]} examples
 * @property {[{ hex: string }, { ready: { group: string, name: string, help: string }[], swatches: Swatches }]} ready
 * @property {[{ text: string }, View]} view
 * @property {[{ text: string, change: Change }, View]} change
 * @property {[{ text: string }, Solution]} solve
 * @property {[{ text: string }, Audit]} check
 * @property {[{ text: string }, { scene: Data }]} softlock
 * @property {[{ text: string, game: Game }, Position]} play
 * @property {[{ text: string, game: Game }, Advice]} advise
 * @property {[Import, { text: string, notes: string[], levels: string[] }]} import
 * @property {[{ text: string, picture: { kind: string, name: string, dark: boolean } }, { data: string }]} export
 */

/**
 * @typedef {object} LevelFile The file that the command was given.
 * @property {string} path
 * @property {string} name
 * @property {string | null} text Null if it is yet to be made.
 * @property {string | null} revision Tells one content of the file from another.
 * @property {boolean} writable False where the text is a converted copy.
 */

/**
 * @typedef {object} Backend
 * @property {(request: string, signal?: AbortSignal) => Promise<unknown>} answer The signal cancels a search.
 * @property {() => Promise<LevelFile | null>} file
 * @property {(text: string, revision: string | null) => Promise<{ saved: boolean, revision: string | null }>} [save]
 *   Writes nothing if the file has another revision, and gives the one that it has afterwards.
 */

export {};
