/** @typedef {import("./model.js").State} State */
/**
 * Where a state's time stood when it was left. A timer with nothing `left` is spent.
 * @typedef {{elapsed: number, timers: {transition: import("./model.js").Transition, left?: number}[]}} PausedTime
 */
/** @typedef {Map<State, PausedTime>} PausedTimes In document order. */

/** What goes on beside the timers. A machine has none until it needs one. */
export class Ongoing {
    /** @type {Map<string, number>} When each transition that is off comes on again, by id. For a `once`, never. */
    cooldowns = new Map();
    /** @type {Map<State, number>} The time from which each active state's `elapsed` counts. */
    clocks = new Map();
    /** @type {Map<State, import("./tasks.js").Run>} Those that are running, oldest first. */
    tasks = new Map();
    /** @type {WeakMap<State[], PausedTimes>} By a history's memory or a stack's record, so it goes when they do. */
    paused = new WeakMap();
    isAlarmDue = false;
    /** What `resumed` gives. */
    isResuming = false;
}
