/** The large module, which reads, answers, makes and draws. */

import * as check from "./check.js";
import generated, {
  type Replies,
  type SearchLimits,
  type Settings as SettingsData,
} from "./generated/solver.js";
import { Module } from "./module.js";
import type { Limits, Options } from "./types.js";

export interface Settings extends Options<SettingsData> {
  /** What `compiled()` gave in another worker. It spares this one the work. */
  module?: object | undefined;
}

const SETTINGS: check.Checks<SettingsData> = {
  cells: check.whole(1),
  pixels: check.whole(1),
  file_bytes: check.whole(1),
  count_from: check.whole(0, 1) as check.Check<0 | 1>,
};

const compiledModule: check.Check<object> = (given, name) =>
  given instanceof WebAssembly.Module ? given : check.refuse(name, "what compiled() gives", given);

const listener: check.Check<Limits["onProgress"]> = (given, name) =>
  typeof given === "function" ? (given as () => void) : check.refuse(name, "a function", given);

const SEARCH: check.Checks<SearchLimits> = {
  time_limit: check.positive,
  memory_limit: check.positive,
  seed: check.whole(),
};

export const LIMITS = { ...SEARCH, on_progress: listener };
export type CheckedLimits = SearchLimits & { on_progress?: Limits["onProgress"] };

const settings: SettingsData = {
  cells: 2 ** 28,
  pixels: 2 ** 26,
  file_bytes: 2 ** 30,
  count_from: 0,
};

export const solver: Module<ReturnType<typeof generated.start>["exports"]> = new Module(
  generated,
  applySettings,
);

function applySettings(exports: ReturnType<typeof generated.start>["exports"]): void {
  exports.configure(settings, (message: string) => {
    solver.lastPanic = message;
  });
}

/** Changes the settings of all but `Router`, for this thread. */
export function configure(options: Settings): void {
  const [changes, { module }] = check.options(options, SETTINGS, { module: compiledModule });
  solver.compiled ??= module;
  Object.assign(settings, changes);
  if (solver.instance) solver.call(applySettings);
}

/** The `WebAssembly.Module`, which can be posted to another worker for its `configure`. */
export function compiled(): object {
  return solver.compile();
}

/** How large that module's memory has grown. It never shrinks. */
export function memoryBytes(): number {
  return solver.memoryBytes;
}

export function run<Name extends keyof Replies>(
  operation: Name,
  request: object,
  limits: CheckedLimits = {},
  legend?: string,
): Replies[Name] {
  const whole = { ...request, limits };
  return solver.call((exports) => exports.run(operation, whole, limits.on_progress), legend);
}

/** `report` with `extras` that JSON, a copy and a comparison pass over. */
export function withExtras<Plain extends object, Extras extends object>(
  report: Plain,
  extras: Extras,
): Plain & Extras {
  for (const [name, extra] of Object.entries(Object.getOwnPropertyDescriptors(extras))) {
    if (!Object.hasOwn(report, name)) {
      Object.defineProperty(report, name, { ...extra, enumerable: false });
    }
  }
  return report as Plain & Extras;
}

export function newSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
