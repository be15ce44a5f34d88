// Generated from the server’s types by ./x web.

/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Color".
 */
export type Color = "white" | "black";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Overlay".
 */
export type Overlay =
  | "threats"
  | "capture-safety"
  | "pins"
  | "forks"
  | "discovered-attacks"
  | "x-rays"
  | "overloaded"
  | "weak-squares"
  | "check-threats";
/**
 * What a motif means for the viewer.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Tone".
 */
export type Tone = "good" | "even" | "bad";
/**
 * An evaluation from one side's point of view.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Score".
 */
export type Score =
  | {
      cp: number;
    }
  | {
      mate: number;
    };
/**
 * From the best to the worst.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Grade".
 */
export type Grade = "book" | "forced" | "best" | "excellent" | "good" | "inaccuracy" | "mistake" | "miss" | "blunder";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Tier".
 */
export type Tier = "low" | "mid" | "high";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Slip".
 */
export type Slip = "natural" | "uncommon" | "strange";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "GamePhase".
 */
export type GamePhase = "opening" | "middlegame" | "endgame";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Aspect".
 */
export type Aspect = "phase" | "clock" | "motif";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Side".
 */
export type Side = "white" | "black" | "random";
/**
 * A piece that a side plays without. In Chess960, the queen's is the one nearer to the a-file.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Odds".
 */
export type Odds =
  | "queen"
  | "queens-rook"
  | "kings-rook"
  | "queens-knight"
  | "kings-knight"
  | "queens-bishop"
  | "kings-bishop"
  | "f-pawn";
/**
 * A number, a curve that gives one, or a parameter's flag or text.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Setting".
 */
export type Setting = number | Curve | boolean | string;
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Axis".
 */
export type Axis = "linear" | "log";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "SourceKind".
 */
export type SourceKind = "maia" | "stockfish" | "uci" | "plugin" | "hybrid";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "MaiaModel".
 */
export type MaiaModel = "maia-1" | "maia-3";
/**
 * What a gate asks of one signal.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Condition".
 */
export type Condition = string | string[] | Bounds;
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ScriptText".
 */
export type ScriptText = string | string[];
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Saying".
 */
export type Saying = string | GatedLine;
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Pick".
 */
export type Pick = "varied" | "main-line" | "styled";
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ParamJson".
 */
export type ParamJson = {
  name: string;
  summary: string;
  attributes: {
    [k: string]: string;
  };
} & ParamJson1;
export type ParamJson1 =
  | {
      type: "number";
      default: number;
      min: number;
      max: number;
      presets: {
        [k: string]: number;
      };
    }
  | {
      type: "integer";
      default: number;
      min: number;
      max: number;
    }
  | {
      type: "flag";
      default: boolean;
    }
  | {
      type: "choice";
      default: string;
      options: string[];
    }
  | {
      type: "text";
      default: string;
    };
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "RatingBasis".
 */
export type RatingBasis = ("given" | "tags" | "errors") | "assumed";

