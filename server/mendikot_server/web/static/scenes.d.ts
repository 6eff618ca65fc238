// The scenes of mendikot_player.scenes, as phone/encoding.py sends them. A field left at its default may be missing.

export type Text = (string | [text: string, kind: string, about: string | number])[];
export type Line = { text: Text; tone: string };
export type Offer = { id: string; label: Text; short?: Text; main?: boolean; back?: boolean };

export type QrCode = { type: "QrCode"; url: string; rows: string[] };
export type Grid = { type: "Grid"; headers: Text[]; rows: Text[][]; own: number[] };
export type Trend = {
  type: "Trend";
  marks: [number, number, number][];
  line: number;
  scale: Text[];
  ends: Text[];
  caption: Text;
  figures: Grid;
};
export type Block = { type: "Paragraph"; text: Text } | { type: "Heading"; text: Text } | Grid | Trend | QrCode;
export type Choice = { label: Text; detail?: Text; group?: Text };
export type Menu = { type: "Menu"; title: Text; choices: Choice[]; text: Text | null; start: number };
export type Prompt = { type: "Prompt"; question: Text; default: string; begun: string; secret: boolean; inline: boolean };
export type Page = { type: "Page"; title: Text; blocks: Block[] };
export type Dialog = Menu | Prompt | Page;

export type Entry = {
  type: "Entry";
  title: Text;
  company: Text;
  languages: { code: string; name: string; chosen: boolean }[];
  question: Text;
  name: string;
  problem: Text | null;
  offers: Offer[];
};

export type LobbySeat = { name: string; status: Text; level: Text | null; own: boolean };
export type Lobby = {
  type: "Lobby";
  summary: Text;
  seats: LobbySeat[];
  onlookers: string[];
  explanation: Text;
  waiting: Text | null;
  can_choose: boolean;
  clockwise?: boolean;
};

export type Seat = {
  name: string;
  tags: { kind: string; text: Text }[];
  card?: string;
  led?: boolean;
  winning?: boolean;
  to_move?: boolean;
};
export type Facts = {
  trump: { brief: Text; notes: Text[]; suit?: string; face_down?: boolean; hidden?: string; unseen?: Text };
  tens: string[][];
  tens_in_pile: string[] | null;
  tens_in_play: string[];
  tricks: number[];
};
export type Slot = { move: string; card?: string; legal?: boolean; main?: Text; advice?: Line };
export type Hand = {
  type: "Hand";
  slots: Slot[];
  turn: string;
  first: string | null;
  suggested: string | null;
  tip: Text | null;
};
export type Cover = {
  type: "Cover";
  title: Text;
  text: Text;
  actions: { id: string; label: Text }[];
  is_curtain: boolean;
  guard: number;
};
export type Play = {
  type: "Play";
  seats: Seat[];
  bottom: number;
  clockwise?: boolean;
  trick_over: boolean;
  facts: Facts;
  notes: Text[];
  front: Hand | Cover | { type: "NoHand"; note: Text | null };
  talk: (Line | null)[];
  keeps_talk: boolean;
};

export type TeamResult = { names: string[]; tens: string[]; tricks: number; gain: number; score: number };
export type RoundResult = {
  type: "RoundResult";
  headline: Text;
  lines: Text[];
  winner: number | null;
  outcome: string;
  match_over: boolean;
  teams: TeamResult[];
  festive: boolean;
  not_counted: Text | null;
  next_deal: Text | null;
  standings: Grid | null;
  what_next: Text | null;
};

export type Guest = { name: string; own?: boolean; bot?: boolean; away?: boolean };
export type RoomTable = {
  title: Text;
  teams: Guest[][];
  score: number[] | null;
  status: Text | null;
  progress: number;
  own: boolean;
};
export type Rank = { rank: string; name: string; figure: string; own: boolean };
export type Step = { rank: number; names: string[]; more: Text | null; score: Text };
export type Room = {
  type: "Room";
  headline: Text;
  lines: Text[];
  announcement: Text | null;
  people_title: Text;
  people: Guest[][];
  tables: RoomTable[];
  ranking_title: Text;
  ranking: Rank[];
  podium: Step[];
  waiting: Text | null;
  address: string | null;
};

export type Banner = { text: Text; tone: string; actions?: string[] };
export type TableScene = {
  type: "TableScene";
  title: Text;
  where: Text[];
  aside: Text[];
  score: { points: number[]; goal: Text } | null;
  body: Lobby | Play | RoundResult | Room | null;
  banner: Banner | null;
  offers: Offer[];
  seated: boolean;
  practice: boolean;
  page: QrCode | null;
};

export type OpenHand = {
  team: number;
  name: string;
  played: string;
  kept: string[];
  won: boolean;
  tags: Text[];
  better: string | null;
  action: string;
};
export type Chart = { team: number; chances: number[]; ours: Text; theirs: Text; axis: Text[]; luck: number[] };
export type ReviewScene = {
  type: "ReviewScene";
  titles: Text[];
  outcomes: Text[];
  labels: Record<"points" | "no_points" | "chances" | "tricks" | "won" | "why", Text>;
  trick: { number: number; hands: OpenHand[]; trump_label: Text };
  results: { team: number; tens: string[]; action: string }[];
  progress: { done: number; text: Text } | null;
  points: { title: Text; headline: Text; good: boolean; on_show: boolean; action: string }[];
  chart: Chart | null;
  story: Line[];
  footnote: Text | null;
  offers: Offer[];
};

export type Scene = Entry | TableScene | ReviewScene | { type: "LastTrick"; table: TableScene };
export type Frame = {
  type: "Frame";
  screen: { layer: number; scene: Scene } | null;
  dialog: { layer: number; scene: Dialog } | null;
  reminder: Text | null;
  look: { four_colours: boolean; sound: boolean; text_size: string };
};
export type Words = { type: "Words"; language: string; words: Record<string, Text>; cards: Record<string, string> };
export type Message =
  | Frame
  | Words
  | { type: "Say"; lines: string[] }
  | { type: "Attached"; session: string }
  | { type: "Keep"; key: string; value: string | null }
  | { type: "Download"; name: string; text: string };
