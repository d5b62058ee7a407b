import { Context, NONE } from "./context.js";
import { StatewickError, quote } from "./errors.js";
import { END_OF_TIME } from "./formats.js";
import { completeConfiguration, enterInitialStates, jumpTo, startTimer } from "./microstep.js";
import { isBuiltInEvent } from "./model.js";
import { seeded } from "./random.js";
import { SaveFitter, readSave } from "./restoring.js";
import { writeSave } from "./saving.js";
import { Scheduler } from "./scheduler.js";
import { select } from "./selection.js";
import { WITH_ARTICLE, arrangeParams, describeType, suits } from "./values.js";

/** @typedef {import("./index.js").Machine} Api */

const NOT_STARTED = "the machine has not started; call start first";
/** Keeps sixty sixtieths of a second from adding up to 999 ms. */
const ROUNDING_SLACK = 1e-6;

/**
 * One running instance of a chart. Wrong input is a fault, and changes nothing.
 * @implements {Api}
 */
export class Machine {
    #chart;
    #context;
    #scheduler;
    #carriedMilliseconds = 0;

    /**
     * @param {import("./chart.js").Chart} chart
     * @param {any} host
     * @param {import("./index.js").Options} options
     */
    constructor(chart, host = {}, { self = chart.name, seed = 0, dice } = {}) {
        const missing = chart.definition.host.map(({ name }) => name).filter((name) =>
            typeof host[name] !== "function" || host[name] === Reflect.get(Object.prototype, name));
        if (missing.length > 0) {
            throw new StatewickError(`the host of ${quote(chart.name)} lacks ${missing.map(quote).join(", ")}; ` +
                "give it a function for each");
        }
        this.#chart = chart;
        this.#context = new Context(chart.definition, host, self);
        this.#context.dice = dice;
        this.#scheduler = new Scheduler(this.#context);
        this.seed(seed);
    }

    get status() {
        return this.#context.status;
    }

    get time() {
        return this.#context.now;
    }

    /** @type {Api["seed"]} */
    seed(seed) {
        if (Number.isInteger(seed) && seed >= 0) {
            this.#context.random = seeded(seed);
        } else {
            this.#refuse(`${seed} cannot be a seed; use a whole number, 0 or more`);
        }
    }

    /** @type {Api["start"]} */
    start(setup = {}) {
        if (this.status !== "not started") {
            return this.#refuse("the machine has already started");
        }
        const writes = Object.entries(setup);
        if (!writes.every(([variable, value]) => this.#maySet(variable, value))) {
            return false;
        }
        writes.forEach(([variable, value]) => this.set(variable, value));
        this.#place(() => {
            this.#context.status = "running";
            enterInitialStates(this.#context);
            return true;
        });
        return true;
    }

    /** @type {Api["send"]} */
    send(name, params, sender = null) {
        const context = this.#context;
        const scheduler = this.#scheduler;
        const event = context.definition.eventCalled(name);
        if (context.status !== "running") {
            return context.status === "not started" && this.#refuse(NOT_STARTED);
        }
        if (!event || event.isPrivate) {
            return this.#refuseEvent(name, event !== undefined);
        }
        const values = params || event.params.length > 0 ? arrangeParams(event, params ?? {}) : NONE;
        if (typeof values === "string") {
            return this.#refuse(values);
        }
        if (sender !== null && typeof sender !== "string") {
            return this.#refuse("the sender of an event must be an agent");
        }
        if (scheduler.isInCall || context.definition.isStepped) {
            context.queue.push({ event, params: values, sender, due: 0 });
            return undefined;
        }
        scheduler.beginCall();
        const accepted = scheduler.deliver(event, values, sender);
        scheduler.finishCall();
        return accepted;
    }

    /** @type {Api["step"]} */
    step() {
        return this.#callOrDefer(() => this.#scheduler.handleQueued());
    }

    /** @type {Api["advance"]} */
    advance(milliseconds) {
        if (this.status === "not started") {
            this.#refuse(NOT_STARTED);
        } else if (!Number.isInteger(milliseconds) || milliseconds < 0 || milliseconds > END_OF_TIME - this.time) {
            this.#refuse(`time cannot advance by ${milliseconds} ms`);
        } else {
            this.#callOrDefer(() => this.#scheduler.beginAdvance(milliseconds));
        }
    }

    /** @type {Api["advanceSeconds"]} */
    advanceSeconds(seconds) {
        if (!Number.isFinite(seconds) || seconds < 0) {
            this.#refuse(`time cannot advance by ${seconds} s`);
            return;
        }
        const exact = this.#carriedMilliseconds + seconds * 1000;
        const whole = Math.floor(exact + ROUNDING_SLACK);
        this.#carriedMilliseconds = exact - whole;
        this.advance(whole);
    }

    /** @type {Api["set"]} */
    set(variable, value) {
        if (!this.#maySet(variable, value)) {
            return false;
        }
        const index = this.#indexOf(variable);
        if (this.#scheduler.isInCall) {
            this.#scheduler.deferredWrites.push({ index, value });
        } else {
            this.#scheduler.write(index, value);
        }
        return true;
    }

