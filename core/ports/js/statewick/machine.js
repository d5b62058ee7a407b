import { census } from "./census.js";
import { NONE } from "./context.js";
import { StatewickError, quote } from "./errors.js";
import { END_OF_TIME } from "./formats.js";
import { enterInitialStates, jumpTo } from "./microstep.js";
import { isBuiltInEvent } from "./model.js";
import { MODULUS, seeded } from "./random.js";
import { Recorder, USUAL_LIMIT } from "./recorder.js";
import { demandHostFunctions } from "./reloading.js";
import { SaveFitter, readSave } from "./restoring.js";
import { writeSave } from "./saving.js";
import { quoted, sendLine, writtenName, writtenValue } from "./scenario_words.js";
import { Scheduler } from "./scheduler.js";
import { select } from "./selection.js";
import { WITH_ARTICLE, arrangeParams, describeType, suits, wantedInstead } from "./values.js";
import { warningAboutParam, warningAboutSet } from "./warnings.js";

/** @typedef {import("./index.js").Machine} Api */

const NOT_STARTED = "the machine has not started; call start first";
/** Keeps sixty sixtieths of a second from adding up to 999 ms. */
const ROUNDING_SLACK = 1e-6;

/**
 * One running instance of a chart. Wrong input is a fault, and changes nothing.
 * @implements {Api}
 */
export class Machine {
    #context;
    #scheduler;
    #firstSeed = 0;

    /**
     * @param {import("./chart.js").Chart} chart
     * @param {any} host
     * @param {import("./index.js").Options} options
     */
    constructor(chart, host = {}, { self = chart.name, seed = 0, dice } = {}) {
        demandHostFunctions(chart.definition, host);
        this.#scheduler = new Scheduler(chart, host, self, this);
        this.#context = this.#scheduler.context;
        this.#context.dice = dice;
        this.seed(seed);
        this.#firstSeed = Number.isInteger(seed) && seed >= 0 ? seed : 0;
        if (!census.add(this.#context)) {
            chart.family.hasUncounted = true;
        }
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
            this.#context.recorder?.inputBetweenCalls(`seed ${seed % (MODULUS - 1)}`);
            this.#context.random = seeded(seed);
        } else {
            this.#refuse(`${seed} cannot be a seed; use a whole number, 0 or more`);
        }
    }

