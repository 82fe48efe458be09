/**
 * Saved work in IndexedDB, which has room for pictures and large maps. The store `works` holds the
 * stored forms, and `entries` a line about each, so that listing them reads little.
 */

export interface Entry {
  key: string;
  title: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  isOwn: boolean;
  /** The tab that saved it. */
  writer?: string;
  openedAt?: number;
  removedAt?: number;
}

/** Where a work is saved, and the last save there that its tab knows of. */
export type Place = Pick<Entry, "key" | "savedAt">;

export interface Save extends Pick<Entry, "title" | "isOwn" | "savedAt"> {
  stored: object;
  place: Place;
  writer: string;
}

/** How long removed work can be restored. */
export const DAYS_KEPT = 30;

let opened: Promise<IDBDatabase> | undefined;

function requested<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("mazewise");
  request.onupgradeneeded = () => {
    request.result.createObjectStore("works");
    request.result.createObjectStore("entries", { keyPath: "key" });
  };
  return requested(request);
}

/** All of `act` takes effect, or none of it. */
async function transact<Value>(
  act: (entries: IDBObjectStore, works: IDBObjectStore) => Promise<Value>,
): Promise<Value> {
  opened ??= open();
  const transaction = (await opened).transaction(["entries", "works"], "readwrite");
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const acted = act(transaction.objectStore("entries"), transaction.objectStore("works"));
  acted.catch(() => transaction.error ?? transaction.abort());
  return (await Promise.all([acted, ended]))[0];
}

/** The latest first. */
export async function listEntries(): Promise<Entry[]> {
  const all: Entry[] = await transact((entries) => requested(entries.getAll()));
  const usedAt = ({ savedAt, openedAt = 0 }: Entry): number => Math.max(savedAt, openedAt);
  return all.sort((one, other) => usedAt(other) - usedAt(one));
}

export function readStored(key: string): Promise<unknown> {
  return transact((_, works) => requested(works.get(key)));
}

/** Replaces what is at its place, unless another tab has saved there since: then both are kept. */
export function writeStored({ stored, place, ...about }: Save): Promise<Entry> {
  return transact(async (entries, works) => {
    const present: Entry | undefined = await requested(entries.get(place.key));
    const isOurs = !present || present.savedAt === place.savedAt || present.writer === about.writer;
    const key = isOurs ? place.key : newKey();
    const savedAt = Math.max(about.savedAt, isOurs && present ? present.savedAt + 1 : 0);
    const entry = { ...about, key, savedAt };
    // A new work clears away the example that was last looked at, and what was removed long ago.
    const oldest = Date.now() - DAYS_KEPT * 86_400_000;
    const isOver = ({ isOwn, removedAt = Infinity }: Entry): boolean =>
      !isOwn || removedAt < oldest;
    if (!present) await deleteThose(entries, works, isOver);
    works.put(stored, key);
    entries.put(entry);
    return entry;
  });
}

/** Makes it the latest, which a reload opens. */
export function noteOpened(key: string): Promise<void> {
  return changeEntry(key, { openedAt: Date.now() });
}

/** With `undefined`, restores it. */
export function noteRemoved(key: string, removedAt: number | undefined): Promise<void> {
  return changeEntry(key, { removedAt });
}

export function deleteRemoved(): Promise<void> {
  return transact((entries, works) => deleteThose(entries, works, ({ removedAt }) => !!removedAt));
}

function changeEntry(key: string, change: Partial<Entry>): Promise<void> {
  return transact(async (entries) => {
    const present: Entry | undefined = await requested(entries.get(key));
    if (present) entries.put({ ...present, ...change });
  });
}

async function deleteThose(
  entries: IDBObjectStore,
  works: IDBObjectStore,
  isDoomed: (entry: Entry) => boolean,
): Promise<void> {
  const all: Entry[] = await requested(entries.getAll());
  for (const { key } of all.filter(isDoomed)) {
    works.delete(key);
    entries.delete(key);
  }
}

export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
