// The shapes of what the server sends. Only the type checker reads this file.

/** @typedef {[number, number][]} Cells */

/**
 * @typedef {object} Board
 * @property {string[]} rows Bottom first: a piece's letter, `#` for garbage or `.` for each cell.
 * @property {{piece: string, cells: Cells, ghost: Cells | null} | null} falling
 * @property {boolean} hasHold
 * @property {string | null} held
 * @property {boolean} canHold
 * @property {string[]} next
 * @property {number} pending
 * @property {number} inFlight
 * @property {boolean} lost
 * @property {boolean} danger
 * @property {number[]} cleared
 * @property {[string, string][]} callout Each line, with its tone.
 * @property {[string, string][]} stats
 */

/**
 * @typedef {object} Duel
 * @property {"duel"} type
 * @property {string[]} names
 * @property {number[]} score
 * @property {number} firstTo
 * @property {string} clock
 * @property {string | null} headline
 * @property {string | null} detail
 * @property {Board[]} boards
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} ready
 * @property {boolean} connected
 * @property {number} wins
 * @property {number | null} ping
 * @property {number | null} readyWithin
 * @property {string} handicap
 */

/**
 * @typedef {object} Room
 * @property {"room"} type
 * @property {number} moves
 * @property {string} name
 * @property {string} me
 * @property {number | null} seat
 * @property {number | null} place
 * @property {boolean} owner
 * @property {boolean} playing
 * @property {number} revision
 * @property {string} settings
 * @property {string} changes
 * @property {(Seat | null)[]} seats
 * @property {string[]} queue
 * @property {string[]} watchers
 * @property {number} spectators
 */

/** @typedef {{type: "own", seat: number | null, board: Board | null}} Own */

/**
 * One number of the handling.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} standard
 * @property {number} min
 * @property {number} max
 * @property {string | null} beyond A word that it takes as well.
 */

/**
 * @typedef {Duel | Room | Own
 *   | {type: "nowhere", moves: number}
 *   | {type: "welcome", name: string, greeting: string | null, shapes: Record<string, Cells>, handling: Field[]}
 *   | {type: "invitation", url: string, code: string[]}
 *   | {type: "identity", guest: string | null}
 *   | {type: "ping", stamp: number, roundTrip: number | null}
 *   | {type: "chat", from: string, text: string}
 *   | {type: "notice" | "left" | "closed", code: string, text: string}} Message
 */

/** @typedef {(request: {type: string} & Record<string, unknown>) => void} Send */

export {};