    /** @type {Api["setTranslator"]} */
    setTranslator(translator) {
        this.#context.translator = translator;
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
        // A listener for warnings may have started it.
        if (this.status === "not started") {
            this.#context.recorder?.inputBetweenCalls("start");
            this.#place(() => {
                this.#context.status = "running";
                enterInitialStates(this.#context);
                return true;
            });
        }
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
        context.recorder?.inputWith(sendLine(event, values, sender), [...values, sender]);
        const accepted = scheduler.post(event, values, sender);
        if (event.hasRanges) {
            this.#warnAboutParams(event, values);
        }
        scheduler.conclude();
        return accepted;
    }

    /** @type {Api["step"]} */
    step() {
        // A game may step in every frame, with nothing to take.
        const isIdle = !this.#scheduler.isInCall && this.#context.queue.length === 0;
        this.#context.recorder?.input(isIdle ? undefined : "step");
        return this.#callOrDefer(() => this.#scheduler.handleQueued());
    }

    /** @type {Api["advance"]} */
    advance(milliseconds) {
        if (this.status === "not started") {
            this.#refuse(NOT_STARTED);
        } else if (!Number.isInteger(milliseconds) || milliseconds < 0 || milliseconds > END_OF_TIME - this.time) {
            this.#refuse(`time cannot advance by ${milliseconds} ms`);
        } else {
            this.#context.recorder?.input(milliseconds);
            this.#callOrDefer(() => this.#scheduler.beginAdvance(milliseconds));
        }
    }

    /** @type {Api["advanceSeconds"]} */
    advanceSeconds(seconds) {
        if (!Number.isFinite(seconds) || seconds < 0 || seconds * 1000 > END_OF_TIME) {
            this.#refuse(`time cannot advance by ${seconds} s`);
            return;
        }
        const exact = this.#context.carry + seconds * 1000;
        const whole = Math.max(0, Math.floor(exact + ROUNDING_SLACK));
        this.#context.carry = exact - whole;
        this.advance(whole);
    }

    /** @type {Api["set"]} */
    set(variable, value) {
        if (!this.#maySet(variable, value)) {
            return false;
        }
        const { definition, status } = this.#context;
        const index = /** @type {number} */ (definition.variableIndex(variable));
        const field = definition.variables[index];
        this.#context.recorder?.inputWith(`${status === "not started" ? "setup" : "set"} ${writtenName(field.name)} = ${
            writtenValue(value, field.type)}`, [value]);
        if (this.#scheduler.isInCall) {
            (this.#scheduler.deferredWrites ??= []).push({ index, value });
        } else {
            this.#scheduler.write(index, value);
        }
        this.#scheduler.warn(warningAboutSet(definition, field, status !== "not started"));
        this.#scheduler.conclude();
        return true;
    }

    reset() {
        if (this.#scheduler.isInCall) {
            return this.#refuse("a machine cannot be reset from inside a callback; wait until the call returns");
        }
        this.#context.recorder?.input("reset");
        this.#scheduler.reset();
        this.seed(this.#firstSeed);
        this.#context.rethrow();
        return true;
    }

    /** @type {Api["jump"]} */
    jump(state) {
        const target = this.#context.definition.stateCalled(state);
        if (target.isGone) {
            return this.#refuse(`unknown state ${quote(state)}`);
        }
        if (this.status === "not started" || this.#scheduler.isInCall) {
            return this.#refuse(this.#scheduler.isInCall ? "the machine cannot jump to that state now" : NOT_STARTED);
        }
        this.#context.recorder?.input(`jump ${quoted(target.path)}`);
        this.#place(() => {
            this.#scheduler.beginMacrostep(this.#context.definition.noEvent, NONE, null);
            jumpTo(this.#context, target);
            return true;
        });
        return true;
    }

    /** @type {Api["get"]} */
    get(variable) {
        const index = this.#context.definition.variableIndex(variable);
        return index === undefined ? this.#valueOfGone(variable) : this.#context.values[index];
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
        return this.#context.active.includes(this.#context.definition.stateCalled(state));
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

    /** @type {Api["onWarning"]} */
    onWarning(callback) {
        return this.#listen("warning", { callback });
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
        const save = readSave(text, context.definition);
        // Sound JSON has line ends only between its tokens.
        context.recorder?.input(`restore ${text.replace(/^\uFEFF|[\r\n]/g, "")}`);
        this.#scheduler.reset();
        const fitter = new SaveFitter(context, save);
        this.#place(() => fitter.complete());
        return fitter.losses;
    }

    /** @type {Api["record"]} */
    record(limit = USUAL_LIMIT) {
        const context = this.#context;
        if (limit > 0) {
            context.recorder ??= new Recorder(context, limit);
            context.recorder.setLimit(limit);
            context.recorder.isKept = true;
        } else {
            context.recorder = undefined;
        }
    }

    recording() {
        return this.#context.recorder?.text() ?? "";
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

    /** @type {(event: import("./model.js").Event, values: readonly import("./index.js").Value[]) => void} */
    #warnAboutParams({ name, params }, values) {
        params.forEach((param, position) =>
            this.#scheduler.warn(warningAboutParam(this.#context.definition, name, param, values[position])));
    }

    /** @param {string} message */
    #refuse(message) {
        this.#scheduler.tellGame(() => this.#context.report(message, false));
        this.#scheduler.conclude();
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
        const { definition } = this.#context;
        const field = definition.variables[definition.variableIndex(variable) ?? -1];
        if (!field) {
            return this.#refuse(`unknown variable ${quote(variable)}`);
        }
        if (!suits(value, field.type)) {
            const finding = `is ${WITH_ARTICLE[field.type]}, not ${describeType(value)}`;
            return this.#refuse(`the variable ${quote(variable)} ${finding}`);
        }
        const wanted = wantedInstead(field, value);
        return !wanted ||
            this.#refuse(`the variable ${quote(variable)} was given ${quote(String(value))}; give it ${wanted}`);
    }

    /** @param {string} variable */
    #valueOfGone(variable) {
        const { definition, chart } = this.#context;
        const value = definition.past.declaredValue(variable, chart.variantName);
        if (value === undefined) {
            throw new StatewickError(`unknown variable ${quote(variable)}`);
        }
        return value;
    }

    /** @param {string} reference */
    #stateOrAny(reference) {
        return reference === "*" ? undefined : this.#context.definition.stateCalled(reference);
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
