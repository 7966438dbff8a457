// The page's own types that several scripts share. One that a single script needs is a @typedef there.

type Nothing = false | null | undefined;

type Child = Node | string | number | Nothing | Child[];
type IconName = keyof typeof import("../companion/web/static/common/ui/icons.js").PATHS;
type Handlers<E> = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (
    event: HTMLElementEventMap[Type] & { currentTarget: E },
  ) => unknown;
};
/** Attributes, and `onclick` and its like. */
type Props<E = Element> = Handlers<E> & { [attribute: string]: unknown };
type Choice<T> = { value: T; label: string };

type State = ServedState & { receivedAt: number };
type StateListener = (state: State, previous: State | null) => unknown;

interface PageScreen {
  element: HTMLElement;
  update?: (state: State) => unknown;
  destroy?: () => unknown;
}

interface GameDialog<Facts> {
  about: (game: Game) => Facts | Nothing | 0 | "";
  title: (facts: Facts) => string;
  draw: (facts: Facts) => Child;
  /** Classes: "wide", or "steady" for one that can grow. */
  style?: string;
}

type Square = [row: number, col: number];
type Notation = { at: string; word: string };
type TileFace = { tile: string; points?: number };
type Mark = "last" | "pending" | "draft" | "unsure";
type PlacedTile = TileFace & { row: number; col: number; mark?: Mark };
type Cursor = { row: number; col: number; across: boolean };
type Board = ReturnType<typeof import("../companion/web/static/common/board/board.js").createBoard>;

/** What is said of a camera, by the server or by the phone that is one. */
type CameraStatus = { label: string; tone?: string } & Partial<
  Pick<CameraState, "message" | "advice" | "sleep_warning">
>;

interface WatchedView {
  game: PublicGame | null;
  clock: Watched["clock"];
  delay: number;
  waiting?: boolean;
  trouble?: Error | null;
}