    /** @type {Api["jump"]} */
    jump(state) {
        const target = this.#chart.stateCalled(state);
        if (this.status === "not started" || this.#scheduler.isInCall) {
            return this.#refuse(this.#scheduler.isInCall ? "the machine cannot jump to that state now" : NOT_STARTED);
        }
        this.#place(() => {
            this.#scheduler.beginMacrostep(this.#context.definition.noEvent, NONE, null);
            jumpTo(this.#context, target);
            return true;
        });
        return true;
    }

    /** @type {Api["get"]} */
    get(variable) {
        return this.#context.values[this.#indexOf(variable)];
    }

    /** @type {Api["can"]} */
    can(name, params = {}) {
        const event = this.#context.definition.eventCalled(name);
        const values = event && arrangeParams(event, params);
        if (this.status !== "running" || !event || event.isPrivate || !Array.isArray(values)) {
            return false;
        }
        const copy = Object.assign(this.#context.toLookAt(), { event, params: values });
        const accepts = select(copy, event);
        copy.rethrow();
        return accepts;
    }

    /** @type {Api["isActive"]} */
    isActive(state) {
        return this.#context.active.includes(this.#chart.stateCalled(state));
    }

    activeLeaves() {
        return this.#context.active.filter((state) => state.isLeaf).map((state) => state.path);
    }

    /** @type {Api["onLeave"]} */
    onLeave(state, callback) {
        return this.#listen("leave", { callback, state: this.#stateOrAny(state) });
    }

    /** @type {Api["onEnter"]} */
    onEnter(state, callback) {
        return this.#listen("enter", { callback, state: this.#stateOrAny(state) });
    }

    /** @type {Api["onChange"]} */
    onChange(source, target, callback) {
        return this.#listen("change", { callback, state: this.#stateOrAny(source), target: this.#stateOrAny(target) });
    }

    /** @type {Api["subscribe"]} */
    subscribe(listener) {
        return this.#listen("rest", { callback: () => listener(this) });
    }

    /** @type {Api["onFault"]} */
    onFault(callback) {
        return this.#listen("fault", { callback });
    }

    /** @type {Api["onLog"]} */
    onLog(callback) {
        return this.#listen("log", { callback });
    }

    /** @type {Api["onMessage"]} */
    onMessage(callback) {
        return this.#listen("message", { callback });
    }

    save() {
        if (this.#scheduler.isInCall) {
            throw new StatewickError("a machine cannot be saved in the middle of a step; wait until it is at rest");
        }
        return writeSave(this.#context);
    }

    /** @type {Api["restore"]} */
    restore(text) {
        const context = this.#context;
        if (this.#scheduler.isInCall) {
            throw new StatewickError(
                "a machine cannot be restored from inside a callback; wait until the call returns");
        }
        const fitter = new SaveFitter(context, readSave(text, context.definition));
        this.#place(() => {
            if (context.status !== "running") {
                return false;
            }
            fitter.newTimers().forEach((transition) => startTimer(context, transition));
            return completeConfiguration(context);
        });
        return fitter.losses;
    }

    /** @param {() => boolean} enterStates Returns whether eventless transitions are due. */
    #place(enterStates) {
        this.#scheduler.beginCall();
        this.#scheduler.hasNews = true;
        this.#scheduler.isSettling = enterStates();
        this.#scheduler.finishCall();
    }

    /** @type {<Result>(begin: () => Result) => Result | undefined} */
    #callOrDefer(begin) {
        if (this.#scheduler.isInCall) {
            this.#scheduler.deferredCalls.push(begin);
            return undefined;
        }
        this.#scheduler.beginCall();
        const result = begin();
        this.#scheduler.finishCall();
        return result;
    }

    /**
     * What the game does about the fault is queued, as from any other callback.
     * @param {string} message
     */
    #refuse(message) {
        if (this.#scheduler.isInCall) {
            this.#context.fault(message);
        } else if (this.status === "running") {
            this.#callOrDefer(() => this.#context.fault(message));
        } else {
            this.#context.fault(message);
            this.#context.rethrow();
        }
        return false;
    }

    /** @type {(name: string, isPrivate: boolean) => boolean} */
    #refuseEvent(name, isPrivate) {
        if (isPrivate) {
            return this.#refuse(`the event ${quote(name)} is private; only the chart may send it`);
        }
        return this.#refuse(isBuiltInEvent(String(name))
            ? `the event ${quote(name)} is built in; only the machine makes it`
            : `unknown event ${quote(name)}; declare it in the chart`);
    }

    /** @type {(variable: string, value: unknown) => boolean} */
    #maySet(variable, value) {
        const { variables, variableIndices } = this.#context.definition;
        const type = variables[variableIndices.get(variable) ?? -1]?.type;
        if (!type) {
            return this.#refuse(`unknown variable ${quote(variable)}`);
        }
        return suits(value, type) ||
            this.#refuse(`the variable ${quote(variable)} is ${WITH_ARTICLE[type]}, not ${describeType(value)}`);
    }

    /** @param {string} variable */
    #indexOf(variable) {
        const index = this.#context.definition.variableIndices.get(variable);
        if (index === undefined) {
            throw new StatewickError(`unknown variable ${quote(variable)}`);
        }
        return index;
    }

    /** @param {string} reference */
    #stateOrAny(reference) {
        return reference === "*" ? undefined : this.#chart.stateCalled(reference);
    }

    /** @type {(kind: string, listener: import("./context.js").Listener) => () => void} */
    #listen(kind, listener) {
        const listeners = this.#context.listeners;
        listeners[kind] = [...listeners[kind], listener];
        return () => {
            listeners[kind] = listeners[kind].filter((other) => other !== listener);
        };
    }
}