export interface Refusal {
  error: string;
  /**
   * Each names the setting or the field at fault in its `path`.
   */
  problems: Problem[];
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Problem".
 */
export interface Problem {
  file: string;
  /**
   * Both from 1, if the problem has a position.
   */
  line: number | null;
  column: number | null;
  /**
   * Such as `pipeline[2].use`; empty for the file as a whole.
   */
  path: string;
  message: string;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Position".
 */
export interface Position {
  plies: Ply[];
  legal: string[];
  marks: Mark[];
}
/**
 * A position, with the move that led to it.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Ply".
 */
export interface Ply {
  fen: string;
  turn: Color;
  check: boolean;
  number: number | null;
  san: string | null;
  uci: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Mark".
 */
export interface Mark {
  overlay: Overlay;
  tone: Tone;
  squares: string[];
  arrows: [string, string][];
  text: string;
}
/**
 * The evaluation for White, and a label for the last move.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Evaluation".
 */
export interface Evaluation {
  eval: Score;
  chance: number;
  depth: number | null;
  label: Label | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Label".
 */
export interface Label {
  grade: Grade;
  /**
   * What earns that grade, in points of winning chance.
   */
  rule: string;
  better: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ShownLine".
 */
export interface ShownLine {
  plies: Ply[];
  legal: string[];
  opening: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Reviewed".
 */
export interface Reviewed {
  method: Method;
  /**
   * What earns each grade, in points of winning chance.
   */
  rules: {
    [k: string]: string;
  };
  review: GameReview;
  /**
   * White's and Black's.
   *
   * @minItems 2
   * @maxItems 2
   */
  leaks: [Leak[], Leak[]];
  plies: Ply[];
  pgn: string;
  games: ListedGame[];
  /**
   * Whether the text has more games than are listed.
   */
  is_cut: boolean;
}
/**
 * All that a review depends on besides its games.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Method".
 */
export interface Method {
  /**
   * Text, so that a report under a policy of a later release still opens.
   */
  policy: string;
  tier: Tier;
  engine: string;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "GameReview".
 */
export interface GameReview {
  /**
   * Its place in its file, from 1.
   */
  number: number;
  tags: {
    [k: string]: string;
  };
  /**
   * The starting position.
   */
  fen: string;
  white: PlayerReview;
  black: PlayerReview;
  moves: MoveReview[];
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "PlayerReview".
 */
export interface PlayerReview {
  name: string;
  /**
   * Whose errors its own are compared with.
   */
  rating: number;
  /**
   * These three are none if it made no move.
   */
  accuracy: number | null;
  /**
   * In centipawns.
   */
  average_loss: number | null;
  /**
   * In points of winning chance.
   */
  average_drop: number | null;
  grades: {
    best?: number;
    blunder?: number;
    book?: number;
    excellent?: number;
    forced?: number;
    good?: number;
    inaccuracy?: number;
    miss?: number;
    mistake?: number;
  };
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "MoveReview".
 */
export interface MoveReview {
  /**
   * The move number, and who moved.
   */
  number: number;
  white: boolean;
  san: string;
  uci: string;
  grade: Grade;
  /**
   * For the mover, from 0 to 100.
   */
  win_before: number;
  win_after: number;
  /**
   * After the move, for White. None after checkmate.
   */
  eval: Score | null;
  /**
   * The engine's choice, in UCI.
   */
  best: string;
  /**
   * For an error: the better line in SAN, what people do, and its kind, such as "allowed a fork".
   */
  line: string[];
  human: Human | null;
  motif: string | null;
  /**
   * For a best move that few people of the player's rating find: the share who do.
   */
  rare: number | null;
  /**
   * None in a report of Foible 0.1.0.
   */
  phase: GamePhase | null;
  /**
   * The share of their starting time that the player had before the move.
   */
  clock_left: number | null;
  /**
   * Whether it was set up before a game against a bot began, and so is nobody's to learn from.
   */
  is_given: boolean;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Human".
 */
export interface Human {
  /**
   * The player's, within the range that the model of people knows.
   */
  rating: number;
  /**
   * The shares of such players who make the same move, and who find the best one.
   */
  played: number;
  best: number;
  slip: Slip;
  /**
   * The rating from which most people find the best move, if there is one.
   */
  found_from: number | null;
  /**
   * None in a report of Foible 0.1.0.
   */
  chart: RatingChart | null;
}
/**
 * How the chance of each likely move changes with the player's rating.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "RatingChart".
 */
export interface RatingChart {
  ratings: number[];
  /**
   * The move that was played, the best one, and then others.
   */
  moves: ChartedMove[];
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ChartedMove".
 */
export interface ChartedMove {
  san: string;
  /**
   * One for each rating.
   */
  shares: number[];
}
/**
 * The sums over one kind of move. Those of several games add up.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Leak".
 */
export interface Leak {
  by: Aspect;
  name: string;
  /**
   * Only errors have a motif, so there this is the same as `errors`.
   */
  moves: number;
  errors: number;
  /**
   * Of winning chance, lost by the errors.
   */
  points: number;
}
/**
 * It has a title, or else an error.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ListedGame".
 */
export interface ListedGame {
  number: number;
  title?: string | null;
  /**
   * White and Black.
   *
   * @minItems 2
   * @maxItems 2
   */
  players?: [string, string] | null;
  /**
   * As in `2026-01-31T18:05:00Z`, or as much of that as is known.
   */
  began?: string | null;
  error?: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Attempted".
 */
export interface Attempted {
  review: MoveReview;
  /**
   * Whether it is no error.
   */
  is_sound: boolean;
  /**
   * The position after it.
   */
  ply: Ply | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Collection".
 */
export interface Collection {
  id: string;
  name: string;
  /**
   * The user whose games were asked for.
   */
  player: string | null;
  count: number;
  /**
   * Empty in the list of collections.
   */
  games: ListedGame[];
  /**
   * Whether there were more games than it holds.
   */
  is_cut: boolean;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "InstalledPack".
 */
export interface InstalledPack {
  /**
   * With its version.
   */
  name: string;
  new: boolean;
  /**
   * A later version that is installed too, and whose bots are the ones that are listed.
   */
  newer: string | null;
  key: string | null;
  bots: string[];
  plugins: string[];
}
/**
 * All but `versions` is of the newest. Its bots are the cards that name it.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "PackView".
 */
export interface PackView {
  name: string;
  /**
   * Newest first.
   */
  versions: string[];
  description: string;
  authors: string[];
  license: string;
  key: string | null;
  plugins: string[];
  /**
   * Where its updates come from.
   */
  source: string | null;
  /**
   * Whether it came with a static site.
   */
  is_sites: boolean;
  /**
   * Why it does not open.
   */
  error: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "IndexView".
 */
export interface IndexView {
  address: string;
  /**
   * The first of those that match.
   */
  packs: OfferedPack[];
  matches: number;
  /**
   * Why it cannot be read.
   */
  error: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "OfferedPack".
 */
export interface OfferedPack {
  name: string;
  version: string;
  description: string;
  authors: string[];
  bots: string[];
  key: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Me".
 */
export interface Me {
  is_guest: boolean;
  /**
   * A guest's, once they have given it.
   */
  name: string | null;
  /**
   * What follows the server's address in the link for guests, if it has one.
   */
  invitation: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Guest".
 */
export interface Guest {
  /**
   * With the invitation, it lets anybody in as this guest.
   */
  id: string;
  name: string;
  games: number;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "BotMood".
 */
export interface BotMood {
  bot: string;
  name: string;
  mood: number;
  word: string;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Cards".
 */
export interface Cards {
  bots: Card[];
  notices: string[];
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Card".
 */
export interface Card {
  id: string;
  name: string;
  rating: number;
  description: string;
  biography: string | null;
  /**
   * A route.
   */
  portrait: string | null;
  family: string | null;
  own: boolean;
  pack: string | null;
  strengths: {
    [k: string]: number;
  };
  game: Game | null;
}
/**
 * The terms on which the bot plays.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Game".
 */
export interface Game {
  /**
   * The time control unless its opponent picks one, such as "5+3". The default is untimed.
   */
  time?: string | null;
  /**
   * The bot's colour unless its opponent picks one.
   */
  color?: Side | null;
  /**
   * Where its games start unless its opponent picks a position: a FEN, "chess960", or one such as "chess960 0".
   */
  start?: string | null;
  /**
   * The pieces that it plays without, whichever colour it has.
   */
  odds?: Odds[];
  /**
   * How many takebacks it allows in a game. By default there is no limit.
   */
  takebacks?: number | null;
  /**
   * True lets its think times lose on time. By default they are cut to what the clock can spare.
   */
  "may-flag"?: boolean | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "BotWithText".
 */
export interface BotWithText {
  bot: FoibleBot;
  text: string | null;
  /**
   * The ids of the user's bots that extend it.
   */
  heirs: string[];
}
/**
 * A chess opponent: a source of candidate moves, and a pipeline of plugins that reshape them.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "BotFile".
 */
export interface FoibleBot {
  /**
   * The version of the file format.
   */
  format: number;
  /**
   * The name that players see, of up to 100 characters.
   */
  name: string;
  /**
   * One line of up to 500 characters on the bot's character.
   */
  description?: string | null;
  /**
   * Who the bot is, in up to 300 characters. It is shown with its portrait.
   */
  biography?: string | null;
  /**
   * The heading that it is listed under, of up to 100 characters.
   */
  family?: string | null;
  /**
   * Who made the bot, in up to 100 characters.
   */
  author?: string | null;
  /**
   * The exact version of each pack that this file names, such as {"cavalry": "1.0.0"}.
   */
  requires?: {
    [k: string]: string;
  };
  /**
   * Strength in Elo, in an untimed game at neutral mood.
   */
  rating: Setting;
  /**
   * Elo added to what the source is asked for, so that the bot plays at its rating. A curve may follow only "rating". `foible rate --fix` sets it.
   */
  offset?: Setting | null;
  /**
   * The label of a bot whose strength is not meant to follow "rating". `foible rate --label` sets it. It is not inherited.
   */
  measured?: number | null;
  /**
   * Where candidate moves come from. The default is Maia.
   */
  source?: Source | null;
  /**
   * The most centipawns that style may give up; it also scales how hard style pushes. The default is 100.
   */
  budget?: Setting | null;
  /**
   * No move that loses more centipawns than this is played. The source plays weaker to pay for it. By default there is no floor.
   */
  floor?: Setting | null;
  /**
   * Caps on the engine's searches.
   */
  search?: Search | null;
  /**
   * Signal plugins, run in order before the pipeline.
   */
  signals?: Step[];
  /**
   * Stages, attractors and metrics, run in order.
   */
  pipeline?: Step[];
  /**
   * Source plugins that may take a move over. The first that does so plays it, with no floor and no pipeline.
   */
  overrides?: Step[];
  /**
   * Scripts inside this file, by a name such as "edgy.rhai". A step that uses the name gets this one, and no file.
   */
  scripts?: {
    [k: string]: ScriptText;
  };
  voice?: Voice | null;
  openings?: Openings | null;
  premoves?: Premoves | null;
  draws?: Draws | null;
  mood?: Mood | null;
  game?: Game | null;
}
/**
 * A number that follows a signal: straight lines between the points, and flat beyond the ends.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Curve".
 */
export interface Curve {
  /**
   * The signal on the horizontal axis.
   */
  by: string;
  /**
   * Pairs of a signal value and the number there, in rising order of the signal.
   */
  points: [number, number][];
  /**
   * The default is linear.
   */
  axis?: Axis | null;
  /**
   * A second signal that multiplies the result.
   */
  times?: string | null;
  /**
   * The number to use when a signal has no value.
   */
  otherwise?: number | null;
}
/**
 * A source of candidate moves, or one slot of a hybrid.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Source".
 */
export interface Source {
  use: SourceKind;
  /**
   * False gives Maia's raw policy, or an engine's own best move. The default is true.
   */
  calibrate?: boolean | null;
  /**
   * For maia: true plays what people of the rating do on the same clock, which comes out weaker than they are. The default is false.
   */
  imitate?: boolean | null;
  /**
   * For maia: which network. The default is maia-1.
   */
  model?: MaiaModel | null;
  /**
   * For maia: a network of Maia-1's shape, in place of Maia's own. The path of a .pb.gz file, or "pack/name".
   */
  network?: string | null;
  /**
   * For plugin: which one, named as in a step.
   */
  plugin?: string | null;
  /**
   * For plugin: its parameters.
   */
  with?: {
    [k: string]: Setting;
  };
  /**
   * For stockfish: its own Skill Level, in place of the rating. Games are then not repeatable.
   */
  skill?: Setting | null;
  /**
   * For uci: the engine's registered name.
   */
  engine?: string | null;
  /**
   * For hybrid: the sources to draw from.
   */
  slots?: Source[] | null;
  /**
   * For a slot: its share of the moves, relative to the other slots. The default is 1.
   */
  weight?: Setting | null;
  /**
   * For a slot: its own rating, which moves with the bot's.
   */
  rating?: Setting | null;
}
/**
 * Caps on the engine's searches.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Search".
 */
export interface Search {
  /**
   * No search goes deeper, in plies.
   */
  depth?: Setting | null;
  /**
   * No search visits more positions.
   */
  nodes?: Setting | null;
  /**
   * Seconds for all of a move's searches together. A move that reaches it is not repeatable.
   */
  time?: Setting | null;
  /**
   * The depth at which every move is evaluated for the budget, the floor and plugins. By default, it depends on the source.
   */
  "eval-depth"?: Setting | null;
}
/**
 * One use of a plugin.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Step".
 */
export interface Step {
  /**
   * A plugin's name, "pack/name", a script such as "my.rhai", or a component: "my.wasm", or "my.wasm#name" if it holds several.
   */
  use: string;
  /**
   * What the trace and extending bots call this step. The default is the plugin's name.
   */
  id?: string | null;
  /**
   * How hard the step pushes, from -5 to 5. The default is 3, and null is 0.
   */
  strength?: Setting | null;
  /**
   * The plugin's parameters.
   */
  with?: {
    [k: string]: Setting;
  };
  /**
   * The step runs only when all of these hold.
   */
  when?: {
    [k: string]: Condition;
  };
  /**
   * Keeps the step in the file without running it.
   */
  bypass?: boolean;
}
/**
 * A range of a signal. Both ends are included.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Bounds".
 */
export interface Bounds {
  min?: number | null;
  max?: number | null;
}
/**
 * What the bot says.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Voice".
 */
export interface Voice {
  /**
   * The plugin that speaks. The default is "lines", which picks from the lines here.
   */
  use?: string | null;
  /**
   * The plugin's parameters.
   */
  with?: {
    [k: string]: Setting;
  };
  /**
   * For each event, a list of lines of up to 140 characters. {move} stands for the last move.
   */
  lines?: {
    [k: string]: Saying[];
  };
}
/**
 * A line that is said only in some states of the game.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "GatedLine".
 */
export interface GatedLine {
  say: string;
  /**
   * As for a step.
   */
  when?: {
    [k: string]: Condition;
  };
}
/**
 * How the bot opens. A colour's own keys replace the shared ones.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Openings".
 */
export interface Openings {
  /**
   * The last move that may come from a repertoire or a book. The default is 20.
   */
  depth?: number | null;
  /**
   * The first book that has a move gives it. The default is the catalogue after a repertoire, and else none.
   */
  books?: Book[] | null;
  /**
   * Annotated PGN whose traps it steers toward and punishes: the path of a .pgn file, or "pack/name".
   */
  traps?: string | null;
  white?: ColorOpenings | null;
  black?: ColorOpenings | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Book".
 */
export interface Book {
  /**
   * "default", "catalogue", the explorer's "masters" or "lichess", the path of a .bin or .pgn file, or "pack/name".
   */
  use: string;
  /**
   * The default is varied.
   */
  pick?: Pick | null;
  /**
   * A move needs at least this many games, or this much weight. The default is 1.
   */
  "min-games"?: number | null;
  /**
   * The bot uses this book only if it is rated higher. That is 900 for the default book, and 0 for others.
   */
  "above-rating"?: number | null;
  /**
   * For lichess: whose games count. The default is the bot's own rating.
   */
  rating?: number | null;
  /**
   * For masters and lichess: only games from 2010 on.
   */
  modern?: boolean | null;
}
/**
 * The openings for one of the bot's colours.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ColorOpenings".
 */
export interface ColorOpenings {
  depth?: number | null;
  /**
   * Lines that come before any book. One is drawn for each game.
   */
  repertoire?: Line[] | null;
  books?: Book[] | null;
}
/**
 * One opening. With nothing but a weight, it stands for the games that skip the repertoire.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Line".
 */
export interface Line {
  /**
   * A name from `foible openings`. Beside "moves" or "eco", it is only a label.
   */
  name?: string | null;
  /**
   * A code such as "B90", or a range such as "B20-B99".
   */
  eco?: string | null;
  /**
   * Both sides' moves from the start, in SAN or UCI.
   */
  moves?: string | null;
  /**
   * Its share of the games, relative to the other lines. The default is 1.
   */
  weight?: number | null;
}
/**
 * Commits to a reply before the opponent has moved.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Premoves".
 */
export interface Premoves {
  /**
   * How likely the model of people must find the opponent's move.
   */
  confidence: number | null;
  /**
   * How often it premoves when it is that sure.
   */
  rate: number | null;
  /**
   * Only with at most this many seconds on its own clock. With both triggers, either will do.
   */
  clock?: number | null;
  /**
   * Only with at most this many seconds on the opponent's clock.
   */
  "opponent-clock"?: number | null;
  /**
   * Seconds more that it takes when the premove has become illegal.
   */
  "bust-delay": number | null;
}
/**
 * How a game may end early. What is absent, the bot never does.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Draws".
 */
export interface Draws {
  accept?: Accept | null;
  offer?: Offer | null;
  swindle?: Swindle | null;
  resign?: Resign | null;
  /**
   * False judges by the true evaluation. By default it is blurred, the more so the lower the rating.
   */
  blur?: boolean | null;
}
/**
 * Accepts a draw.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Accept".
 */
export interface Accept {
  /**
   * The most centipawns that it may think itself ahead.
   */
  margin: number | null;
  "from-move": number | null;
}
/**
 * Offers a draw.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Offer".
 */
export interface Offer {
  /**
   * The most centipawns from level that it may think the game is.
   */
  within: number | null;
  "from-move": number | null;
}
/**
 * Plays for stalemate when it is lost.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Swindle".
 */
export interface Swindle {
  /**
   * How many centipawns it must truly be behind.
   */
  behind: number | null;
  "from-move": number | null;
}
/**
 * Gives up a lost game.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Resign".
 */
export interface Resign {
  /**
   * How many centipawns it must think itself behind.
   */
  behind: number | null;
  /**
   * On how many turns in a row.
   */
  turns: number | null;
  "from-move": number | null;
}
/**
 * Makes the `mood` signal last between games against a person.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Mood".
 */
export interface Mood {
  /**
   * A signal from -100 to 100, such as "psyche". The mood moves halfway to where a game leaves it.
   */
  follows?: string | null;
  /**
   * What a win adds and a loss takes away.
   */
  result: number | null;
  /**
   * The share of it that fades in a day.
   */
  decay: number | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ReadFile".
 */
export interface ReadFile {
  bot: FoibleBot;
  text: string;
  notes: string[];
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "WrittenFile".
 */
export interface WrittenFile {
  text: string;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Preview".
 */
export interface Preview {
  why: Why;
  /**
   * Of every legal move, by its UCI.
   */
  probabilities: {
    [k: string]: number;
  };
  /**
   * How long the choice took.
   */
  seconds: number;
  fen: string;
  text: string;
  /**
   * The bot's own, by their names in its file.
   */
  scripts: {
    [k: string]: PreviewedScript;
  };
}
/**
 * Each list of shares has one number for each of the `candidates`.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Why".
 */
export interface Why {
  san: string;
  source: SourceTrace;
  /**
   * "book", "premove", or the id of an override.
   */
  exempt: string | null;
  signals: {
    [k: string]: number;
  };
  candidates: WhyMove[];
  prior: number[];
  floor: number[] | null;
  steps: WhyStep[];
  final: number[];
  avoided: string[];
  notices: string[];
}
/**
 * What really gave the priors: after a hybrid's draw, and after any fallback.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "SourceTrace".
 */
export interface SourceTrace {
  use: string;
  /**
   * The network, the engine or the book.
   */
  name: string;
  rating: number;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "WhyMove".
 */
export interface WhyMove {
  san: string;
  uci: string;
  eval: Score | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "WhyStep".
 */
export interface WhyStep {
  id: string;
  gate: string | null;
  error: string | null;
  note: string | null;
  writes: string[];
  shares: number[];
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "PreviewedScript".
 */
export interface PreviewedScript {
  plugin: PluginJson;
  trial: ScriptTrial | null;
}
/**
 * What `foible plugins --json` prints for a plugin.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "PluginJson".
 */
export interface PluginJson {
  name: string;
  kind: string;
  summary: string;
  takes_strength: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  poles: [string, string] | null;
  needs: string[];
  reads: string[];
  writes: SignalJson[];
  facts: string[];
  /**
   * The facts that it publishes, with their summaries.
   */
  publishes: {
    [k: string]: string;
  };
  params: ParamJson[];
  attributes: {
    [k: string]: string;
  };
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "SignalJson".
 */
export interface SignalJson {
  name: string;
  summary: string;
  attributes: {
    [k: string]: string;
  };
}
/**
 * What the first step that uses a script did.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ScriptTrial".
 */
export interface ScriptTrial {
  tastes: MoveTaste[];
  signals: {
    [k: string]: number;
  };
  logs: string[];
  /**
   * Why it failed.
   */
  error: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "MoveTaste".
 */
export interface MoveTaste {
  san: string;
  uci: string;
  /**
   * A score; or for a stage or a source, by how much it raises the move's probability.
   */
  liking: number;
  /**
   * The move's probability before the script's step, and after it.
   */
  before: number;
  after: number;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "SavedBot".
 */
export interface SavedBot {
  id: string;
  path: string;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Parts".
 */
export interface Parts {
  plugins: PluginJson[];
  signals: NamedSignal[];
  engines: string[];
  /**
   * The newest version of each.
   */
  packs: {
    [k: string]: string;
  };
  books: string[];
  /**
   * Of a bot file.
   */
  schema: {
    [k: string]: unknown;
  };
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "NamedSignal".
 */
export interface NamedSignal {
  name: string;
  summary: string;
}
/**
 * What the script editor offers.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Scripting".
 */
export interface Scripting {
  words: ScriptWord[];
  events: string[];
  /**
   * A script of each kind, in which NAME stands for its name.
   */
  templates: {
    [k: string]: string;
  };
}
/**
 * Something that a script can use.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ScriptWord".
 */
export interface ScriptWord {
  topic: string;
  /**
   * Such as `position.attackers(side, square)`.
   */
  usage: string;
  meaning: string;
}
/**
 * Times are in milliseconds.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "GameState".
 */
export interface GameState {
  id: string;
  version: number;
  /**
   * By how much the running clock has gone down since.
   */
  age: number;
  /**
   * Whether the owner is looking at a guest's game.
   */
  read_only: boolean;
  order: Order;
  human: Color | null;
  white: Seat;
  black: Seat;
  to_flag: number | null;
  opening: string | null;
  plies: Ply[];
  legal: string[];
  thoughts: (Why | null)[];
  /**
   * Whether the bot's last thought is held back until the person has replied.
   */
  secret: boolean;
  muted: boolean;
  outcome: Outcome | null;
  draw_offer: Color | null;
  draw_declined: boolean;
  can_undo: boolean;
  can_redo: boolean;
  next_rating: number | null;
  pace: number | null;
  stuck: string | null;
  notices: string[];
  pgn: string;
}
/**
 * A position, with the moves that led to it.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Order".
 */
export interface Order {
  /**
   * A name, which is never taken for a path; or a whole bot, which can name no file.
   */
  bot: {
    [k: string]: unknown;
  };
  rating: number | null;
  /**
   * With this, the first bot has White against it, and the person watches.
   */
  against: Contestant | null;
  /**
   * The person's.
   */
  color: Side | null;
  time: string | null;
  fen: string | null;
  moves: string;
  adaptive: boolean;
  seed: number | null;
  /**
   * Skips the bot's pauses; its clock still pays for them.
   */
  hurry: boolean;
  /**
   * Starts with the bots' voices silenced.
   */
  mute: boolean;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Contestant".
 */
export interface Contestant {
  /**
   * A name, which is never taken for a path; or a whole bot, which can name no file.
   */
  bot: {
    [k: string]: unknown;
  };
  rating: number | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Seat".
 */
export interface Seat {
  name: string;
  /**
   * Its label, and what its `rating` is set to. They differ if the label was measured.
   */
  rating: number | null;
  setting: number | null;
  description: string | null;
  biography: string | null;
  /**
   * A route.
   */
  portrait: string | null;
  has_voice: boolean;
  /**
   * What it has just said.
   */
  says: string | null;
  /**
   * The lasting mood that it began the game in.
   */
  mood: number | null;
  mood_word: string | null;
  premoves: PremoveCounts | null;
  clock: number | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "PremoveCounts".
 */
export interface PremoveCounts {
  armed: number;
  fired: number;
  busted: number;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Outcome".
 */
export interface Outcome {
  result: string;
  winner: Color | null;
  by: string;
}
/**
 * A person's game that has no result yet, or a game between bots.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Unfinished".
 */
export interface Unfinished {
  id: string;
  /**
   * A person's game's id in the archive.
   */
  archived: string | null;
  /**
   * Whether a person has White.
   */
  is_white: boolean;
  result: string;
  white: string | null;
  black: string | null;
  moves: number;
}
/**
 * What `foible games --json` lists.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "GameSummary".
 */
export interface GameSummary {
  id: string;
  date: string | null;
  /**
   * As in `2026-01-31T18:05:00Z`.
   */
  began: string | null;
  /**
   * Whether the person had White.
   */
  is_white: boolean;
  white: string | null;
  black: string | null;
  bot: string | null;
  result: string;
  /**
   * The person's.
   */
  score: number | null;
  counts: boolean;
  ending: string | null;
  moves: number;
  /**
   * How many of the moves were set up, and not played.
   */
  given_moves: number;
  time: string | null;
  opening: string | null;
  path: string;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ArchivedGame".
 */
export interface ArchivedGame {
  pgn: string;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ImportedGames".
 */
export interface ImportedGames {
  added: number;
  /**
   * Those that were there already.
   */
  known: number;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "SharedBot".
 */
export interface SharedBot {
  /**
   * What follows a site's address.
   */
  fragment: string;
  /**
   * The packs that a site must hold for the link to open there.
   */
  packs: string[];
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "OpenedLink".
 */
export interface OpenedLink {
  bot: FoibleBot;
  card: Card;
}
/**
 * It has a rating and a margin, or else the cause why positions cannot rate it.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "QuickRating".
 */
export interface QuickRating {
  rating: number | null;
  margin: number | null;
  cause: string | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "FitProgress".
 */
export interface FitProgress {
  id: string;
  done: number;
  steps: number;
  fit: Fit | null;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Fit".
 */
export interface Fit {
  games: number;
  /**
   * Those that the traits were fitted on.
   */
  moves: number;
  rating: number;
  rating_basis: RatingBasis;
  /**
   * How strong the bot is, since an imitation plays weaker than the person.
   */
  label: number;
  /**
   * What sets the player apart from others of that rating, a sentence for each finding.
   */
  character: string[];
  habits: Habits;
  /**
   * The strongest first.
   */
  traits: Trait[];
  temperature: number;
  pace: ThinkingSpeed | null;
  held_out: Holdout | null;
  bot: unknown;
}
/**
 * For each colour, the surest first.
 *
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Habits".
 */
export interface Habits {
  white: OpeningHabit[];
  black: OpeningHabit[];
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "OpeningHabit".
 */
export interface OpeningHabit {
  move: string;
  /**
   * What the odds of that move are multiplied by.
   */
  factor: number;
  /**
   * Whether chance is very unlikely to explain it.
   */
  is_sure: boolean;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Trait".
 */
export interface Trait {
  use: string;
  strength: number;
  /**
   * Half the width of its 95% interval.
   */
  margin: number;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "ThinkingSpeed".
 */
export interface ThinkingSpeed {
  /**
   * The player's think times over those of people in the same positions and on the same clocks.
   */
  factor: number;
  moves: number;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Holdout".
 */
export interface Holdout {
  games: number;
  moves: number;
  fitted: Forecast;
  /**
   * The model of people, the bot `maia` and the nearest network, each at the same rating.
   */
  model: Forecast;
  plain: Forecast;
  raw: Forecast;
  /**
   * The bits saved on a move, against the best of those three.
   */
  gain: number;
  /**
   * Half the width of its 95% interval, by whole games. One game gives none.
   */
  margin: number | null;
  is_better: boolean;
  /**
   * Whether it predicted worse than the model, so that the bot is the model alone.
   */
  is_discarded: boolean;
}
/**
 * This interface was referenced by `Refusal`'s JSON-Schema
 * via the `definition` "Forecast".
 */
export interface Forecast {
  /**
   * The percentage of moves that were its likeliest.
   */
  top_move: number;
  /**
   * The mean surprise at a move. Lower is better.
   */
  bits: number;
}
