// The JSON of `render::page::Page`, and what the drawing code passes around. Only the type checker reads this.

/**
 * @typedef {number | null} Value A gap is `null`.
 * @typedef {[number, number]} Pair
 * @typedef {{ label: string, percent: boolean }} Axis
 * @typedef {{ name: string, low: Value[], high: Value[] }} Band
 * @typedef {{ name: string, values: Value[], bands: Band[], hue?: number, baseline?: Value[] }} Series
 *   `hue` is its place among the colours, if not its place in the chart.
 *   `baseline` is the same curve as it was when pinned.
 * @typedef {{ label: string, x: [Value, Value] | null, y: [Value, Value] | null }} Mark
 * @typedef {{ x: Axis, y: Axis, xs: number[], series: Series[], stacked: boolean, marks: Mark[] }} Chart
 * @typedef {{ label: string, value: Value, interval: [Value, Value] | null, text: string }} Bar
 * @typedef {{ x: Axis, y: Axis, value: Axis, columns: string[], rows: string[], values: Value[][] }} HeatMap
 * @typedef {{ label: string, detail: string, from: number, parents: number[],
 *   spans: ([number[], number] | null)[], was?: (number | undefined)[] }} TreeRow
 *   `was` has the pinned baseline's medians.
 * @typedef {{ days: Pair, series: string[], rows: TreeRow[], marks: Mark[] }} TimeTree
 * @typedef {{ south: number, west: number, nation: string, land: number, share: number }} MapCell
 * @typedef {{ name: string, latitude: number, longitude: number, range: number }} MapRadar
 * @typedef {{ cell_degrees: number, cells: MapCell[], radars: MapRadar[] }} WorldMap
 * @typedef {{ name: string, points: Pair[], spots: { at: Pair, kind: string, text: string }[] }} Track
 * @typedef {{ tracks: Track[], rings: { name: string, degrees: number }[] }} Tracks
 * @typedef {{ text: string, tone: string, was?: string }} Cell `was` is the pinned baseline's text, if it differs.
 * @typedef {{ columns: { title: string, numeric: boolean }[], rows: Cell[][] }} Table
 * @typedef {{ kind: "paragraphs", data: string[] } | { kind: "code", data: string }
 *   | { kind: "time_tree", data: TimeTree } | { kind: "tracks", data: Tracks }
 *   | { kind: "table", data: Table } | { kind: "chart", data: Chart } | { kind: "bars", data: Bar[] }
 *   | { kind: "heat_map", data: HeatMap } | { kind: "world_map", data: WorldMap }} Body
 * @typedef {{ title: string, caption: string, body: Body }} Section
 * @typedef {{ version: string, seed: string | null, changed: [string, string][], command: string }} Provenance
 * @typedef {{ message: string, advice: string }} Warning
 * @typedef {{ title: string, subtitle: string, lead: string[], notes: string[], warnings: Warning[],
 *   sections: Section[], provenance: Provenance | null, pinned?: string }} Page
 *   `pinned` says what its baseline is.
 */

/**
 * @typedef {{ name: string, value: string, colour?: string, isMinor?: boolean }} TipRow
 * @typedef {{ title: string, rows: TipRow[], highlight: SVGElement[] }} Tip
 *
 * @typedef {object} Drawing
 * @property {SVGElement[]} nodes
 * @property {number} height
 * @property {(x: number, y: number) => Tip | undefined} probe What there is to say about a point.
 * @property {Pair[]} stops The points that the arrow keys visit.
 *
 * @typedef {object} Figure
 * @property {(width: number) => Drawing} draw
 * @property {() => (string | Value | undefined)[][]} rows Its figures, for a CSV file.
 */

export {};
