// What the pages get from the referee. `run` makes the first of these from the OpenAPI spec.
type Schemas = import("../.venv/api.d.ts").components["schemas"];

type State = Schemas["State"] & { recent: Call[]; links_lost: number };
type ListState = Schemas["ListState"];
type Stage = Schemas["Stage"];
type Tie = Schemas["TieState"];
type Visitor = Schemas["Visitor"];
type CameraChoice = Schemas["CameraChoice"];
type RehearsalState = Schemas["RehearsalState"];
type SavedReport = Schemas["SavedReport"];
type Refusal = { message: string; field?: string; status?: number };
type Controls = Record<string, HTMLElement>;

// The spec has these only as objects.
type Call = { type: string; t: number; text: string; by?: string; corrected?: boolean };
type Standing = { name: string; wins: number; losses: number };
type StoredLine = Call & { line: number; cells: Schemas["Place"][]; evidence: string[] };
type StoredMatch = {
  rounds: { result: string | null; winner: string | null; sure: boolean }[];
  log: StoredLine[];
  id: number;
  revision: number;
  named: boolean;
  names: Record<"A" | "B", string[]>;
  colours: Record<string, { name: string } | undefined>;
};
