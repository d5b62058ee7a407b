// Starts, pauses and resumes a machine's timers, clocks and cooldowns.
import { NONE } from "./lists.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./model.js").Transition} Transition */
/** @typedef {import("./ongoing.js").Ongoing} Ongoing */
/** @typedef {import("./ongoing.js").PausedTime} PausedTime */
/** @typedef {import("./ongoing.js").PausedTimes} PausedTimes */

/** @type {(context: Context, transition: Transition, delay: number) => void} */
function schedule(context, { timer }, delay) {
    context.schedule(context.envelopeOf(timer, NONE, context.self, context.now + delay));
}

/** @type {(context: Context, transition: Transition) => void} */
export function startTimer(context, transition) {
    const delay = transition.after && context.run(transition.after);
    if (delay === undefined) {
        return;
    }
    if (transition.repeats && delay < 1) {
        context.fault(`a timer cannot repeat every ${delay} ms, in 'every' of ${transition.describe()}`);
    } else {
        schedule(context, transition, Math.max(0, delay));
    }
}

/** @param {Context} context */
export function startCooldowns(context) {
    for (const { transition } of context.chosen) {
        const length = transition.once ? Infinity : transition.cooldown && context.run(transition.cooldown);
        if (length > 0) {
            context.editOngoing().cooldowns.set(transition.id, context.now + length);
        }
    }
}

/** @type {(ongoing: Ongoing, isOver: (until: number) => boolean) => void} */
export function endCooldowns({ cooldowns }, isOver) {
    for (const [id, until] of cooldowns) {
        if (isOver(until)) {
            cooldowns.delete(id);
        }
    }
}

/**
 * The next instant at which a cooldown ends or an `elapsed` comes due.
 * @type {(context: Context, ongoing: Ongoing) => number}
 */
export function nextAlarm({ now, active }, { cooldowns, clocks }) {
    let next = Infinity;
    for (const until of cooldowns.values()) {
        next = Math.min(next, until);
    }
    for (const [state, since] of clocks) {
        for (const { source, at } of state.alarms) {
            if (since + at > now && active.includes(source)) {
                next = Math.min(next, since + at);
            }
        }
    }
    return next;
}

/**
 * Under stepped pacing, one that is due waits in the queue.
 * @type {(context: Context, transition: Transition) => number | undefined}
 */
function timeLeft({ timers, queue, now }, { timer }) {
    const waiting = timers.find(({ event }) => event === timer) ?? queue.find(({ event }) => event === timer);
    return waiting && Math.max(0, waiting.due - now);
}

/**
 * Keeps where the time of some active states stands, for as long as `memory` lasts.
 * @type {(context: Context, memory: State[], states: State[]) => void}
 */
export function pause(context, memory, states) {
    context.editOngoing().paused.set(memory, new Map(states.map((state) => [state, {
        elapsed: context.elapsed(state),
        timers: state.timers.map((transition) => ({ transition, left: timeLeft(context, transition) })),
    }])));
}

/**
 * What a `resume` goes on from.
 * @type {(context: Context, move: import("./model.js").Move) => PausedTimes | undefined}
 */
export function timesToResume({ ongoing, memories }, { transition, targets }) {
    if (transition.pop) {
        return ongoing?.paused.get(targets);
    }
    /** @type {PausedTimes} */
    const times = new Map();
    for (const { kind, parent: owner } of targets.filter((target) => target.isHistory)) {
        for (const [state, time] of ongoing?.paused.get(memories.get(owner) ?? []) ?? []) {
            // A shallow history returns only to a child, even where a deep one beside it has kept more.
            if (!times.has(state) && (kind === "deep-history" || !owner.holds(state.parent))) {
                times.set(state, time);
            }
        }
    }
    return times;
}

/** @type {(context: Context, state: State, paused: PausedTime) => void} */
export function resumeTimers(context, state, paused) {
    for (const transition of state.timers) {
        const timer = paused.timers.find((each) => each.transition === transition);
        if (!timer) {
            // The chart has gained this timer since the save.
            startTimer(context, transition);
        } else if (timer.left !== undefined) {
            schedule(context, transition, timer.left);
        }
    }
}
