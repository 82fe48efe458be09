/** What passes between an `Engine` and its worker. */

import type { Fault, Operation, Progress } from "./protocol.ts";

export type ToWorker =
  | { kind: "start"; module: object | undefined }
  | { kind: "run"; operation: Operation; request: object };

export type FromWorker =
  | { kind: "compiled"; module: object }
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; value: unknown; memoryBytes: number }
  | { kind: "failed"; fault: Fault; memoryBytes: number }
  /** The worker's state is not to be trusted after this. */
  | { kind: "crashed"; cause: string };
