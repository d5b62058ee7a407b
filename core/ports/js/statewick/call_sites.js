// The places from which the game is called.
//
// An engine learns at each place in the source which method is called there. If that is always the same, it skips the
// look-up and inlines the method, and a float that is answered is no garbage. A place that has seen two names learns
// nothing, and all closures of one literal are one place. So each name that a guard or a tick block calls gets a
// literal of its own, while they last. The cases of a switch would not do: each is reached too seldom to be inlined.

/**
 * Calls a routine with the first `n` of two arguments.
 * @typedef {(to: import("./routine.js").Routine, host: any, n: number, a: unknown, b: unknown) => unknown} CallSite
 */

export const MOST_ARGUMENTS = 2;

/** @type {CallSite[]} */
const SITES = [
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
    (to, host, n, a, b) => to.hold(n === 0 ? host[to.name]() : n === 1 ? host[to.name](a) : host[to.name](a, b)),
];

/** For every other name. */
export const [SHARED_SITE] = SITES;

/** @type {Map<string, CallSite>} */
const sitesByName = new Map();

/** @param {string} name */
export function siteFor(name) {
    if (!sitesByName.has(name) && sitesByName.size + 1 < SITES.length) {
        sitesByName.set(name, SITES[sitesByName.size + 1]);
    }
    return sitesByName.get(name) ?? SHARED_SITE;
}
