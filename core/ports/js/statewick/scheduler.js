import { Context, NONE, removeIf, takeFirst } from "./context.js";
import { Frame } from "./frame.js";
import { takeChosen } from "./microstep.js";
import { isEnabled, select, selectOnly } from "./selection.js";
import { cancelAllTasks } from "./tasks.js";
import { endCooldowns, nextAlarm, startTimer } from "./timekeeper.js";
import { INT_MAX, clamped } from "./values.js";

/** @typedef {import("./context.js").Envelope} Envelope */
/** @typedef {import("./model.js").Event} Event */
/** @typedef {import("./values.js").Value} Value */

const RUNAWAY = 10000;
/** From this count on, what happens is noted, so that a runaway can name its loop. */
const NEAR_RUNAWAY = RUNAWAY - 100;
const NAMES_SHOWN = 8;

/**
 * Decides what a machine does next: eventless transitions, raised events, the queue, timers, an alarm, a tick,
 * or the clock.
 */
export class Scheduler {
    /**
     * @param {import("./chart.js").Chart} chart
     * @param {any} host
     * @param {string} self
     * @param {import("./machine.js").Machine} machine
     */
    constructor(chart, host, self, machine) {
        this.isInCall = false;
        this.isSettling = false;
        /** Whether subscribers have yet to hear. */
        this.hasNews = false;
        /** @type {{index: number, value: Value}[] | undefined} */
        this.deferredWrites = undefined;
        /** @type {(() => unknown)[]} */
        this.deferredCalls = [];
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
        this._context = new Context(chart, host, self, this, machine);
    }

    get context() {
        return this._context;
    }

    beginCall() {
        this.isInCall = true;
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
        if (this.isInCall) {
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
        if (this.isInCall || this._context.definition.isStepped) {
            this._context.queue.push(this._context.envelopeOf(event, params, sender, 0));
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
        if (this.isInCall || this._context.status !== "running") {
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
        this.isInCall = true;
        cancelAllTasks(this._context);
        this.isInCall = false;
        this.deferredWrites = undefined;
        this.deferredCalls.length = 0;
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
        if (this.isInCall) {
            this._deferAdvance(milliseconds);
            return;
        }
        const context = this._context;
        const { timers, definition, ongoing } = context;
        const until = context.now + milliseconds;
        this.beginCall();
        // In most frames nothing comes due, so the clock needs no stops.
        if (milliseconds > 0 && definition.tickEvery === 0 && (timers.length === 0 || timers[0].due > until) &&
            !(ongoing && nextAlarm(context, ongoing) <= until)) {
            context.now = until;
            this._advanceLength = Math.min(milliseconds, INT_MAX);
            this._tick();
        } else {
            this._beginAdvance(milliseconds);
        }
        this.finishCall();
    }

    /**
     * On its own, so that `advance` makes no closure.
     * @param {number} milliseconds
     */
    _deferAdvance(milliseconds) {
        this.deferredCalls.push(() => this._beginAdvance(milliseconds));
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
    write(index, value) {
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
        context.event = event;
        context.params = params;
        context.sender = sender;
    }

    _comeToRest() {
        while (this._proceed()) {
            // Each round does one thing.
        }
        this.isInCall = false;
    }

    /** Does the one most urgent thing, and returns whether there was any. */
    _proceed() {
        const { definition, queue, timers, now, ongoing } = this._context;
        if (this.isSettling) {
            this._settle();
        } else if (this.deferredWrites) {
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
        } else if (this.deferredCalls.length > 0) {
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
            this._context.queue.push(envelope);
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
            context.queue.push(envelope);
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
        let next = Math.min(this._advanceUntil, context.timers[0]?.due ?? Infinity);
        if (period > 0 && context.status === "running") {
            next = Math.min(next, context.now - (context.now % period) + period);
        }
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
        const leaf = context.active[context.active.length - 1];
        const frame = leaf.frame ??= new Frame(context.definition, leaf);
        if (frame.isUsable) {
            this._playFrame(frame);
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

    /** @param {Frame} frame */
    _playFrame({ ticks, transitions }) {
        const context = this._context;
        for (let position = 0; position < ticks.length; ++position) {
            this.hasNews = true;
            context.run(ticks[position]);
        }
        for (let position = 0; position < transitions.length; ++position) {
            const transition = transitions[position];
            if (isEnabled(context, transition)) {
                // After a veto on the tick, the eventless transitions still have their turn.
                if ((selectOnly(context, transition) && this._takeChosen()) || transition.triggers.length > 0) {
                    return;
                }
                break;
            }
        }
        this._takeRaised();
    }

    _makeDeferredWrites() {
        for (const { index, value } of this.deferredWrites ?? []) {
            this.write(index, value);
        }
        this.deferredWrites = undefined;
    }

    _makeDeferredCall() {
        const call = this.deferredCalls.shift();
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
        this.deferredCalls.length = 0;
        context.raised.length = 0;
        context.queue.length = 0;
        removeIf(context.timers, ({ due }) => due <= context.now);
    }
}
