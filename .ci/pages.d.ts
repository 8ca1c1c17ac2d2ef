// What the pages get from the referee. `run` makes the first of these from the OpenAPI spec.
type Schemas = import("../.venv/api.d.ts").components["schemas"];

type State = Schemas["State"] & { recent: Call[] };
type Side = Schemas["Side"];
type Colour = Schemas["DiscColour"];
type BoardCell = Schemas["BoardCell"];
type ListState = Schemas["ListState"];
type Stage = Schemas["StageState"];
type Tie = Schemas["TieState"];
type Visitor = Schemas["Visitor"];
type ListedCamera = Schemas["ListedCamera"];
type RehearsalState = Schemas["RehearsalState"];
type SavedReport = Schemas["SavedReport"];
type Standing = Schemas["PlayerStanding"];
type StoredMatch = Schemas["StoredMatch"];
type LoggedCall = Schemas["LoggedCall"] & { kind?: string; player?: Side | null; cells?: BoardCell[] };
type MatchWithRound = Omit<Schemas["MatchWithRound"], "log"> & { log: LoggedCall[] };
// The spec has nothing of the WebSocket.
type Call = { type: string; t: number; text: string; by?: string; corrected?: boolean };

// What the pages pass among themselves.
type Refusal = { message: string; field?: string; status?: number };
type Controls = Record<string, HTMLElement>;
type Host = typeof import("../referee/dashboard/static/host.js");
/** A page of the dashboard. `open` gives its view, and `parts` are what follows its name in the address. */
type Route = {
  name: string;
  tab?: string;
  under?: string;
  open: (visit: {
    signal: AbortSignal;
    visitor: Visitor;
    host: Host | null;
    parts: string[];
  }) => (state: State) => unknown;
};
/** What a replay has on its board, what it says of that, and the controls below. */
type Scene = {
  board: Omit<import("../referee/dashboard/static/shared/board.js").Board, "colours">;
  words: unknown;
  controls: unknown;
};
