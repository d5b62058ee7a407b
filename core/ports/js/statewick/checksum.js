// Tells an edited export from the one that was written. It goes by values, so reformatting does not count.
import { MODULUS } from "./random.js";

/** @type {(digest: number, next: number) => number} */
function mixed(digest, next) {
    return (digest * 48271 + next) % MODULUS;
}

/** @type {(digest: number, next: number) => number} */
function scrambled(digest, next) {
    const joined = mixed(digest, next);
    const low = joined % 65536;
    return (joined + low * low) % MODULUS;
}

/** @param {number} number */
function digestOfNumber(number) {
    let whole = Math.abs(number);
    let doublings = 0;
    for (; whole !== Math.floor(whole); whole *= 2) {
        ++doublings;
    }
    return mixed(mixed(number < 0 ? 5 : 4, doublings), whole % MODULUS);
}

/** @type {(json: unknown) => number} */
function digestOf(json) {
    if (typeof json === "number") {
        return digestOfNumber(json);
    }
    if (typeof json === "string") {
        return new TextEncoder().encode(json).reduce(mixed, 6);
    }
    if (Array.isArray(json)) {
        return json.map(digestOf).reduce(scrambled, 7);
    }
    if (typeof json === "boolean") {
        return json ? 3 : 2;
    }
    return json ? Object.entries(json).reduce(withMember, 8) : 1;
}

/** @type {(sum: number, member: [string, unknown]) => number} */
function withMember(sum, [key, value]) {
    return (sum + scrambled(digestOf(key), digestOf(value))) % MODULUS;
}

/** @param {{checksum?: number}} json */
export function fitsItsChecksum({ checksum, ...others }) {
    return checksum === undefined || checksum === digestOf(others);
}
