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
}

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
  return all.sort((one, other) => other.savedAt - one.savedAt);
}

export function readStored(key: string): Promise<unknown> {
  return transact((_, works) => requested(works.get(key)));
}

/** Replaces `last`, unless another tab has saved over that since: then both are kept. */
export function writeStored(
  stored: object,
  about: Pick<Entry, "title" | "isOwn">,
  last: Entry | undefined,
): Promise<Entry> {
  return transact(async (entries, works) => {
    const key = last && (await isUnchanged(entries, last)) ? last.key : newKey();
    const entry = { ...about, key, savedAt: Math.max(Date.now(), (last?.savedAt ?? 0) + 1) };
    works.put(stored, key);
    entries.put(entry);
    return entry;
  });
}

/** Leaves it if another tab has saved over it since. */
export function removeStored(entry: Entry): Promise<void> {
  return transact(async (entries, works) => {
    if (!(await isUnchanged(entries, entry))) return;
    works.delete(entry.key);
    entries.delete(entry.key);
  });
}

async function isUnchanged(entries: IDBObjectStore, { key, savedAt }: Entry): Promise<boolean> {
  const present: Entry | undefined = await requested(entries.get(key));
  return present?.savedAt === savedAt;
}

function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
