// Writes a machine at rest as JSON that every runtime reads.
import { FORMAT_VERSION } from "./formats.js";
import { NO_ENTRIES } from "./lists.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./model.js").Transition} Transition */
/** @typedef {import("./context.js").Envelope} Envelope */
/**
 * @typedef {Pick<Context, "definition" | "status" | "now" | "carry" | "random" | "active" | "values" | "queue" |
 *     "timers" | "memories" | "stacks"> & {ongoing?: Pick<import("./ongoing.js").Ongoing, "cooldowns" | "clocks" |
 *     "paused"> & {tasks: {has(state: State): boolean}}}} Saveable
 */

/** @type {(field: import("./values.js").Field, value: import("./values.js").Value) => object} */
function savedField({ id, name, type, enumeration }, value) {
    // JSON has no number for three floats, so they are words.
    const isWord = type === "float" && !Number.isFinite(value);
    const spelled = isWord ? String(value).toLowerCase().replace("infinity", "inf") : value;
    const valueId = enumeration?.values.find((each) => each.name === value)?.id;
    return { id: id || undefined, name, type, value: spelled, valueId: valueId || undefined };
}

/** @type {<Item>(list: Item[]) => Item[] | undefined} */
function unlessEmpty(list) {
    return list.length > 0 ? list : undefined;
}

/** @param {Saveable} context */
function savedCooldowns({ definition, ongoing, now }) {
    return [...definition.rations.keys()].flatMap((transition) => {
        const until = ongoing?.cooldowns.get(transition);
        return until === undefined ? [] : { transition, left: until === Infinity ? undefined : until - now };
    });
}

/** @type {<Memory>(byOwner: Map<State, Memory>) => [State, Memory][]} */
function inDocumentOrder(byOwner) {
    return [...byOwner].sort(([a], [b]) => a.index - b.index);
}

/** @type {(envelope: Envelope) => Envelope} */
const copyOfEnvelope = (envelope) => ({ ...envelope, params: envelope.params.slice() });

/**
 * A copy that gives the same save at any later time, and costs far less than the text.
 * @type {(context: Context) => Saveable}
 */
export function snapshotOf(context) {
    const { definition, status, now, carry, random, memories, stacks, ongoing } = context;
    return {
        definition, status, now, carry, random,
        active: context.active.slice(),
        values: context.values.slice(),
        queue: context.queue.map(copyOfEnvelope),
        timers: context.timers.map(copyOfEnvelope),
        // A memory, a record and the paused time of either never change.
        memories: memories.size > 0 ? new Map(memories) : NO_ENTRIES,
        stacks: stacks.size > 0 ? new Map([...stacks].map(([owner, each]) => [owner, each.slice()])) : NO_ENTRIES,
        ongoing: ongoing && {
            cooldowns: new Map(ongoing.cooldowns), clocks: new Map(ongoing.clocks),
            tasks: new Set(ongoing.tasks.keys()), paused: ongoing.paused,
        },
    };
}

/** @param {Saveable} context */
export function writeSave(context) {
    const { definition, active, queue, timers, ongoing } = context;
    const paths = new Map();
    /** @type {(state: State) => string | undefined} */
    const idOf = (state) => {
        if (state.isRoot) {
            return undefined;
        }
        paths.set(state.id, state.path);
        return state.id;
    };
    /** @type {(entry: [State, import("./ongoing.js").PausedTime]) => object} */
    const pausedTime = ([state, time]) => ({
        state: idOf(state),
        elapsed: state.isTimed ? time.elapsed : 0,
        timers: unlessEmpty(time.timers.map(({ transition, left }) => ({ transition: transition.id, left }))),
    });
    /** @type {(owner: State, states: State[]) => object} */
    const memory = (owner, states) => ({
        owner: idOf(owner),
        states: states.map(idOf),
        paused: unlessEmpty([...ongoing?.paused.get(states) ?? []].map(pausedTime)),
    });
    /** @type {(transition: Transition) => object} */
    const timer = ({ id, source }) => ({ transition: id, source: idOf(source) });
    /** @type {(event: import("./model.js").Event) => object} */
    const subject = ({ transition, state, name, id }) => {
        if (state) {
            return { task: idOf(state), failed: name === "@failed" || undefined };
        }
        return transition ? timer(transition) : { event: name, eventId: id || undefined };
    };
    /** @type {(envelope: Envelope) => object} */
    const waiting = ({ event, params, sender, label, recipient, due }) => ({
        ...subject(event),
        params: params.length > 0 ? event.params.map((param, at) => savedField(param, params[at])) : undefined,
        sender: sender ?? undefined,
        label: label || undefined,
        to: recipient,
        left: due > context.now ? due - context.now : undefined,
    });
    const pending = new Set([...queue, ...timers].map(({ event }) => event.transition));

    return JSON.stringify({
        statewickSave: FORMAT_VERSION,
        chart: definition.id,
        name: definition.name,
        status: context.status,
        time: context.now,
        carry: context.carry || undefined,
        random: context.random,
        active: active.slice(1).map(idOf),
        history: inDocumentOrder(context.memories).flatMap(([owner, states]) =>
            (states.length > 0 ? memory(owner, states) : [])),
        stacks: inDocumentOrder(context.stacks).flatMap(([owner, records]) =>
            records.map((record) => memory(owner, record))),
        variables: definition.variables.map((variable, index) => savedField(variable, context.values[index])),
        queue: queue.map(waiting),
        timers: timers.map(waiting),
        spentTimers: active.flatMap((state) => state.timers).filter((each) => !pending.has(each)).map(timer),
        cooldowns: unlessEmpty(savedCooldowns(context)),
        clocks: unlessEmpty(active.slice(1).filter((state) => state.isTimed).map((state) =>
            ({ state: idOf(state), elapsed: context.now - (ongoing?.clocks.get(state) ?? context.now) }))),
        finishedTasks: unlessEmpty(active.filter((state) => state.task && !ongoing?.tasks.has(state)).map(idOf)),
        paths: Object.fromEntries(paths),
    });
}
