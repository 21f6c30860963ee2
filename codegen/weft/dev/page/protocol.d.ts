// The replies that the page reads. docs/inspector-protocol.md says what each member means.

/** An entity's index and generation, as in "3v1". */
export type Handle = string;
export type Value = null | boolean | number | string | Value[] | { [field: string]: Value };
export type Params = Record<string, unknown>;

export type Sequence =
  { kind: "array"; of: Type; count: number; index: string | null } | { kind: "list"; of: Type; max: number | null };
export type Type = string | Sequence | { kind: "string"; max: number | null };
export type StructField = { name: string; type: Type; transient: boolean; on_death: string };
export type Declared =
  | { kind: "struct"; fields: StructField[] }
  | { kind: "enum"; values: string[]; numbers: number[] }
  | { kind: "flags"; values: string[] }
  | { kind: "opaque" };

export interface Schema {
  project: string;
  types: Record<string, Declared>;
  components: { name: string; type: Type | null; toggle: boolean; sparse: boolean }[];
  resources: { name: string; type: Type | null; optional: boolean }[];
  events: { name: string; type: Type | null }[];
  states: { name: string; values: string[] }[];
  prefabs: { name: string; components: string[] }[];
  pools: { name: string; prefab: string; size: number }[];
  queries: string[];
}

export interface PlannedSystem {
  name: string;
  wave: number;
  step: number;
  each: boolean;
  row_local: boolean;
  whole_because: string | null;
  main_thread: boolean;
  conditions: string[];
  indexes: string[];
  to_use_threads: string[];
}

export type Edge = { first: string; then: string; stated: boolean; reason: string };
export type Schedule = { app: string; name: string; phase: string | null; systems: PlannedSystem[]; edges: Edge[] };
export type Notes = { docs: Record<string, string>; plan: { project: string; schedules: Schedule[] } };
export type Timeline = { first: number; last: number; position: number; recording: boolean; desync: string | null };

export interface Status {
  project: string;
  release: string;
  frame: number;
  tick: number;
  elapsed: number;
  dt: number;
  entities: number;
  paused: boolean;
  inside: { after: string; schedule: string | null } | null;
  stopped_by: number | null;
  timeline: Timeline | null;
  tracing: { done: number; total: number } | null;
  undo: string | null;
  redo: string | null;
  problem: string | null;
}

export type Loss = { kind: string; path: string; count: number };

export interface DevStatus {
  game: "starting" | "running" | "unresponsive" | "exited" | "crashed";
  detail: string | null;
  run: number;
  build: { state: "idle" | "building" | "failed"; output: string; kind: string | null; swaps: number };
  losses: Loss[];
  recording: string | null;
}

export interface Row {
  entity: Handle;
  name: string | null;
  prefab: string | null;
  parent: Handle | null;
  children: boolean;
  active: boolean;
  components: string[];
}

export type Held = { component: string; value?: Value; enabled: boolean };
export type Entity = Row & { ancestors: Row[]; values: Held[] };
export type Link = { path: string; entity: Handle | null; name: string | null; alive?: boolean };
export type Box = [number, number, number, number];

export interface MapReply {
  total: number;
  inside: number;
  count: number;
  bounds: Box | null;
  color_range: [number, number] | null;
  x: string;
  y: string;
  color: string | null;
  entities: string;
}

export type Resource = { name: string; present: boolean; value?: Value };
export type State = { name: string; value: string | null; active: boolean };
export type EventLog = { name: string; total: number; items: { frame: number; tick: number; value: Value }[] };

export interface System {
  name: string;
  enabled: boolean;
  interval: number | null;
  runs: number;
  seconds: number;
  ignored_commands: number;
  missed_events: number;
  local: Type | null;
}

export type Watch = { id: number; entity: Handle | null; path: string; pause: boolean };
export type Sample = [position: number, value: number | null];

export interface Change {
  position: number;
  frame: number;
  by: "system" | "hook" | "command" | "host" | "inspector";
  name: string | null;
  schedule: string | null;
  from?: Value;
  to?: Value;
}

export type History = Watch & { value?: Value; present: boolean; samples: Sample[]; changes: Change[] };

interface Results {
  "dev.status": DevStatus;
  status: Status;
  "schema.get": Schema;
  "schema.notes": Notes;
  "entities.list": { total: number; rows: Row[] };
  "entity.get": Entity;
  "entity.links": { to: Link[]; from: Link[]; from_total: number };
  "entity.spawn": { entity: Handle };
  "value.get": { value: Value; type: Type };
  "map.get": MapReply;
  "resources.list": { resources: Resource[]; states: State[] };
  "events.recent": { events: EventLog[] };
  "systems.list": { systems: System[]; sets: { name: string; enabled: boolean }[] };
  "why.watch": { id: number };
  "why.list": { watches: Watch[] };
  "why.get": History;
  "world.load": { losses: Loss[] };
  "world.hash": { hash: string };
}

export type Result<Method extends string> = Method extends keyof Results ? Results[Method] : object;
