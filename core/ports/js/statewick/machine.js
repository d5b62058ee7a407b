import { census } from "./census.js";
import { Context, NO_LISTENERS } from "./context.js";
import { StatewickError, quote } from "./errors.js";
import { END_OF_TIME } from "./formats.js";
import { NONE } from "./lists.js";
import { enterInitialStates, jumpTo } from "./microstep.js";
import { isBuiltInEvent } from "./model.js";
import { arrangeParams, recycleParams } from "./params.js";
import { MODULUS, seeded } from "./random.js";
import { Recorder, USUAL_LIMIT } from "./recorder.js";
import { demandHostFunctions } from "./reloading.js";
import { SaveFitter, readSave } from "./restoring.js";
import { writeSave } from "./saving.js";
import { quoted } from "./scenario_words.js";
import { Scheduler, playQuietFrame } from "./scheduler.js";
import { select } from "./selection.js";
import { WITH_ARTICLE, areInRange, describeType, suits, wantedInstead } from "./values.js";
import { warningAboutParam, warningAboutSet } from "./warnings.js";

/** @typedef {import("./index.js").Machine} Api */
/** @typedef {import("./index.js").Values} Values */

const NOT_STARTED = "the machine has not started; call start first";
/** Keeps sixty sixtieths of a second from adding up to 999 ms. */
const ROUNDING_SLACK = 1e-6;

/**
 * One running instance of a chart. Wrong input is a fault, and changes nothing.
 * @implements {Api}
 */
export class Machine {
    /**
     * @param {import("./chart.js").Chart} chart
     * @param {any} host
     * @param {import("./index.js").Options} options
     */
    constructor(chart, host = {}, { self = chart.name, seed = 0, dice } = {}) {
        // It comes first, to lie next to this in memory.
        this._context = new Context(chart, host, self, this);
        this._scheduler = new Scheduler(this._context);
        this._firstSeed = 0;
        demandHostFunctions(chart.definition, host);
        this._context.dice = dice;
        this.seed(seed);
        this._firstSeed = Number.isInteger(seed) && seed >= 0 ? seed : 0;
        if (!census.add(this._context)) {
            chart.family.hasUncounted = true;
        }
    }

    get status() {
        return this._context.status;
    }

    get time() {
        return this._context.now;
    }

    /** @type {Api["seed"]} */
    seed(seed) {
        if (Number.isInteger(seed) && seed >= 0) {
            this._context.recorder?.seeded(seed % (MODULUS - 1));
            this._context.random = seeded(seed);
        } else {
            this._refuse(`${seed} cannot be a seed; use a whole number, 0 or more`);
        }
    }

    /** @type {Api["setTranslator"]} */
    setTranslator(translator) {
        this._context.translator = translator;
    }

    /** @type {Api["start"]} */
    start(setup) {
        if (this.status !== "not started") {
            return this._refuse("the machine has already started");
        }
        if (setup !== undefined && !this._setUp(setup)) {
            return false;
        }
        // A listener for warnings may have started it.
        if (this.status === "not started") {
            this._context.recorder?.inputBetweenCalls("start");
            this._place(enterInitialStates);
        }
        return true;
    }

    /** @type {(name: string, params?: Values, sender?: string | null) => import("./index.js").Reply} */
    send(name, params, sender = null) {
        const context = this._context;
        const scheduler = this._scheduler;
        const event = context.definition.eventCalled(name);
        if (context.status !== "running") {
            return context.status === "not started" && this._refuse(NOT_STARTED);
        }
        if (!event || event.isPrivate) {
            return this._refuseEvent(name, event !== undefined);
        }
        const values = params || event.params.length > 0 ? arrangeParams(event, params ?? {}) : NONE;
        if (typeof values === "string") {
            return this._refuse(values);
        }
        if (sender !== null && typeof sender !== "string") {
            return this._refuse("the sender of an event must be an agent");
        }
        context.recorder?.sent(event, values, sender);
        // Once it is handled, the list is another event's.
        const strays = event.hasRanges && !areInRange(event.params, values) ? values.slice() : undefined;
        const accepted = scheduler.post(event, values, sender);
        if (strays) {
            this._warnAboutParams(event, strays);
        }
        scheduler.conclude();
        return accepted;
    }

    /** @type {Api["step"]} */
    step() {
        // A game may step in every frame, with nothing to take.
        const scheduler = this._scheduler;
        const isIdle = !this._context.isInCall && this._context.queue.length === 0;
        this._context.recorder?.input(isIdle ? undefined : "step");
        if (this._context.isInCall) {
            scheduler.deferCall(scheduler.handleQueued.bind(scheduler));
            return undefined;
        }
        scheduler.beginCall();
        const accepted = scheduler.handleQueued();
        scheduler.finishCall();
        return accepted;
    }

