import { END_OF_TIME } from "./formats.js";
import { frameOf } from "./frame.js";
import { NONE, removeIf, takeFirst, truncate, withPushed } from "./lists.js";
import { takeChosen } from "./microstep.js";
import { recycleParams } from "./params.js";
import { select, selectOnly } from "./selection.js";
import { END, play } from "./stages.js";
import { cancelAllTasks } from "./tasks.js";
import { endCooldowns, nextAlarm, startTimer } from "./timekeeper.js";
import { INT_MAX, clamped } from "./values.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./context.js").Envelope} Envelope */
/** @typedef {import("./model.js").Event} Event */
/** @typedef {import("./model.js").Transition} Transition */
/** @typedef {import("./values.js").Value} Value */

const RUNAWAY = 10000;
/** From this count on, what happens is noted, so that a runaway can name its loop. */
const NEAR_RUNAWAY = RUNAWAY - 100;
const NAMES_SHOWN = 8;
/** Keeps `quietUntil` a small integer, which an engine stores in place. */
const LONGEST_QUIET = 60000;

/**
 * Advances by less than is left until `quietUntil`.
 * @type {(context: Context, milliseconds: number) => void}
 */
export function playQuietFrame(context, milliseconds) {
    const stages = context.quietStages;
    context.now += milliseconds;
    if (stages !== undefined) {
        context.tickLength = milliseconds;
        context.isInCall = true;
        const enabled = play(context, stages);
        if (enabled === undefined && context.quietUntil !== 0) {
            context.isInCall = false;
        } else {
            context.scheduler.endQuiet(enabled);
        }
    }
}

/**
 * Decides what a machine does next: eventless transitions, raised events, the queue, timers, an alarm, a tick,
 * or the clock.
 */
export class Scheduler {
    /** @param {Context} context */
    constructor(context) {
        context.scheduler = this;
        this._context = context;
        this.isSettling = false;
        /** Whether subscribers have yet to hear. */
        this.hasNews = false;
        /** @type {{index: number, value: Value}[] | undefined} */
        this._deferredWrites = undefined;
        /** @type {(() => unknown)[]} */
        this._deferredCalls = NONE;
        this._isAdvancing = false;
        this._isTickDue = false;
        this._isNotifying = false;
        this._advanceUntil = 0;
        this._advanceLength = 0;
        this._microsteps = 0;
        this._eventsAtThisInstant = 0;
        this._deferredCallsMade = 0;
        /** @type {readonly string[]} */
        this._loop = NONE;
    }

    beginCall() {
        this._context.isInCall = true;
        this._context.quietUntil = 0;
        this._microsteps = 0;
        this._eventsAtThisInstant = 0;
        this._deferredCallsMade = 0;
    }

    finishCall() {
        this._comeToRest();
        this.conclude();
    }

    /** Ends a call of the game's, unless that was made inside another: tells subscribers, and throws what waits. */
    conclude() {
        if (this._context.isInCall) {
            return;
        }
        if (this.hasNews && !this._isNotifying) {
            if (this._context.listeners.rest.length > 0) {
                this._notify();
            }
            this.hasNews = false;
        }
        this._context.rethrow();
    }

    /**
     * Queues an external event, or handles it and returns whether it was accepted. Conclude afterwards.
     * @type {(event: Event, params: readonly Value[], sender: string | null) => boolean | undefined}
     */
    post(event, params, sender) {
        if (this._context.isInCall || this._context.definition.isStepped) {
            this._context.enqueue(this._context.envelopeOf(event, params, sender, 0));
            return undefined;
        }
        this.beginCall();
        const accepted = this.deliver(event, params, sender);
        this._comeToRest();
        return accepted;
    }

    /**
     * What the game does in answer is queued, as from any other callback. Conclude afterwards.
     * @param {() => void} tell
     */
    tellGame(tell) {
        this._context.recorder?.input();
        if (this._context.isInCall || this._context.status !== "running") {
            tell();
        } else {
            this.beginCall();
            tell();
            this._comeToRest();
        }
    }

    /** @param {string | undefined} message */
    warn(message) {
        if (message) {
            this.tellGame(() => this._context.warn(message));
        }
    }

