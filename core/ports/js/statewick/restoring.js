// Reads a save, and fits it to this version of the chart.
import { NONE } from "./context.js";
import { StatewickError, quote } from "./errors.js";
import { readFormat } from "./formats.js";
import { MOST_RECORDS } from "./microstep.js";
import { WITH_ARTICLE, ZERO, clamped, literal, suits } from "./values.js";

/** @typedef {import("./model.js").State} State */
/** @typedef {import("./model.js").Transition} Transition */
/** @typedef {import("./values.js").Field} Field */
/** @typedef {Field & {value: import("./values.js").Value}} SavedField */
/** @typedef {{owner?: string, states: string[]}} Memory */

const FLOAT_WORDS = new Map([["inf", Infinity], ["-inf", -Infinity], ["nan", NaN]]);

/** @param {string} finding */
function damagedSave(finding) {
    return new StatewickError(`the save is damaged: ${finding}; restore another one`);
}

/** @type {(saved: Field, wanted: Field) => boolean} */
function converts(saved, wanted) {
    return saved.type === wanted.type || (saved.type === "int" && wanted.type === "float");
}

/**
 * Throws unless the text is a sound save of this chart.
 * @type {(text: string, definition: import("./definition.js").Definition) => any}
 */
export function readSave(text, definition) {
    const save = readFormat(text, "save");
    const waiting = [...save.queue, ...save.timers, ...save.spentTimers];
    for (const field of [...save.variables, ...waiting.flatMap(({ params }) => params ?? [])]) {
        field.value = (field.type === "float" ? FLOAT_WORDS.get(field.value) : undefined) ?? field.value ?? null;
        if (!suits(field.value, field.type)) {
            throw damagedSave(`${quote(field.name)} has a value that it cannot have`);
        }
    }
    if ((save.active.length === 0) !== (save.status === "not started")) {
        throw damagedSave("'active' does not agree with 'status'");
    }
    if (save.chart !== definition.id) {
        throw new StatewickError(`this is a save of another chart, ${quote(save.name ?? "")} with the id ` +
            `${quote(save.chart)}, and not of ${quote(definition.name)} with the id ${quote(definition.id)}; ` +
            "restore it to a machine of its own chart");
    }
    return save;
}

/** Replaces all that a context holds by what a save says. No code runs. */
export class SaveFitter {
    /** @type {string[]} */
    losses = [];
    #context;
    #save;
    /** @type {Map<string, State>} */
    #states;
    /** @type {Set<Transition>} */
    #knownTimers = new Set();