    /** @type {Api["advance"]} */
    advance(milliseconds) {
        const context = this._context;
        if (Number.isInteger(milliseconds) && milliseconds > 0 && milliseconds < context.quietUntil - context.now &&
            context.isInCall === false) {
            if (context.recorder !== undefined) {
                context.recorder.quietFrame(milliseconds);
            }
            playQuietFrame(context, milliseconds);
        } else {
            this._advance(milliseconds);
        }
    }

    /** @type {Api["advanceSeconds"]} */
    advanceSeconds(seconds) {
        if (!Number.isFinite(seconds) || seconds < 0 || seconds * 1000 > END_OF_TIME) {
            this._refuse(`time cannot advance by ${seconds} s`);
            return;
        }
        const exact = this._context.carry + seconds * 1000;
        const whole = Math.max(0, Math.floor(exact + ROUNDING_SLACK));
        this._context.carry = exact - whole;
        this.advance(whole);
    }

    /** @type {(variable: string, value: import("./index.js").Value) => boolean} */
    set(variable, value) {
        if (!this._maySet(variable, value)) {
            return false;
        }
        const { definition, status } = this._context;
        const index = /** @type {number} */ (definition.variableIndex(variable));
        const field = definition.variables[index];
        this._context.recorder?.wrote(field, value);
        this._scheduler.set(index, value);
        this._scheduler.warn(warningAboutSet(definition, field, status !== "not started"));
        this._scheduler.conclude();
        return true;
    }

    reset() {
        if (this._context.isInCall) {
            return this._refuse("a machine cannot be reset from inside a callback; wait until the call returns");
        }
        this._context.recorder?.input("reset");
        this._scheduler.reset();
        this.seed(this._firstSeed);
        this._context.rethrow();
        return true;
    }

    /** @type {Api["jump"]} */
    jump(state) {
        const target = this._context.definition.stateCalled(state);
        if (target.isGone) {
            return this._refuse(`unknown state ${quote(state)}`);
        }
        if (this.status === "not started" || this._context.isInCall) {
            return this._refuse(this._context.isInCall ? "the machine cannot jump to that state now" : NOT_STARTED);
        }
        this._context.recorder?.input(`jump ${quoted(target.path)}`);
        this._place(() => {
            this._scheduler.beginMacrostep(this._context.definition.noEvent, NONE, null);
            jumpTo(this._context, target);
            return true;
        });
        return true;
    }

    /** @type {(variable: string) => import("./index.js").Value} */
    get(variable) {
        const index = this._context.definition.variableIndex(variable);
        return index === undefined ? this._valueOfGone(variable) : this._context.values[index];
    }

    /** @type {(name: string, params?: Values) => boolean} */
    can(name, params = {}) {
        const event = this._context.definition.eventCalled(name);
        const values = event && arrangeParams(event, params);
        if (this.status !== "running" || !event || event.isPrivate || !Array.isArray(values)) {
            return false;
        }
        const copy = Object.assign(this._context.toLookAt(), { event, params: values });
        const accepts = select(copy, event);
        recycleParams(values);
        copy.rethrow();
        return accepts;
    }

    /** @type {Api["isActive"]} */
    isActive(state) {
        return this._context.active.includes(this._context.definition.stateCalled(state));
    }

    activeLeaves() {
        return this._context.active.filter((state) => state.isLeaf).map((state) => state.path);
    }

    /** @type {Api["onLeave"]} */
    onLeave(state, callback) {
        return this._listen("leave", { callback, state: this._stateOrAny(state) });
    }

    /** @type {Api["onEnter"]} */
    onEnter(state, callback) {
        return this._listen("enter", { callback, state: this._stateOrAny(state) });
    }

    /** @type {Api["onChange"]} */
    onChange(source, target, callback) {
        return this._listen("change", { callback, state: this._stateOrAny(source), target: this._stateOrAny(target) });
    }

    /** @type {Api["subscribe"]} */
    subscribe(listener) {
        return this._listen("rest", { callback: () => listener(this) });
    }

    /** @type {Api["onFault"]} */
    onFault(callback) {
        return this._listen("fault", { callback });
    }

    /** @type {Api["onWarning"]} */
    onWarning(callback) {
        return this._listen("warning", { callback });
    }

    /** @type {Api["onLog"]} */
    onLog(callback) {
        return this._listen("log", { callback });
    }

    /** @type {Api["onMessage"]} */
    onMessage(callback) {
        return this._listen("message", { callback });
    }

    save() {
        if (this._context.isInCall) {
            throw new StatewickError("a machine cannot be saved in the middle of a step; wait until it is at rest");
        }
        return writeSave(this._context);
    }

