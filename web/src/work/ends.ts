/** The ends and stops that the user has placed on a board since it was read from its file. */

import type { Engine } from "../engine/client.ts";
import { type Cell, type Hints, type Outcome, plainFault } from "../engine/protocol.ts";
import { type Board, boardOfMaze } from "./board.ts";
import type { OpenedFile, Work } from "./work.ts";

function endsOf({ start, marks }: Board): Record<"from" | "to" | "via", Cell[]> {
  const those = (wanted: string): Cell[] =>
    marks.filter(({ kind }) => kind === wanted).map(({ cell }) => cell);
  return { from: start ? [start] : [], to: those("exit"), via: those("stop") };
}

/** The hints of `file`, with what has changed on `board`. */
export function hintsWithEnds(file: OpenedFile, board: Board): Hints {
  const [now, asRead] = [endsOf(board), endsOf(file.board)];
  const hasChanged = (name: keyof typeof now): boolean =>
    JSON.stringify(now[name]) !== JSON.stringify(asRead[name]);
  return {
    ...file.source.hints,
    ...(hasChanged("from") && { from: now.from[0] }),
    ...(hasChanged("to") && { to: now.to }),
    ...(hasChanged("via") && { via: now.via }),
  };
}

/**
 * A picture's walls are judged by the way between its ends. So with other ends it is read again, as
 * the command would read it, and may be refused.
 */
export async function withSettledWalls(engine: Engine, work: Work): Promise<Outcome<Work>> {
  const { file, board } = work;
  const { from, to } = endsOf(board);
  const hasNewEnds =
    file &&
    JSON.stringify([from, to]) !== JSON.stringify([endsOf(file.board).from, endsOf(file.board).to]);
  if (!file?.backdrop || !hasNewEnds || !from[0] || !to[0]) return { state: "done", value: work };
  const hints = { ...hintsWithEnds(file, board), from: from[0], to };
  const outcome = await engine.run("read", { ...file.source, hints });
  if (outcome.state !== "done") return outcome;
  const { maze } = outcome.value;
  return maze.rows === board.rows && maze.columns === board.columns
    ? { state: "done", value: { ...work, board: boardOfMaze(maze) } }
    : { state: "failed", fault: plainFault("with these ends, the picture has other cells") };
}
