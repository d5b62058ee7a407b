// Keeps a machine's lists small, and changes them without making garbage.

/** @type {any[]} Stands for every list that has had no item yet. Nothing may be added to it. */
export const NONE = roomyList();
/** @type {Map<any, any>} The same for maps. */
export const NO_ENTRIES = new Map();

/**
 * An empty list whose first items will lie next to it in memory. One that begins as `[]` puts them elsewhere.
 * @returns {any[]}
 */
export function roomyList() {
    const item = {};
    const list = [item, item, item, item];
    truncate(list, 0);
    return list;
}

/**
 * Adds to a list, which may be NONE until then, and returns it.
 * @type {<Item>(list: Item[], item: Item) => Item[]}
 */
export function withPushed(list, item) {
    const own = list === NONE ? roomyList() : list;
    own.push(item);
    return own;
}

/**
 * The same for a map.
 * @type {<Key, Item>(map: Map<Key, Item>, key: Key, item: Item) => Map<Key, Item>}
 */
export function withEntry(map, key, item) {
    return (map === NO_ENTRIES ? new Map() : map).set(key, item);
}

/** @type {<Item>(list: Item[], matches: (item: Item) => boolean) => void} */
export function removeIf(list, matches) {
    let kept = 0;
    for (const item of list) {
        if (!matches(item)) {
            list[kept++] = item;
        }
    }
    truncate(list, kept);
}

/**
 * Setting the length would give up the array's memory.
 * @type {(list: unknown[], length: number) => void}
 */
export function truncate(list, length) {
    while (list.length > length) {
        list.pop();
    }
}

/**
 * `shift` would give up the array's memory too.
 * @type {<Item>(list: Item[]) => Item}
 */
export function takeFirst(list) {
    const first = list[0];
    if (list.length > 16) {
        // Here it is quicker than moving each item.
        list.shift();
        return first;
    }
    for (let position = 1; position < list.length; ++position) {
        list[position - 1] = list[position];
    }
    list.pop();
    return first;
}
