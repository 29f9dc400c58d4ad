// The browser's own copy of the game, in IndexedDB.
import type { GameRecord } from "./record";

const DATABASE = "thorp-web-town";
const STORE = "games";

/** `unreadable` holds a game that would not open, so that the next autosave does not destroy it. */
type Slot = "latest" | "unreadable";

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest): Promise<unknown> {
  const database = await openDatabase();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export async function recall(): Promise<GameRecord | undefined> {
  return (await transact("readonly", (store) => store.get("latest"))) as GameRecord | undefined;
}

export async function keep(record: GameRecord, slot: Slot = "latest"): Promise<void> {
  await transact("readwrite", (store) => store.put(record, slot));
}
