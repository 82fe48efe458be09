/** `mazewise`: a grid-maze solver. A cell is `[row, column]`, counted from 0. */

export type { Answer, Shading } from "./answer.js";
export type { Arrays, Table } from "./arrays.js";
export { Contest } from "./contest.js";
export type { Drawable } from "./drawable.js";
export { MazeError, type ReadingOffered } from "./error.js";
export { type Content, type Ends, type ReadOptions, transcoded } from "./file.js";
export { type Choices, generate, generateBatch } from "./making.js";
export type { Marks } from "./marks.js";
export { type Dressing, type Lesson, Maze, type ParseOptions, parse, read } from "./maze.js";
export { type Hint, Puzzle, type PuzzleParts, type Solution } from "./puzzle.js";
export type { Counting, Finishing, Length } from "./question.js";
export { Router, type RouterOptions, type Spreading } from "./router.js";
export { compiled, configure, memoryBytes, type Settings } from "./solver.js";
export type * from "./types.js";
