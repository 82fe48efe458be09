/** Contest files, of the two built-in problems or of a problem file. */

import * as check from "./check.js";
import { MazeError } from "./error.js";
import { type Content, type FileData, fileOf, type ReadOptions } from "./file.js";
import { loaded, type Maze } from "./maze.js";
import { LIMITS, run } from "./solver.js";
import type { Judged, Limits } from "./types.js";

export class Contest {
  readonly #file: FileData;

  private constructor(file: FileData) {
    this.#file = file;
  }

  /** A `problem` is the name of a sample, or the text of a problem file. */
  static parse(content: Content, options: Pick<ReadOptions, "problem" | "encoding"> = {}): Contest {
    return new Contest(fileOf(content, options));
  }

  /** The judge's output. The limits are for each case. */
  judge(options: Limits = {}): string {
    const { answers, fault } = this.answers(options);
    if (fault) throw new MazeError(fault);
    return answers.join("");
  }

  /** As `judge`, case by case, and with the answers before a fault kept. */
  answers(options: Limits = {}): Judged {
    return run("judge", this.#file, ...check.options(options, LIMITS));
  }

  /** The maze of one case, counted from 0. */
  at(index: number): Maze {
    const hints = { ...this.#file.hints, case: check.index(index, "the index") + 1 };
    return loaded({ ...this.#file, hints }, undefined, false);
  }
}