    /** @type {Api["restore"]} */
    restore(text) {
        const context = this._context;
        if (this._context.isInCall) {
            throw new StatewickError(
                "a machine cannot be restored from inside a callback; wait until the call returns");
        }
        const save = readSave(text, context.definition);
        // Sound JSON has line ends only between its tokens.
        context.recorder?.input(`restore ${text.replace(/^\uFEFF|[\r\n]/g, "")}`);
        this._scheduler.reset();
        const fitter = new SaveFitter(context, save);
        this._place(() => fitter.complete());
        return fitter.losses;
    }

    /** @type {Api["record"]} */
    record(limit = USUAL_LIMIT) {
        const context = this._context;
        if (limit > 0) {
            context.recorder ??= new Recorder(context, limit);
            context.recorder.setLimit(limit);
            context.recorder.isKept = true;
        } else {
            context.recorder = undefined;
        }
    }

    recording() {
        return this._context.recorder?.text() ?? "";
    }

    /**
     * On its own, so that `advance` is short enough to be inlined.
     * @param {number} milliseconds
     */
    _advance(milliseconds) {
        if (this.status === "not started") {
            this._refuse(NOT_STARTED);
        } else if (!Number.isInteger(milliseconds) || milliseconds < 0 || milliseconds > END_OF_TIME - this.time) {
            this._refuse(`time cannot advance by ${milliseconds} ms`);
        } else {
            this._context.recorder?.input(milliseconds);
            this._scheduler.advance(milliseconds);
        }
    }

    /** @param {Partial<Values>} setup */
    _setUp(setup) {
        const writes = /** @type {[string, import("./index.js").Value][]} */ (Object.entries(setup));
        const isSound = writes.every(([variable, value]) => this._maySet(variable, value));
        if (isSound) {
            writes.forEach(([variable, value]) => this.set(variable, value));
        }
        return isSound;
    }

    /** @param {(context: Context) => boolean} enterStates Says if eventless ones are due. */
    _place(enterStates) {
        this._scheduler.beginCall();
        this._scheduler.hasNews = true;
        this._scheduler.isSettling = enterStates(this._context);
        this._scheduler.finishCall();
    }

    /** @type {(event: import("./model.js").Event, values: readonly import("./index.js").Value[]) => void} */
    _warnAboutParams({ name, params }, values) {
        for (let position = 0; position < params.length; ++position) {
            const param = params[position];
            this._scheduler.warn(warningAboutParam(this._context.definition, name, param, values[position]));
        }
    }

    /** @param {string} message */
    _refuse(message) {
        this._scheduler.tellGame(() => this._context.report(message, false));
        this._scheduler.conclude();
        return false;
    }

    /** @type {(name: string, isPrivate: boolean) => boolean} */
    _refuseEvent(name, isPrivate) {
        if (isPrivate) {
            return this._refuse(`the event ${quote(name)} is private; only the chart may send it`);
        }
        return this._refuse(isBuiltInEvent(String(name))
            ? `the event ${quote(name)} is built in; only the machine makes it`
            : `unknown event ${quote(name)}; declare it in the chart`);
    }

    /** @type {(variable: string, value: unknown) => boolean} */
    _maySet(variable, value) {
        const { definition } = this._context;
        const field = definition.variables[definition.variableIndex(variable) ?? -1];
        if (!field) {
            return this._refuse(`unknown variable ${quote(variable)}`);
        }
        if (!suits(value, field.type)) {
            const finding = `is ${WITH_ARTICLE[field.type]}, not ${describeType(value)}`;
            return this._refuse(`the variable ${quote(variable)} ${finding}`);
        }
        const wanted = wantedInstead(field, value);
        return !wanted ||
            this._refuse(`the variable ${quote(variable)} was given ${quote(String(value))}; give it ${wanted}`);
    }

    /** @param {string} variable */
    _valueOfGone(variable) {
        const { definition, chart } = this._context;
        const value = definition.past.declaredValue(variable, chart.variantName);
        if (value === undefined) {
            throw new StatewickError(`unknown variable ${quote(variable)}`);
        }
        return value;
    }

    /** @param {string} reference */
    _stateOrAny(reference) {
        return reference === "*" ? undefined : this._context.definition.stateCalled(reference);
    }

    /** @type {(kind: string, listener: import("./context.js").Listener) => () => void} */
    _listen(kind, listener) {
        const context = this._context;
        if (context.listeners === NO_LISTENERS) {
            context.listeners = { ...NO_LISTENERS };
        }
        const listeners = context.listeners;
        listeners[kind] = [...listeners[kind], listener];
        context.quietUntil = 0;
        return () => {
            listeners[kind] = listeners[kind].filter((other) => other !== listener);
        };
    }
}
