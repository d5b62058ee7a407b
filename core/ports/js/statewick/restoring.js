// Reads a save, and fits it to this version of the chart.
import { StatewickError, quote } from "./errors.js";
import { readFormat } from "./formats.js";
import { NONE, withEntry } from "./lists.js";
import { MOST_RECORDS, completeConfiguration } from "./microstep.js";
import { SaveMatcher, converts, findRenamed, valueFor } from "./save_matcher.js";
import { startTask } from "./tasks.js";
import { startTimer } from "./timekeeper.js";
import { WITH_ARTICLE, clamped, initialValue, literal, suits } from "./values.js";

/** @typedef {import("./model.js").Event} Event */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./model.js").Transition} Transition */
/** @typedef {import("./values.js").Field} Field */
/** @typedef {import("./values.js").Value} Value */
/** @typedef {import("./save_matcher.js").SavedField} SavedField */
/** @typedef {{transition: string, left?: number}} Countdown */
/** @typedef {{state: string, elapsed: number, timers?: Countdown[]}} StateTime */
/** @typedef {{owner?: string, states: string[], paused?: StateTime[]}} Memory */

const FLOAT_WORDS = new Map([["inf", Infinity], ["-inf", -Infinity], ["nan", NaN]]);

/** @param {string} finding */
function damagedSave(finding) {
    return new StatewickError(`the save is damaged: ${finding}; restore another one`);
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

/** Fills a context that has been reset with what a save says. No code runs before complete(). */
export class SaveFitter {
    /** @type {string[]} */
    losses = [];
    _context;
    _save;
    _matcher;
    /** @type {Set<Transition>} */
    _knownTimers = new Set();

    /**
     * @param {import("./context.js").Context} context
     * @param {any} save From readSave().
     */
    constructor(context, save) {
        this._context = context;
        this._save = save;
        this._matcher = new SaveMatcher(context.definition, save);
        Object.assign(context, { now: save.time, carry: save.carry ?? 0, random: save.random });
        save.variables.forEach(this._fitVariable, this);
        if (save.status !== "not started") {
            this._fitActiveStates();
            this._fitHistories();
            save.stacks.forEach(this._fitRecord, this);
            save.queue.forEach((/** @type {any} */ waiting) => this._fitWaiting(waiting, false));
            save.timers.forEach((/** @type {any} */ waiting) => this._fitWaiting(waiting, true));
            save.spentTimers.forEach((/** @type {any} */ waiting) => this._claimTimer(waiting, false));
            save.cooldowns?.forEach(this._fitCooldown, this);
            this._fitClocks();
        }
    }

    /** The active states whose tasks had not finished, and are not running. */
    tasksToStart() {
        const { active, ongoing } = this._context;
        const finished = new Set(this._save.finishedTasks?.map((/** @type {string} */ id) => this._matcher.state(id)));
        return active.filter((state) => state.task && !finished.has(state) && !ongoing?.tasks.has(state));
    }

    /**
     * Starts those tasks and the timers that the save does not list, and enters what the configuration lacks.
     * Returns whether eventless transitions are due.
     */
    complete(tasks = this.tasksToStart()) {
        const context = this._context;
        if (context.status !== "running") {
            return false;
        }
        tasks.forEach((state) => startTask(context, state));
        context.active.flatMap((state) => state.timers).filter((each) => !this._knownTimers.has(each))
            .forEach((transition) => startTimer(context, transition));
        return completeConfiguration(context);
    }

    /** @param {string | undefined} id */
    _activeState(id) {
        const state = this._matcher.state(id);
        return state && this._context.active.includes(state) ? state : undefined;
    }

    /** @param {string | undefined} id */
    _nameOf(id) {
        const path = id ? this._save.paths?.[id] : this._save.name;
        return quote(typeof path === "string" ? path : id ?? "");
    }

    /** @param {SavedField} saved */
    _fitVariable(saved) {
        const index = this._matcher.variable(saved);
        const variable = this._context.definition.variables[index];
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
        const wanted = valueFor(saved, variable);
        const value = wanted === undefined ? initialValue(variable) : clamped(variable, wanted);
        this._context.values[index] = value;
        if (!Object.is(value, wanted)) {
            this.losses.push(`${subject} cannot be ${literal(saved.value, variable.type)} any more, ` +
                `so it is ${literal(value, variable.type)}`);
        }
    }

    /**
     * The states below `owner` that can be active together, with their ancestors, in document order.
     * The last comes first, so that a state that was moved wins over its old parent.
     * @type {(ids: string[], owner: State | undefined, describeLoss: (id: string) => string) => State[]}
     */
    _admit(ids, owner, describeLoss) {
        /** @type {State[]} */
        const together = [];
        for (const id of ids.slice().reverse()) {
            const state = this._matcher.state(id);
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

    _fitActiveStates() {
        const root = this._context.definition.root;
        const states = this._admit(this._save.active, root, (id) => (this._matcher.state(id)
            ? `the state ${this._nameOf(id)} cannot be active with the others any more`
            : `the active state ${this._nameOf(id)} is gone`));
        this._context.active = [root, ...states];
        this._context.status = states[0]?.isFinal ? states[0].outcome : "running";
    }

    _fitHistories() {
        const seen = new Set();
        for (const memory of /** @type {Memory[]} */ (this._save.history)) {
            const owner = this._matcher.state(memory.owner);
            const subject = `the history of ${this._nameOf(memory.owner)}`;
            if (!owner?.hasHistory || seen.has(owner)) {
                this.losses.push(`what ${subject} remembered has no place any more`);
                continue;
            }
            seen.add(owner);
            const states = this._admit(memory.states, owner, (id) =>
                `${subject} cannot go back to ${this._nameOf(id)} any more`);
            const kept = states.filter(({ parent }) => owner.hasDeepHistory || parent === owner);
            this._context.memories = withEntry(this._context.memories, owner, kept);
            if (owner.isResumable) {
                this._fitPaused(memory, kept, (state) => states.includes(state) || state.isOrHolds(owner));
            }
        }
    }

    /** @param {Memory} record */
    _fitRecord(record) {
        const { active, stacks } = this._context;
        const owner = this._matcher.state(record.owner);
        const records = (owner && stacks.get(owner)) ?? [];
        const hasRoom = owner && (owner.isRoot || owner.isRegion) && active.includes(owner) &&
            records.length < MOST_RECORDS;
        const states = this._admit(record.states, hasRoom ? owner : undefined, (id) =>
            `the push-down stack cannot go back to ${this._nameOf(id)} any more`);
        if (owner && states.length > 0) {
            const innermost = states.filter((state, position) => states[position + 1]?.parent !== state);
            this._context.stacks = withEntry(stacks, owner, [...records, innermost]);
            if (this._context.definition.hasResumingPops) {
                this._fitPaused(record, innermost, (state) => states.includes(state) || state.isOrHolds(owner));
            }
        }
    }

    /** @type {(saved: Memory, memory: State[], belongs: (state: State) => boolean) => void} */
    _fitPaused({ paused = [] }, memory, belongs) {
        /** @type {Map<State, StateTime>} */
        const found = new Map();
        for (const time of paused) {
            const state = this._matcher.state(time.state);
            if (state && !state.isRoot && belongs(state) && !found.has(state)) {
                found.set(state, time);
            }
        }
        const inOrder = [...found].sort(([a], [b]) => a.index - b.index);
        this._context.editOngoing().paused.set(memory, new Map(inOrder.map(([state, time]) =>
            [state, { elapsed: time.elapsed, timers: this._fitPausedTimers(state, time) }])));
    }

    /** @type {(state: State, time: StateTime) => {transition: Transition, left?: number}[]} */
    _fitPausedTimers(state, time) {
        return (time.timers ?? []).flatMap(({ transition: id, left }) => {
            const transition = this._matcher.timer(state, id);
            if (!transition && left !== undefined) {
                this.losses.push(`a timer of ${this._nameOf(time.state)} was dropped`);
            }
            return transition ? { transition, left } : [];
        });
    }

    /** @param {Countdown} saved */
    _fitCooldown({ transition: id, left }) {
        const context = this._context;
        const transition = context.definition.rations.get(id);
        if (transition?.once) {
            context.editOngoing().cooldowns.set(id, Infinity);
        } else if (left === undefined) {
            this.losses.push("a transition that was taken once is gone, or can now be taken again");
        } else if (!transition) {
            this.losses.push("a cooldown was dropped");
        } else if (left > 0 && context.status === "running") {
            context.editOngoing().cooldowns.set(id, context.now + left);
        }
    }

    /** The clock of a state that the save did not time starts now. */
    _fitClocks() {
        const context = this._context;
        for (const state of context.active.slice(1).filter(({ isTimed }) => isTimed)) {
            context.editOngoing().clocks.set(state, context.now);
        }
        for (const { state: id, elapsed } of this._save.clocks ?? []) {
            const state = this._matcher.state(id);
            if (state && context.ongoing?.clocks.has(state)) {
                context.ongoing.clocks.set(state, context.now - elapsed);
            }
        }
    }

    /**
     * Nothing if it is gone, if its source is not active, or if the save has listed it already.
     * An `every` may also wait in the queue, any number of times.
     * @type {(waiting: any, isQueued: boolean) => Event | undefined}
     */
    _claimTimer(waiting, isQueued) {
        const source = this._activeState(waiting.source);
        const transition = source && this._matcher.timer(source, waiting.transition);
        if (transition && !(isQueued && transition.repeats)) {
            if (this._knownTimers.has(transition)) {
                return undefined;
            }
            this._knownTimers.add(transition);
        }
        return transition?.timer;
    }

    /** @type {(event: Event, waiting: any) => Value[]} */
    _fitParams(event, waiting) {
        /** @type {Map<Field, Value>} */
        const filled = new Map();
        for (const saved of /** @type {SavedField[]} */ (waiting.params ?? [])) {
            const param = findRenamed(event.params, saved.id, saved.name);
            const value = param && valueFor(saved, param);
            if (param && value !== undefined && !filled.has(param)) {
                filled.set(param, value);
            } else {
                this.losses.push(`the waiting event ${quote(waiting.event)} has lost its param ${quote(saved.name)}`);
            }
        }
        const listed = this._context.definition.params;
        return event.params.map((param) => {
            const value = filled.has(param) ? filled.get(param) : param.value;
            return value === undefined ? initialValue(listed.find(({ name }) => name === param.name) ?? param) : value;
        });
    }

    /** @type {(waiting: any, isTimed: boolean) => {event?: Event, params: readonly Value[], subject: string}} */
    _identify(waiting, isTimed) {
        if (waiting.transition) {
            const subject = `a timer of ${this._nameOf(waiting.source)}`;
            return { event: this._claimTimer(waiting, !isTimed), params: NONE, subject };
        }
        if (waiting.task) {
            const task = isTimed ? undefined : this._activeState(waiting.task)?.task;
            const subject = `the outcome of the task of ${this._nameOf(waiting.task)}`;
            return { event: waiting.failed ? task?.failed : task?.done, params: NONE, subject };
        }
        const definition = this._context.definition;
        const declared = findRenamed(definition.events, waiting.eventId, waiting.event);
        const mayWait = waiting.to === undefined || (isTimed && declared);
        return {
            event: mayWait ? declared ?? definition.eventCalled(waiting.event) : undefined,
            params: declared ? this._fitParams(declared, waiting) : NONE,
            subject: `the waiting event ${quote(waiting.event)}`,
        };
    }

    /** @type {(waiting: any, isTimed: boolean) => void} */
    _fitWaiting(waiting, isTimed) {
        const context = this._context;
        const { label, to: recipient } = waiting;
        const { event, params, subject } = this._identify(waiting, isTimed);
        if (!event || context.status !== "running") {
            this.losses.push(`${subject} was dropped`);
            return;
        }
        const due = isTimed ? context.now + (waiting.left ?? 0) : 0;
        const envelope = context.envelopeOf(event, params, waiting.sender ?? null, due);
        Object.assign(envelope, { label, recipient });
        if (isTimed) {
            context.schedule(envelope);
        } else {
            context.enqueue(envelope);
        }
    }
}
