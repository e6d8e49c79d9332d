// The parts of the service's messages that the page reads, in their JSON form.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/** @typedef {{name: string, value: string}} Property */
/** @typedef {{name: string, tile: string, color: string, properties: Property[]}} Terrain */
/** @typedef {{seed?: string, floor?: number, recipeYaml: string}} Spec */

/**
 * @typedef {object} Room
 * @property {number} id
 * @property {string} role
 * @property {string} flow
 * @property {string} name in its flow
 * @property {string[]} tags
 * @property {Rect} bounds
 * @property {Point} center
 * @property {number} order
 * @property {number} tension
 * @property {number} cluster
 * @property {number} superRoom
 * @property {string} shape
 * @property {string} prefab
 * @property {{tactic: string, budget: number, spent: number}} [encounter]
 * @property {Property[]} properties
 */

/**
 * @typedef {object} Link
 * @property {number} id
 * @property {number} fromRoom
 * @property {number} toRoom
 * @property {string} kind
 * @property {boolean} secret
 * @property {string[]} keys
 * @property {string[]} shutBy
 * @property {number} opensFrom
 * @property {Point[]} gates
 * @property {Point[]} path
 */

/**
 * @typedef {object} Dungeon
 * @property {string} seed
 * @property {string} recipe
 * @property {string} digest
 * @property {number} floor 0 outside a run
 * @property {number} floors
 * @property {number} width
 * @property {number} height
 * @property {string[]} rows
 * @property {number[]} ownerRuns
 * @property {Terrain[]} terrains
 * @property {number[]} terrainRuns
 * @property {Room[]} rooms
 * @property {Link[]} links
 * @property {number[]} criticalPath
 * @property {{id: number, kind: string, bounds: Rect, margin: number, fog: Rect}[]} clusters
 * @property {{category: string, name: string, room: number, position: Point}[]} entities
 * @property {{key: string, room: number}[]} solution
 * @property {{name: string, kind: string}[]} keys
 * @property {Point} exitPoint
 * @property {Point[]} spawnTiles
 * @property {{fog: string}} [gameplay]
 */

/**
 * @typedef {object} Snapshot
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {{rect: Rect, kind: string, label: string}[]} boxes
 * @property {{points: Point[], kind: string}[]} lines
 * @property {string[]} rows
 */

/**
 * @typedef {object} Pass
 * @property {string} name
 * @property {number} attempt
 * @property {number} sites
 * @property {number} rooms
 * @property {number} links
 * @property {number} keys
 * @property {number} entities
 * @property {Snapshot[]} snapshots
 */

/** @typedef {{file: string, line: number, key: string, message: string}} Problem */

/** @typedef {{key: string, value: string, file: string, line: number, inherited: boolean}} Part */
/** @typedef {{part: Part, message: string, floors: number[]}} Warning */

/**
 * @typedef {object} Explanation
 * @property {Part[]} causes
 * @property {{overrides: string[]}[]} changes
 * @property {string} text
 * @property {number} floor
 */

/**
 * @typedef {object} FlowLink
 * @property {number} id
 * @property {string} fromRoom
 * @property {string} toRoom
 * @property {string} kind
 * @property {boolean} secret
 * @property {string[]} keys
 * @property {string[]} shutBy
 * @property {string} opensFrom
 * @property {{minRooms: number, maxRooms: number}} [through]
 */

/** @typedef {{text: string, room: string, link: number}} FlowMove */

/**
 * @typedef {object} Flow
 * @property {string} name
 * @property {{name: string, role: string, holds: string[]}[]} rooms
 * @property {FlowLink[]} links
 * @property {string} firstRoom
 * @property {string} lastRoom
 * @property {{name: string, kind: string}[]} keys
 * @property {{kind: string, rooms: string[], links: number[], moves: FlowMove[]}} [fault]
 */

/**
 * @typedef {object} Check
 * @property {string} verdict
 * @property {string} summary
 * @property {Problem} [problem]
 * @property {Explanation} [explanation]
 * @property {Warning[]} warnings
 * @property {Flow[]} flows
 * @property {number} floors
 */

export {};
