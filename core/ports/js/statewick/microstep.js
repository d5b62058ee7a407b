// Leaves and enters states.
import { isAny } from "./context.js";
import { EntryPlan } from "./entry_plan.js";
import { endsOf, tellChange, tellEntered } from "./hooks.js";
import { NONE, truncate, withEntry } from "./lists.js";
import { cancelTask, startTask } from "./tasks.js";
import { endCooldowns, pause, resumeTimers, startCooldowns, startTimer, timesToResume } from "./timekeeper.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").Move} Move */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./model.js").Transition} Transition */
/** @typedef {import("./ongoing.js").PausedTime} PausedTime */

export const MOST_RECORDS = 32;

/** @param {Context} context */
export function takeChosen(context) {
    const { chosen, definition, listeners } = context;
    const ends = listeners.change.length + listeners.enter.length > 0 ? endsOfChosen(context) : undefined;
    if (context.recorder?.breakpoints) {
        for (const { transition } of chosen) {
            context.recorder?.passed("transitions", transition.id);
        }
    }
    if (definition.hasRations) {
        startCooldowns(context);
    }
    if (definition.hasHistory) {
        rememberChosen(context);
    }
    if (definition.hasStacks) {
        updateStacks(context);
    }
    for (let position = chosen.length - 1; position >= 0; --position) {
        const domain = chosen[position].domain;
        if (domain) {
            exitBelow(context, domain);
        }
    }
    for (const { transition } of chosen) {
        if (transition.action) {
            context.run(transition.action);
        }
    }
    if (ends) {
        enterWithHooks(context, ends);
        return;
    }
    for (const move of chosen) {
        enterTargets(context, move);
    }
}

/** @param {Context} context */
function endsOfChosen(context) {
    return new Map(context.chosen.filter((move) => move.domain).map((move) => [move, endsOf(context, move)]));
}

/** @type {(context: Context, endsByMove: Map<Move, import("./hooks.js").Ends>) => void} */
function enterWithHooks(context, endsByMove) {
    endsByMove.forEach((ends) => tellChange(context, ends));
    const entered = [...endsByMove].map(([move, ends]) => ({ states: enterTargets(context, move), ends }));
    entered.forEach(({ states, ends }) => tellEntered(context, states, ends));
}

/**
 * Returns that eventless transitions are due.
 * @param {Context} context
 */
export function enterInitialStates(context) {
    const definition = context.definition;
    context.status = "running";
    context.active.push(definition.root);
    for (const transition of definition.root.timers) {
        startTimer(context, transition);
    }
    // At the start no history remembers anything, so these are always the same.
    definition.firstStates ??= new EntryPlan(context.memories).descend(definition.root, []).states;
    for (const state of definition.firstStates) {
        enter(context, state);
    }
    tellEntered(context, definition.firstStates);
    return true;
}

/** @type {(context: Context, target: State) => void} */
export function jumpTo(context, target) {
    if (context.status !== "running") {
        // A top-level final's `exit` never runs.
        context.active.pop();
        context.ongoing?.clocks.clear();
        context.status = "running";
    }
    let domain = target.parent;
    while (!domain.isRoot && (domain.isParallel || !context.active.includes(domain))) {
        domain = domain.parent;
    }
    remember(context, domain);
    exitBelow(context, domain);
    tellEntered(context, enterBelow(context, domain, [target]));
}

/**
 * Enters whatever a restored configuration lacks, and returns whether eventless transitions are due.
 * @param {Context} context
 */
export function completeConfiguration(context) {
    const { active, definition } = context;
    /** @type {State[]} */
    const entered = [];
    for (const state of definition.states) {
        if (state.isRegion && active.includes(state.parent) && !active.includes(state)) {
            enter(context, state);
            entered.push(state);
        }
        if (!state.isLeaf && active.includes(state) && !active.some((other) => state.holds(other))) {
            enterBelow(context, state, []).forEach((inner) => entered.push(inner));
        }
    }
    tellEntered(context, entered);
    return entered.length > 0 || active.some((state) => state.kind === "choice");
}

/** @param {Context} context */
function rememberChosen(context) {
    for (const { domain } of context.chosen) {
        if (domain) {
            remember(context, domain);
        }
    }
}

/** @type {(context: Context, domain: State) => void} */
function remember(context, domain) {
    const { active } = context;
    for (const owner of active) {
        if (owner.hasHistory && domain.holds(owner)) {
            const memory = active.filter((state) =>
                (owner.hasDeepHistory ? owner.holds(state) : state.parent === owner));
            context.memories = withEntry(context.memories, owner, memory);
            if (owner.isResumable) {
                const around = active.filter((state) => domain.holds(state) && state.isOrHolds(owner));
                pause(context, memory, [...around, ...memory]);
            }
        }
    }
}