    /** Cancels the tasks and forgets the run, with whatever the game asks for on hearing of that. */
    reset() {
        this._context.isInCall = true;
        cancelAllTasks(this._context);
        this._context.isInCall = false;
        this._deferredWrites = undefined;
        truncate(this._deferredCalls, 0);
        this._context.reset();
    }

    /**
     * Handles an external event, and returns whether it was accepted.
     * @type {(event: Event, params: readonly Value[], sender: string | null) => boolean}
     */
    deliver(event, params, sender) {
        return this.beginMacrostep(event, params, sender) && this._offer(event);
    }

    handleQueued() {
        return this._context.queue.length > 0 && this._open(takeFirst(this._context.queue));
    }

    /** @param {number} milliseconds */
    advance(milliseconds) {
        if (this._context.isInCall) {
            this._deferAdvance(milliseconds);
            return;
        }
        const context = this._context;
        const { now, ongoing } = context;
        let until = this._nextStop(Math.min(now + LONGEST_QUIET, END_OF_TIME));
        if (ongoing && context.status === "running") {
            until = Math.min(until, nextAlarm(context, ongoing));
        }
        const isNothingDue = milliseconds > 0 && now + milliseconds < until;
        if (isNothingDue && this._fallQuiet(until)) {
            playQuietFrame(context, milliseconds);
            return;
        }
        this.beginCall();
        if (isNothingDue && context.definition.tickEvery === 0) {
            context.now += milliseconds;
            this._advanceLength = milliseconds;
            this._tick();
        } else {
            this._beginAdvance(milliseconds);
        }
        this.finishCall();
    }

    /**
     * Goes on the long way from a quiet frame that has enabled a transition, or in which something else has happened.
     * @param {Transition | undefined} enabled
     */
    endQuiet(enabled) {
        this._context.recorder?.endQuiet();
        this.beginCall();
        this._eventsAtThisInstant = 1;
        this.isSettling = true;
        this.hasNews ||= Boolean(frameOf(this._context)?.hasTicks);
        this._endFrame(enabled);
        this.finishCall();
    }

    /**
     * Returns whether the frames are quiet until then.
     * @param {number} until
     */
    _fallQuiet(until) {
        const context = this._context;
        const { definition } = context;
        if (context.thrown || this.hasNews) {
            return false;
        }
        context.quietStages = undefined;
        if (context.status === "running" && definition.tickEvery === 0) {
            const frame = frameOf(context);
            if (!frame || (frame.hasTicks && context.listeners.rest.length > 0) || play(context, frame.steady)) {
                return false;
            }
            context.quietStages = frame.quiet === END ? undefined : frame.quiet;
            this._makeCurrent(definition.tickEvent, NONE, null);
        }
        context.quietUntil = until;
        return true;
    }

    /**
     * The next instant at which a timer or a paced tick is due.
     * @param {number} latest
     */
    _nextStop(latest) {
        const { now, timers, status, definition: { tickEvery } } = this._context;
        const next = timers.length > 0 ? Math.min(latest, timers[0].due) : latest;
        return tickEvery > 0 && status === "running" ? Math.min(next, now - (now % tickEvery) + tickEvery) : next;
    }

    /**
     * On its own, so that `advance` makes no closure.
     * @param {number} milliseconds
     */
    _deferAdvance(milliseconds) {
        this.deferCall(() => this._beginAdvance(milliseconds));
    }

    /** @param {number} milliseconds */
    _beginAdvance(milliseconds) {
        this._isAdvancing = true;
        this._advanceUntil = this._context.now + milliseconds;
        this._advanceLength = Math.min(milliseconds, INT_MAX);
    }

    /**
     * Returns false if the event was one too many.
     * @type {(event: Event, params: readonly Value[], sender: string | null) => boolean}
     */
    beginMacrostep(event, params, sender) {
        this._makeCurrent(event, params, sender);
        if (++this._eventsAtThisInstant > NEAR_RUNAWAY) {
            const name = event.transition?.label() ?? event.name;
            if (this._stopsLoop(this._eventsAtThisInstant, "events at one instant", name)) {
                return false;
            }
        }
        this._microsteps = 0;
        this.isSettling = true;
        return true;
    }

    /** @type {(index: number, value: Value) => void} */
    set(index, value) {
        this._context.quietUntil = 0;
        if (this._context.isInCall) {
            (this._deferredWrites ??= []).push({ index, value });
        } else {
            this._write(index, value);
        }
    }

