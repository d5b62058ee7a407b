// Writes a machine at rest as JSON that every runtime reads.

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./model.js").Transition} Transition */

/** @type {(field: import("./values.js").Field, value: import("./values.js").Value) => object} */
function savedField({ id, name, type }, value) {
    // JSON has no number for three floats, so they are words.
    const isWord = type === "float" && !Number.isFinite(value);
    const spelled = isWord ? String(value).toLowerCase().replace("infinity", "inf") : value;
    return { id: id || undefined, name, type, value: spelled };
}

/** @type {<Memory>(byOwner: Map<State, Memory>) => [State, Memory][]} */
function inDocumentOrder(byOwner) {
    return [...byOwner].sort(([a], [b]) => a.index - b.index);
}

/** @param {Context} context */
export function writeSave(context) {
    const { definition, active, queue, timers } = context;
    const paths = new Map();
    /** @type {(state: State) => string | undefined} */
    const idOf = (state) => {
        if (state.isRoot) {
            return undefined;
        }
        paths.set(state.id, state.path);
        return state.id;
    };
    /** @type {(owner: State, states: State[]) => object} */
    const memory = (owner, states) => ({ owner: idOf(owner), states: states.map(idOf) });
    /** @type {(transition: Transition) => object} */
    const timer = ({ id, source }) => ({ transition: id, source: idOf(source) });
    /** @type {(envelope: import("./context.js").Envelope) => object} */
    const waiting = ({ event, params, sender, label, recipient, due }) => ({
        ...(event.transition ? timer(event.transition) : { event: event.name }),
        params: params.length > 0 ? event.params.map((param, at) => savedField(param, params[at])) : undefined,
        sender: sender ?? undefined,
        label: label || undefined,
        to: recipient,
        left: due > context.now ? due - context.now : undefined,
    });
    const pending = new Set([...queue, ...timers].map(({ event }) => event.transition));

    return JSON.stringify({
        statewickSave: 1,
        chart: definition.id,
        name: definition.name,
        status: context.status,
        time: context.now,
        random: context.random,
        active: active.slice(1).map(idOf),
        history: inDocumentOrder(context.memories).map(([owner, states]) => memory(owner, states)),
        stacks: inDocumentOrder(context.stacks).flatMap(([owner, records]) =>
            records.map((record) => memory(owner, record))),
        variables: definition.variables.map((variable, index) => savedField(variable, context.values[index])),
        queue: queue.map(waiting),
        timers: timers.map(waiting),
        spentTimers: active.flatMap((state) => state.timers).filter((each) => !pending.has(each)).map(timer),
        paths: Object.fromEntries(paths),
    });
}