/** @param {Context} context */
function updateStacks(context) {
    const { chosen, stacks } = context;
    for (const { transition, stack } of chosen) {
        const records = stack && transition.pop ? stacks.get(stack) : undefined;
        records?.pop();
        if (stack && records?.length === 0) {
            stacks.delete(stack);
        }
    }
    for (const { transition, stack } of chosen) {
        if (stack && transition.forget) {
            stacks.delete(stack);
        }
    }
    for (const { transition, domain } of chosen) {
        if (domain && transition.push) {
            push(context, transition, domain);
        }
    }
}

/** @type {(context: Context, transition: Transition, domain: State) => void} */
function push(context, transition, domain) {
    let owner = domain;
    while (!owner.isRoot && !owner.isRegion) {
        owner = owner.parent;
    }
    const records = context.stacks.get(owner) ?? [];
    context.stacks = withEntry(context.stacks, owner, records);
    const record = context.active.filter((state) => state.isLeaf && domain.holds(state));
    records.push(record);
    if (context.definition.hasResumingPops) {
        pause(context, record, context.active.filter((state) => domain.holds(state)));
    }
    if (records.length > MOST_RECORDS) {
        records.shift();
        const finding = "the push-down stack is full at 32 records, so the oldest was dropped";
        context.fault(`${finding}, in ${transition.describe()}`);
    }
}

/** @type {(context: Context, domain: State) => void} */
function exitBelow(context, domain) {
    const active = context.active;
    for (let position = active.length - 1; active[position].index > domain.index; --position) {
        const state = active[position];
        if (state.index >= domain.end) {
            continue;
        }
        if (state.task) {
            cancelTask(context, state);
        }
        if (state.exit) {
            context.run(state.exit);
        }
        for (let later = position + 1; later < active.length; ++later) {
            active[later - 1] = active[later];
        }
        active.pop();
        if (state.isOngoing) {
            stopTime(context, state);
        }
        if (state.isRegion) {
            context.stacks.delete(state);
        }
    }
}

/** @type {(envelope: import("./context.js").Envelope, state: unknown) => boolean} */
const isTimerOf = ({ event }, state) => event.transition?.source === state;

/** @type {(context: Context, state: State) => void} */
function stopTime(context, state) {
    context.withdraw(isTimerOf, state);
    context.ongoing?.clocks.delete(state);
}

/** @type {(context: Context, move: Move) => State[]} */
function enterTargets(context, move) {
    let states = move.entered;
    if (!states) {
        const plan = new EntryPlan(context.memories);
        states = move.domain ? plan.descend(move.domain, move.targets).states : [];
        move.entered = plan.usesHistory ? undefined : states;
    }
    const times = move.transition.resume ? timesToResume(context, move) : undefined;
    for (const state of states) {
        enter(context, state, times?.get(state));
    }
    return states;
}

/** @type {(context: Context, domain: State, targets: State[]) => State[]} */
function enterBelow(context, domain, targets) {
    const { states } = new EntryPlan(context.memories).descend(domain, targets);
    states.forEach((state) => enter(context, state));
    return states;
}

/** @type {(context: Context, state: State, paused?: PausedTime) => void} */
function enter(context, state, paused) {
    const active = context.active;
    let position = active.length;
    for (; active[position - 1].index > state.index; --position) {
        active[position] = active[position - 1];
    }
    active[position] = state;
    ++context.moves;
    context.recorder?.passed("states", state.id);
    if (paused) {
        resume(context, state, paused);
    } else {
        if (state.entry) {
            context.run(state.entry);
        }
        if (state.isOngoing) {
            setGoing(context, state);
        }
    }
    if (state.isFinal) {
        reachFinal(context, state);
    }
}

/** @type {(context: Context, state: State) => void} */
function setGoing(context, state) {
    if (state.isTimed) {
        context.editOngoing().clocks.set(state, context.now);
    }
    startTask(context, state);
    for (const transition of state.timers) {
        startTimer(context, transition);
    }
}

/** @type {(context: Context, state: State, paused: PausedTime) => void} */
function resume(context, state, paused) {
    const ongoing = context.editOngoing();
    if (state.isTimed) {
        ongoing.clocks.set(state, context.now - paused.elapsed);
    }
    if (state.entry) {
        ongoing.isResuming = true;
        context.run(state.entry);
        ongoing.isResuming = false;
    }
    startTask(context, state);
    resumeTimers(context, state, paused);
}

/** @type {(context: Context, state: State) => void} */
function reachFinal(context, { parent, outcome }) {
    if (parent.isRoot) {
        context.status = outcome;
        truncate(context.raised, 0);
        context.withdraw(isAny);
        if (context.ongoing) {
            endCooldowns(context.ongoing, Number.isFinite);
        }
        return;
    }
    context.raise(parent.done, NONE);
    const grandparent = parent.parent;
    if (!grandparent.isRoot && grandparent.isParallel && hasFinished(context, grandparent)) {
        context.raise(grandparent.done, NONE);
    }
}

/** @type {(context: Context, state: State) => boolean} */
function hasFinished(context, state) {
    return state.isParallel
        ? state.children.every((child) => !child.isRegion || hasFinished(context, child))
        : context.active.some((child) => child.parent === state && child.isFinal);
}
