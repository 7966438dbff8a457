// What the server takes and answers, for the type check of the page's scripts. It all comes from openapi.d.ts,
// which `npm run lint` makes from the server's own models.
import type { components, paths } from "./openapi.js";

type Schemas = components["schemas"];
type Json<Holder> = Holder extends { content: { "application/json": infer Body } } ? Body : unknown;
type Operation<M extends Method, R> = R extends keyof paths ? NonNullable<paths[R][M]> : never;
type Part<Holder, Key extends string> = Key extends keyof Holder
  ? [NonNullable<Holder[Key]>] extends [never]
    ? unknown
    : NonNullable<Holder[Key]>
  : unknown;
type Parameters<M extends Method, R, Place extends string> = Part<Part<Operation<M, R>, "parameters">, Place>;
type Query<Declared> = { [Name in keyof Declared]: string | number | null };
type Flat<Joined> = keyof Joined extends never
  ? Record<string, never>
  : { [Name in keyof Joined]: Joined[Name] };

declare global {
  type Method = "get" | "post" | "put" | "delete";
  type Route<M extends Method> = {
    [R in keyof paths]: paths[R][M] extends undefined ? never : R;
  }[keyof paths];
  /** The parts of the address, the query and the body, as one object. */
  type Fields<M extends Method, R> = Flat<
    Parameters<M, R, "path"> & Query<Parameters<M, R, "query">> & Json<Part<Operation<M, R>, "requestBody">>
  >;
  type Answer<M extends Method, R> =
    Operation<M, R> extends { responses: { 200: infer Done } } ? Json<Done> : never;
  /** The fields may be left out only where none is required. */
  type Given<F, Options = never> = {} extends F
    ? [fields?: F, options?: Options]
    : [fields: F, options?: Options];
  type Requester<M extends Method> = <R extends Route<M>>(
    route: R,
    ...given: Given<Fields<M, R>, RequestOptions>
  ) => Promise<Answer<M, R>>;
  interface RequestOptions {
    /** Another board than the page's own. */
    board?: string;
    /** Sent as the body, so that the fields go into the query. */
    file?: Blob | FormData;
    signal?: AbortSignal;
  }

  type CommandName =
    Route<"post"> extends infer R ? (R extends `/api/game/${infer Name}` ? Name : never) : never;
  type CommandFields<Name extends string> = Fields<"post", `/api/game/${Name}`>;
  type CommandAnswer = Answer<"post", "/api/game/undo">;
  type TypedPlay = CommandFields<"preview">;
  type Preview = Answer<"post", "/api/game/preview">;

  type ServedState = Answer<"get", "/api/state">;
  type Game = Schemas["GameView"];
  type Player = Game["players"][number];
  type Turn = Game["turns"][number];
  type Play = NonNullable<Turn["play"]>;
  type Cell = Game["board"][number];
  type Question = Game["questions"][number];
  type OfferedAnswer = Question["answers"][number];
  type ChallengeOffer = NonNullable<Game["actions"]["challenge"]>;
  type ReassignOffer = NonNullable<Game["actions"]["reassign"]>;
  type OpenChallenge = NonNullable<Game["challenge"]>;
  type EndingOffer = NonNullable<Game["ending"]>;
  type Result = NonNullable<Game["result"]>;
  type Verdict = Answer<"post", "/api/game/lookup">;
  type Ruling = Answer<"get", "/api/words">["rulings"][number];
  type Summary = Answer<"get", "/api/game">;

  type Options = Answer<"get", "/api/options">;
  type Preset = Options["presets"][number];
  type Settings = Record<string, string | number | boolean>;
  type RulesPage = Answer<"get", "/api/rules">;
  type CameraState = Answer<"get", "/api/camera">;
  type Webcam = Answer<"get", "/api/cameras">["cameras"][number];
  type Upload = Answer<"get", "/api/uploads/{upload_id}">;

  type PastGames = Answer<"get", "/api/games">;
  type Position = Answer<"get", "/api/games/{game_id}/positions">["positions"][number];
  type Opening = Answer<"get", "/api/study/games/{game_id}/openings">["openings"][number];
  type BestPlays = Answer<"get", "/api/study/games/{game_id}/turns/{turn}/best">;

  type Room = Answer<"get", "/api/boards">;
  type RoomBoard = Room["boards"][number];
  type Standings = Answer<"get", "/api/standings">;
  type Watched = Answer<"get", "/api/watch">;
  type PublicGame = NonNullable<Watched["game"]>;

  type StudySetup = Answer<"get", "/api/study">;
  type Aids = Answer<"get", "/api/study/aids">;
  type Drill = Answer<"post", "/api/study/drill">;
  type Piece = Drill["rack"][number];
  type DrillPlay = Answer<"post", "/api/study/drill/plays">["play"];
}
