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
 * @property {Ways["levels"]} [levels] Of a file that was refused.
 * @property {Ways["suggestions"]} [suggestions]
 */

/** @typedef {Pick<Data, "colors" | "sprites" | "style"> & { tiles: { sprite: number, note: string }[], piece: number, chaser: number }} Swatches */
/** @typedef {Record<"wait" | "average" | "pay_start" | "leave" | "overlap", boolean>} Switches */
/** @typedef {Record<"title" | "hex" | "wrap" | "steps" | "team", string> & { size: Cell, reach: number } & Switches} Settings */
/** @typedef {Record<"label" | "symbol" | "fill", string>} TileLook */
/** @typedef {{ at: Cell[], goal: Cell[], name: string, mirror: string, profile: string, steps: string[] | null }} Piece */
/** @typedef {{ at: Cell, speed: number, way: string }} Chaser */

/**
 * @typedef {object} Outline What can be told of a level even if it has a mistake.
 * @property {string[][]} floors The rows of each, with `.` for floor that has fences or marks a place.
 * @property {({ character: string, name: string | null } & TileLook)[]} tiles
 * @property {Swatches} swatches Of `tiles`.
 * @property {Cell[]} start
 * @property {Cell[]} goal
 * @property {Piece[]} pieces
 * @property {Chaser[]} chasers
 * @property {string[]} directions Of the level's steps; none with leaps.
 * @property {string[]} patrols Where each begins.
 * @property {string[]} profiles
 * @property {Settings} settings
 */

/**
 * @typedef {object} View
 * @property {string} text
 * @property {Fault | null} error
 * @property {Fault[]} warnings
 * @property {string[]} notes From reading it.
 * @property {string[]} effects What else a change had to do.
 * @property {Outline | null} outline
 * @property {Data} [scene] With no route. If there is an error, it is bare floor.
 */

/** @typedef {{ character: string } | { ready: string }} Brush */

/**
 * @typedef {{ tool: "paint", brush: Brush, cells: Cell[], region?: "rectangle" | "fill" }
 *   | { tool: "place", end: "start" | "goal", cells: Cell[] }
 *   | { tool: "fence", sides: [Cell, string][], clears: boolean }
 *   | { tool: "patrol", cells: Cell[] }
 *   | { tool: "dismiss", patrol: number }
 *   | { tool: "piece", piece?: number, on?: Cell } & Partial<Piece>
 *   | { tool: "scatter", count: number, seed: number, profile: string }
 *   | { tool: "chaser", from?: Cell, to?: Cell, speed?: number, way?: string }
 *   | { tool: "look", brush: Brush } & TileLook
 *   | { tool: "settings" } & Partial<Settings>
 * } Change
 */

/** @typedef {{ status: "solved" | "unreachable", cost?: number, ticks: number, start: Cell | null, scene: Data }} Solution */
/**
 * @typedef {object} Plan What a crowd has in place of a `Solution`.
 * @property {"solved" | "bounded" | "unreachable" | "undecided"} status The last has neither a plan nor a proof.
 * @property {number} [cost]
 * @property {number} [bound]
 * @property {number} [makespan]
 * @property {number[]} [blocked]
 * @property {string} remark How good the plan is, or why there is none.
 * @property {number} budget The work that it was given.
 * @property {number | null} longer The budget to offer next, if more work could give a better answer.
 * @property {Data} scene
 */
/** @typedef {{ lint: string, fails: boolean, message: string, at?: number[] }} Finding */
/** @typedef {{ verdict: string, unique?: boolean, findings?: Finding[], gap: string | null }} Audit */

/** @typedef {{ step: Pair, link: Cell | null, walker: number | null, length: number }} Move */
/**
 * A move, with the cell that it takes one piece to. If all move as one, it is listed for each; a wait is for none.
 * @typedef {Move & { name: string, verb: string, piece: number | null, to: Cell | null, refusal: string | null }} Choice
 */
/** @typedef {{ start: Cell | null, moves: Move[] }} Game */
/** @typedef {{ won: boolean, caught: string | null, cost: number, choices: Choice[], scene: Data }} Position */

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
/** @typedef {{ name: string, files: Record<string, string>, costs: boolean }} Import With the dialog's other fields. */
/** @typedef {{ label: string, fields: Record<string, string | true> }} Suggestion What a message says to enter. */
/** @typedef {{ levels: string[], suggestions: Suggestion[] }} Ways The other ways to read a file. */
/** @typedef {{ text: string, profile?: string }} Level */
/** @typedef {{ language: string, messages: Record<string, string> }} Words */

/**
 * @typedef {object} Requests The fields and the answer of each, by its `do`.
 * @property {[{}, { examples: Example[], formats: string[], pictures: string[] } & Words]} examples
 * @property {[{ hex: string }, { ready: { group: string, name: string, help: string }[], swatches: Swatches }]} ready
 * @property {[Level, View]} view
 * @property {[Level & { change: Change }, View]} change
 * @property {[Level & { budget?: number }, Solution | Plan]} solve
 * @property {[Level, Audit]} check
 * @property {[Level, { scene: Data }]} softlock
 * @property {[Level & { game: Game }, Position]} play
 * @property {[Level & { game: Game }, Advice]} advise
 * @property {[Import, { text: string, notes: string[] } & Ways]} import
 * @property {[Level & { picture: { kind: string, name: string, dark: boolean, budget?: number } }, { data: string }]} export
 */

/**
 * @typedef {object} Origin The file that a document came from.
 * @property {string} path
 * @property {string | null} revision Tells one content of the file from another.
 * @property {boolean} writable False where the text is a converted copy.
 * @property {boolean} [isUnsure] Version 1 gave a draft the file's name even if it was of another level.
 */

/**
 * The file that the command was given. Its text is null if it is yet to be made, or if `trouble` says why not.
 * @typedef {Origin & { name: string, text: string | null, notes: string[], trouble: string | null }} LevelFile
 */

/**
 * @typedef {object} Draft What is stored beside a draft's text. Later releases must read it.
 * @property {string} key
 * @property {string} document The id of the document that wrote it.
 * @property {string} name
 * @property {Origin | null} origin
 * @property {number} time When it was written, in milliseconds since 1970.
 * @property {number | null} retired When it became an earlier version: it was discarded or downloaded, or another
 *   document went on from it.
 */

/**
 * @typedef {object} Shelf Where drafts are kept.
 * @property {() => Promise<Draft[]>} list
 * @property {(key: string) => Promise<string | null>} read
 * @property {(draft: Draft, text: string) => Promise<unknown>} put
 * @property {(key: string) => Promise<unknown>} remove
 */

/** @typedef {{ saved: boolean, revision: string | null }} Saved With the revision that the file has afterwards. */

/**
 * @typedef {object} Disk
 * @property {string} folder Where files can be named. It ends in a separator.
 * @property {(save: { name?: string, text: string, revision: string | null }) => Promise<Saved>} save
 *   Writes nothing if the file has another revision. With no name, it is the command's own file.
 * @property {(name: string) => Promise<string | null>} revision
 */

/**
 * @typedef {object} Backend
 * @property {(request: string, signal?: AbortSignal) => Promise<unknown>} answer The signal cancels a search.
 * @property {() => Promise<LevelFile | null>} file
 * @property {boolean} isRoomy Whether it has the memory to solve and check a hard level at once.
 * @property {Shelf} shelf
 * @property {Disk} [disk]
 */

export {};