    /** @param {() => unknown} call It is made once all else is done. */
    deferCall(call) {
        this._context.quietUntil = 0;
        this._deferredCalls = withPushed(this._deferredCalls, call);
    }

    /** @type {(index: number, value: Value) => void} */
    _write(index, value) {
        this._context.values[index] = clamped(this._context.definition.variables[index], value);
    }

    /** @param {Envelope} envelope */
    _open(envelope) {
        const { event, params, sender } = envelope;
        this._context.recycle(envelope);
        return this.deliver(event, params, sender);
    }

    /** @type {(event: Event, params: readonly Value[], sender: string | null) => void} */
    _makeCurrent(event, params, sender) {
        const context = this._context;
        this._dropParams();
        context.event = event;
        context.params = params;
        context.sender = sender;
        context.tickLength = 0;
    }

    _dropParams() {
        const context = this._context;
        if (context.params !== NONE) {
            recycleParams(context.params);
            context.params = NONE;
        }
    }

    _comeToRest() {
        while (this._proceed()) {
            // Each round does one thing.
        }
        this._dropParams();
        this._context.isInCall = false;
    }

    /** Does the one most urgent thing, and returns whether there was any. */
    _proceed() {
        const { definition, queue, timers, now, ongoing } = this._context;
        if (this.isSettling) {
            this._settle();
        } else if (this._deferredWrites) {
            this._makeDeferredWrites();
        } else if (queue.length > 0 && !definition.isStepped) {
            this.handleQueued();
        } else if (timers.length > 0 && timers[0].due <= now) {
            this._release(takeFirst(timers));
        } else if (ongoing?.isAlarmDue) {
            ongoing.isAlarmDue = false;
            this._soundAlarm();
        } else if (this._isTickDue) {
            this._tick();
        } else if (this._isAdvancing) {
            this._moveClock();
        } else if (this._deferredCalls.length > 0) {
            this._makeDeferredCall();
        } else {
            return false;
        }
        return true;
    }

    _settle() {
        const { definition, status } = this._context;
        if (!(definition.hasEventless && status === "running" && this._offer(definition.noEvent))) {
            this._takeRaised();
        }
    }

    _takeRaised() {
        const context = this._context;
        if (context.raised.length === 0) {
            this.isSettling = false;
            return;
        }
        const envelope = takeFirst(context.raised);
        this._makeCurrent(envelope.event, envelope.params, envelope.sender);
        context.recycle(envelope);
        this._offer(context.event);
    }

    /**
     * Takes a microstep if the event enables any transition.
     * @param {Event} event
     */
    _offer(event) {
        const context = this._context;
        if (event.kind === "named") {
            context.recorder?.passed("events", event.name);
        }
        return select(context, event) && this._takeChosen();
    }

    _takeChosen() {
        const context = this._context;
        if (++this._microsteps > NEAR_RUNAWAY) {
            const name = context.chosen[0].transition.source.path || "*";
            if (this._stopsLoop(this._microsteps, "microsteps for one event", name)) {
                return false;
            }
        }
        this.hasNews = true;
        takeChosen(context);
        return true;
    }

    /** @param {Envelope} envelope */
    _release(envelope) {
        if (envelope.event.transition?.repeats) {
            this._releaseRepeating(envelope, envelope.event.transition);
        } else if (envelope.recipient !== undefined) {
            this._context.mail(envelope);
        } else if (this._context.definition.isStepped) {
            this._context.enqueue(envelope);
        } else {
            this._open(envelope);
        }
    }

    /**
     * It starts again before its transition is tried, so that leaving the source stops it.
     * @type {(envelope: Envelope, transition: import("./model.js").Transition) => void}
     */
    _releaseRepeating(envelope, transition) {
        const context = this._context;
        const { event, params, sender } = envelope;
        if (context.definition.isStepped) {
            this._makeCurrent(event, params, sender);
            context.enqueue(envelope);
            startTimer(context, transition);
        } else if (this.beginMacrostep(event, params, sender)) {
            context.recycle(envelope);
            startTimer(context, transition);
            this._offer(event);
        }
    }