    /**
     * @param {import("./context.js").Context} context
     * @param {any} save From readSave().
     */
    constructor(context, save) {
        const { states, initialValues, noEvent } = context.definition;
        this.#context = context;
        this.#save = save;
        this.#states = new Map(states.slice(1).reverse().map((state) => [state.id, state]));
        Object.assign(context, {
            status: "not started", now: save.time, random: save.random, values: initialValues.slice(),
            active: [], memories: new Map(), stacks: new Map(), raised: [], queue: [], timers: [],
            event: noEvent, params: NONE, sender: null,
        });
        save.variables.forEach(this.#fitVariable, this);
        if (save.status !== "not started") {
            this.#fitActiveStates();
            this.#fitHistories();
            save.stacks.forEach(this.#fitRecord, this);
            save.queue.forEach((/** @type {any} */ waiting) => this.#fitWaiting(waiting, false));
            save.timers.forEach((/** @type {any} */ waiting) => this.#fitWaiting(waiting, true));
            save.spentTimers.forEach(this.#claimTimer, this);
        }
    }

    /** The timers of active states that the save does not list. */
    newTimers() {
        return this.#context.active.flatMap((state) => state.timers).filter((each) => !this.#knownTimers.has(each));
    }

    /** @param {string | undefined} id */
    #stateOf(id) {
        return id ? this.#states.get(id) : this.#context.definition.root;
    }

    /** @param {string | undefined} id */
    #nameOf(id) {
        const path = id ? this.#save.paths?.[id] : this.#save.name;
        return quote(typeof path === "string" ? path : id ?? "");
    }

    /** @param {SavedField} saved */
    #fitVariable(saved) {
        const { variables, variableIndices } = this.#context.definition;
        let index = variableIndices.get(saved.name) ?? -1;
        if (saved.id && variables[index]?.id !== saved.id) {
            index = variables.findIndex(({ id }) => id === saved.id);
        }
        const variable = variables[index];
        const was = literal(saved.value, saved.type);
        if (!variable) {
            this.losses.push(`the variable ${quote(saved.name)} is gone; it was ${was}`);
            return;
        }
        const subject = `the variable ${quote(variable.name)}`;
        if (!converts(saved, variable)) {
            this.losses.push(`${subject} is now ${WITH_ARTICLE[variable.type]}, so it starts afresh; it was ${was}`);
            return;
        }
        const value = clamped(variable, saved.value);
        this.#context.values[index] = value;
        if (!Object.is(value, saved.value)) {
            this.losses.push(`${subject} cannot be ${literal(saved.value, variable.type)} any more, ` +
                `so it is ${literal(value, variable.type)}`);
        }
    }

    /**
     * The states below `owner` that can be active together, with their ancestors, in document order.
     * The last comes first, so that a state that was moved wins over its old parent.
     * @type {(ids: string[], owner: State | undefined, describeLoss: (id: string) => string) => State[]}
     */
    #admit(ids, owner, describeLoss) {
        /** @type {State[]} */
        const together = [];
        for (const id of ids.slice().reverse()) {
            const state = this.#stateOf(id);
            if (!state || !owner?.holds(state) || state.isHistory) {
                this.losses.push(describeLoss(id));
                continue;
            }
            const chain = [];
            let joint = state;
            for (; joint !== owner && !together.includes(joint); joint = joint.parent) {
                chain.push(joint);
            }
            if (chain.length > 0 && !joint.isParallel && together.some((other) => joint.holds(other))) {
                this.losses.push(describeLoss(id));
            } else {
                together.push(...chain);
            }
        }
        return together.sort((a, b) => a.index - b.index);
    }

    #fitActiveStates() {
        const root = this.#context.definition.root;
        const states = this.#admit(this.#save.active, root, (id) => (this.#stateOf(id)
            ? `the state ${this.#nameOf(id)} cannot be active with the others any more`
            : `the active state ${this.#nameOf(id)} is gone`));
        this.#context.active = [root, ...states];
        this.#context.status = states[0]?.isFinal ? states[0].outcome : "running";
    }

    #fitHistories() {
        const seen = new Set();
        for (const memory of /** @type {Memory[]} */ (this.#save.history)) {
            const owner = this.#stateOf(memory.owner);
            const subject = `the history of ${this.#nameOf(memory.owner)}`;
            if (!owner?.hasHistory || seen.has(owner)) {
                this.losses.push(`what ${subject} remembered has no place any more`);
                continue;
            }
            seen.add(owner);
            const states = this.#admit(memory.states, owner, (id) =>
                `${subject} cannot go back to ${this.#nameOf(id)} any more`);
            if (states.length > 0) {
                const kept = states.filter(({ parent }) => owner.hasDeepHistory || parent === owner);
                this.#context.memories.set(owner, kept);
            }
        }
    }

    /** @param {Memory} record */
    #fitRecord(record) {
        const { active, stacks } = this.#context;
        const owner = this.#stateOf(record.owner);
        const records = (owner && stacks.get(owner)) ?? [];
        const hasRoom = owner && (owner.isRoot || owner.isRegion) && active.includes(owner) &&
            records.length < MOST_RECORDS;
        const states = this.#admit(record.states, hasRoom ? owner : undefined, (id) =>
            `the push-down stack cannot go back to ${this.#nameOf(id)} any more`);
        if (owner && states.length > 0) {
            stacks.set(owner, [...records, states.filter((state, position) => states[position + 1]?.parent !== state)]);
        }
    }

    /**
     * Nothing if it is gone, if its source is not active, or if the save has listed it already.
     * @param {any} waiting
     */
    #claimTimer(waiting) {
        const source = this.#stateOf(waiting.source);
        const transition = source && this.#context.active.includes(source)
            ? source.timers.find((each) => each.id === waiting.transition && !this.#knownTimers.has(each))
            : undefined;
        if (transition) {
            this.#knownTimers.add(transition);
        }
        return transition?.timer;
    }

    /** @type {(event: import("./model.js").Event, saved: SavedField[]) => import("./values.js").Value[]} */
    #fitParams(event, saved) {
        const unused = new Set(saved);
        const params = event.params.map((param) => {
            const found = saved.find(({ name }) => name === param.name);
            if (!found || !converts(found, param)) {
                return param.value ?? ZERO[param.type];
            }
            unused.delete(found);
            return found.value;
        });
        for (const { name } of unused) {
            this.losses.push(`the waiting event ${quote(event.name)} has lost its param ${quote(name)}`);
        }
        return params;
    }

    /** @type {(waiting: any, isTimed: boolean) => void} */
    #fitWaiting(waiting, isTimed) {
        const context = this.#context;
        const { label, to: recipient } = waiting;
        const declared = context.definition.eventsByName.get(waiting.event);
        const params = declared ? this.#fitParams(declared, waiting.params ?? []) : NONE;
        const event = waiting.transition ? this.#claimTimer(waiting) : context.definition.eventCalled(waiting.event);
        if (!event || context.status !== "running" || (recipient !== undefined && !(isTimed && declared))) {
            this.losses.push(waiting.transition
                ? `a timer of ${this.#nameOf(waiting.source)} was dropped`
                : `the waiting event ${quote(waiting.event)} was dropped`);
            return;
        }
        const envelope = { event, params, sender: waiting.sender ?? null, label, recipient, due: 0 };
        if (isTimed) {
            context.schedule({ ...envelope, due: context.now + (waiting.left ?? 0) });
        } else {
            context.queue.push(envelope);
        }
    }
}