    /** Has the eventless transitions tried. */
    _soundAlarm() {
        if (this._context.status === "running") {
            this.beginMacrostep(this._context.definition.noEvent, NONE, null);
        }
    }

    /** Moves to the next instant at which something happens. */
    _moveClock() {
        const context = this._context;
        const period = context.definition.tickEvery;
        let next = this._nextStop(this._advanceUntil);
        if (context.ongoing && context.status === "running") {
            next = this._stopAtAlarm(context.ongoing, next);
        }
        const moves = next > context.now;
        if (moves) {
            this._eventsAtThisInstant = 0;
        }
        context.now = next;
        this._isAdvancing = next < this._advanceUntil;
        this._isTickDue = period > 0 ? moves && next % period === 0 : !this._isAdvancing && next > 0;
    }

    /**
     * Returns the instant to move to.
     * @type {(ongoing: import("./ongoing.js").Ongoing, latest: number) => number}
     */
    _stopAtAlarm(ongoing, latest) {
        const alarm = nextAlarm(this._context, ongoing);
        if (alarm > latest) {
            return latest;
        }
        ongoing.isAlarmDue = true;
        endCooldowns(ongoing, (until) => until <= alarm);
        return alarm;
    }

    _tick() {
        const context = this._context;
        const { tickEvent, tickEvery } = context.definition;
        this._isTickDue = false;
        if (context.status !== "running" || !this.beginMacrostep(tickEvent, NONE, null)) {
            return;
        }
        context.tickLength = tickEvery || this._advanceLength;
        const frame = frameOf(context);
        if (frame) {
            this.hasNews ||= frame.hasTicks;
            this._endFrame(play(context, frame.whole));
            return;
        }
        for (const { tick } of context.active) {
            if (tick) {
                this.hasNews = true;
                context.run(tick);
            }
        }
        this._offer(tickEvent);
    }

    /** @param {Transition | undefined} enabled */
    _endFrame(enabled) {
        const isTaken = enabled !== undefined && selectOnly(this._context, enabled) && this._takeChosen();
        // After a veto on the tick, the eventless transitions still have their turn.
        if (!isTaken && !enabled?.triggers.length) {
            this._takeRaised();
        }
    }

    _makeDeferredWrites() {
        for (const { index, value } of this._deferredWrites ?? []) {
            this._write(index, value);
        }
        this._deferredWrites = undefined;
    }

    _makeDeferredCall() {
        const call = this._deferredCalls.shift();
        if (++this._deferredCallsMade > RUNAWAY) {
            this._stopRunaway("the game's callbacks made more than 10,000 calls on the machine within one call");
        } else {
            call?.();
        }
    }

    /** What a subscriber does to the machine is news for another round. */
    _notify() {
        const context = this._context;
        this._isNotifying = true;
        for (let round = 0; this.hasNews && round < RUNAWAY; ++round) {
            this.hasNews = false;
            for (const listener of context.listeners.rest) {
                // An exception that waits must not come out of a call that the subscriber makes.
                const earlier = context.thrown;
                context.thrown = undefined;
                context.callBack(listener);
                context.thrown = earlier ?? context.thrown;
            }
        }
        if (this.hasNews) {
            context.report("runaway: subscribers changed the machine more than 10,000 times within one call", false);
        }
        this._isNotifying = false;
    }

    /** @type {(count: number, what: string, name: string) => boolean} */
    _stopsLoop(count, what, name) {
        if (count === NEAR_RUNAWAY + 1) {
            this._loop = NONE;
        }
        if (this._loop.length < NAMES_SHOWN && !this._loop.includes(name)) {
            this._loop = [...this._loop, name];
        }
        if (count > RUNAWAY) {
            this._stopRunaway(`more than 10,000 ${what}, in the loop ${this._loop.join(" → ")}`);
        }
        return count > RUNAWAY;
    }

    /** @param {string} finding */
    _stopRunaway(finding) {
        const context = this._context;
        // The game hears first, so that whatever it sends in answer is dropped too.
        context.fault(`runaway: ${finding}`);
        this.isSettling = false;
        this._eventsAtThisInstant = 0;
        this._deferredCalls.length = 0;
        context.raised.length = 0;
        context.queue.length = 0;
        removeIf(context.timers, ({ due }) => due <= context.now);
    }
}
