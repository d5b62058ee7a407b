import { Context, NONE, removeIf } from "./context.js";
import { takeChosen } from "./microstep.js";
import { select } from "./selection.js";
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
    isInCall = false;
    isSettling = false;
    /** Whether subscribers have yet to hear. */
    hasNews = false;
    /** @type {{index: number, value: Value}[] | undefined} */
    deferredWrites;
    /** @type {(() => unknown)[]} */
    deferredCalls = [];
    #context;
    #isAdvancing = false;
    #isTickDue = false;
    #isNotifying = false;
    #advanceUntil = 0;
    #advanceLength = 0;
    #microsteps = 0;
    #eventsAtThisInstant = 0;
    #deferredCallsMade = 0;
    /** @type {readonly string[]} */
    #loop = NONE;

    /**
     * @param {import("./chart.js").Chart} chart
     * @param {any} host
     * @param {string} self
     * @param {import("./machine.js").Machine} machine
     */
    constructor(chart, host, self, machine) {
        this.#context = new Context(chart, host, self, this, machine);
    }

    get context() {
        return this.#context;
    }

    beginCall() {
        this.isInCall = true;
        this.#microsteps = 0;
        this.#eventsAtThisInstant = 0;
        this.#deferredCallsMade = 0;
    }

    finishCall() {
        this.#comeToRest();
        this.conclude();
    }

    /** Ends a call of the game's, unless that was made inside another: tells subscribers, and throws what waits. */
    conclude() {
        if (this.isInCall) {
            return;
        }
        if (this.hasNews && !this.#isNotifying) {
            if (this.#context.listeners.rest.length > 0) {
                this.#notify();
            }
            this.hasNews = false;
        }
        this.#context.rethrow();
    }

    /**
     * Queues an external event, or handles it and returns whether it was accepted. Conclude afterwards.
     * @type {(event: Event, params: readonly Value[], sender: string | null) => boolean | undefined}
     */
    post(event, params, sender) {
        if (this.isInCall || this.#context.definition.isStepped) {
            this.#context.queue.push({ event, params, sender, due: 0 });
            return undefined;
        }
        this.beginCall();
        const accepted = this.deliver(event, params, sender);
        this.#comeToRest();
        return accepted;
    }

    /**
     * What the game does in answer is queued, as from any other callback. Conclude afterwards.
     * @param {() => void} tell
     */
    tellGame(tell) {
        this.#context.recorder?.input();
        if (this.isInCall || this.#context.status !== "running") {
            tell();
        } else {
            this.beginCall();
            tell();
            this.#comeToRest();
        }
    }

    /** @param {string | undefined} message */
    warn(message) {
        if (message) {
            this.tellGame(() => this.#context.warn(message));
        }
    }

    /** Cancels the tasks and forgets the run, with whatever the game asks for on hearing of that. */
    reset() {
        this.isInCall = true;
        cancelAllTasks(this.#context);
        this.isInCall = false;
        this.deferredWrites = undefined;
        this.deferredCalls.length = 0;
        this.#context.reset();
    }

    /**
     * Handles an external event, and returns whether it was accepted.
     * @type {(event: Event, params: readonly Value[], sender: string | null) => boolean}
     */
    deliver(event, params, sender) {
        return this.beginMacrostep(event, params, sender) && this.#offer(event);
    }

    handleQueued() {
        const envelope = this.#context.queue.shift();
        return envelope !== undefined && this.deliver(envelope.event, envelope.params, envelope.sender);
    }

    /** @param {number} milliseconds */
    beginAdvance(milliseconds) {
        this.#isAdvancing = true;
        this.#advanceUntil = this.#context.now + milliseconds;
        this.#advanceLength = Math.min(milliseconds, INT_MAX);
    }

    /**
     * Returns false if the event was one too many.
     * @type {(event: Event, params: readonly Value[], sender: string | null) => boolean}
     */
    beginMacrostep(event, params, sender) {
        this.#makeCurrent(event, params, sender);
        if (++this.#eventsAtThisInstant > NEAR_RUNAWAY) {
            const name = event.transition?.label() ?? event.name;
            if (this.#stopsLoop(this.#eventsAtThisInstant, "events at one instant", name)) {
                return false;
            }
        }
        this.#microsteps = 0;
        this.isSettling = true;
        return true;
    }

    /** @type {(index: number, value: Value) => void} */
    write(index, value) {
        this.#context.values[index] = clamped(this.#context.definition.variables[index], value);
    }

    /** @type {(event: Event, params: readonly Value[], sender: string | null) => void} */
    #makeCurrent(event, params, sender) {
        const context = this.#context;
        context.event = event;
        context.params = params;
        context.sender = sender;
    }

    #comeToRest() {
        while (this.#proceed()) {
            // Each round does one thing.
        }
        this.isInCall = false;
    }

    /** Does the one most urgent thing, and returns whether there was any. */
    #proceed() {
        const { definition, queue, timers, now, ongoing } = this.#context;
        if (this.isSettling) {
            this.#settle();
        } else if (this.deferredWrites) {
            this.#makeDeferredWrites();
        } else if (queue.length > 0 && !definition.isStepped) {
            this.handleQueued();
        } else if (timers.length > 0 && timers[0].due <= now) {
            this.#release(/** @type {Envelope} */ (timers.shift()));
        } else if (ongoing?.isAlarmDue) {
            ongoing.isAlarmDue = false;
            this.#soundAlarm();
        } else if (this.#isTickDue) {
            this.#tick();
        } else if (this.#isAdvancing) {
            this.#moveClock();
        } else if (this.deferredCalls.length > 0) {
            this.#makeDeferredCall();
        } else {
            return false;
        }
        return true;
    }

    #settle() {
        const { definition, raised, status } = this.#context;
        if (definition.hasEventless && status === "running" && this.#offer(definition.noEvent)) {
            return;
        }
        const envelope = raised.length > 0 ? raised.shift() : undefined;
        if (envelope) {
            this.#makeCurrent(envelope.event, envelope.params, envelope.sender);
            this.#offer(envelope.event);
        } else {
            this.isSettling = false;
        }
    }

    /**
     * Takes a microstep if the event enables any transition.
     * @param {Event} event
     */
    #offer(event) {
        const context = this.#context;
        if (event.kind === "named") {
            context.recorder?.passed("events", event.name);
        }
        if (!select(context, event)) {
            return false;
        }
        if (++this.#microsteps > NEAR_RUNAWAY) {
            const name = context.chosen[0].transition.source.path || "*";
            if (this.#stopsLoop(this.#microsteps, "microsteps for one event", name)) {
                return false;
            }
        }
        this.hasNews = true;
        takeChosen(context);
        return true;
    }

    /** @param {Envelope} envelope */
    #release(envelope) {
        if (envelope.event.transition?.repeats) {
            this.#releaseRepeating(envelope, envelope.event.transition);
        } else if (envelope.recipient !== undefined) {
            this.#context.mail(envelope);
        } else if (this.#context.definition.isStepped) {
            this.#context.queue.push(envelope);
        } else {
            this.deliver(envelope.event, envelope.params, envelope.sender);
        }
    }

    /**
     * It starts again before its transition is tried, so that leaving the source stops it.
     * @type {(envelope: Envelope, transition: import("./model.js").Transition) => void}
     */
    #releaseRepeating(envelope, transition) {
        const context = this.#context;
        const { event, params, sender } = envelope;
        if (context.definition.isStepped) {
            this.#makeCurrent(event, params, sender);
            context.queue.push(envelope);
            startTimer(context, transition);
        } else if (this.beginMacrostep(event, params, sender)) {
            startTimer(context, transition);
            this.#offer(event);
        }
    }

    /** Has the eventless transitions tried. */
    #soundAlarm() {
        if (this.#context.status === "running") {
            this.beginMacrostep(this.#context.definition.noEvent, NONE, null);
        }
    }

    /** Moves to the next instant at which something happens. */
    #moveClock() {
        const context = this.#context;
        const period = context.definition.tickEvery;
        let next = Math.min(this.#advanceUntil, context.timers[0]?.due ?? Infinity);
        if (period > 0 && context.status === "running") {
            next = Math.min(next, context.now - (context.now % period) + period);
        }
        if (context.ongoing && context.status === "running") {
            next = this.#stopAtAlarm(context.ongoing, next);
        }
        const moves = next > context.now;
        if (moves) {
            this.#eventsAtThisInstant = 0;
        }
        context.now = next;
        this.#isAdvancing = next < this.#advanceUntil;
        this.#isTickDue = period > 0 ? moves && next % period === 0 : !this.#isAdvancing && next > 0;
    }

    /**
     * Returns the instant to move to.
     * @type {(ongoing: import("./ongoing.js").Ongoing, latest: number) => number}
     */
    #stopAtAlarm(ongoing, latest) {
        const alarm = nextAlarm(this.#context, ongoing);
        if (alarm > latest) {
            return latest;
        }
        ongoing.isAlarmDue = true;
        endCooldowns(ongoing, (until) => until <= alarm);
        return alarm;
    }

    #tick() {
        const context = this.#context;
        const { tickEvent, tickEvery } = context.definition;
        this.#isTickDue = false;
        if (context.status !== "running" || !this.beginMacrostep(tickEvent, NONE, null)) {
            return;
        }
        context.tickLength = tickEvery || this.#advanceLength;
        for (const { tick } of context.active) {
            if (tick) {
                this.hasNews = true;
                context.run(tick);
            }
        }
        this.#offer(tickEvent);
    }

    #makeDeferredWrites() {
        for (const { index, value } of this.deferredWrites ?? []) {
            this.write(index, value);
        }
        this.deferredWrites = undefined;
    }

    #makeDeferredCall() {
        const call = this.deferredCalls.shift();
        if (++this.#deferredCallsMade > RUNAWAY) {
            this.#stopRunaway("the game's callbacks made more than 10,000 calls on the machine within one call");
        } else {
            call?.();
        }
    }

    /** What a subscriber does to the machine is news for another round. */
    #notify() {
        const context = this.#context;
        this.#isNotifying = true;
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
        this.#isNotifying = false;
    }

    /** @type {(count: number, what: string, name: string) => boolean} */
    #stopsLoop(count, what, name) {
        if (count === NEAR_RUNAWAY + 1) {
            this.#loop = NONE;
        }
        if (this.#loop.length < NAMES_SHOWN && !this.#loop.includes(name)) {
            this.#loop = [...this.#loop, name];
        }
        if (count > RUNAWAY) {
            this.#stopRunaway(`more than 10,000 ${what}, in the loop ${this.#loop.join(" → ")}`);
        }
        return count > RUNAWAY;
    }

    /** @param {string} finding */
    #stopRunaway(finding) {
        const context = this.#context;
        // The game hears first, so that whatever it sends in answer is dropped too.
        context.fault(`runaway: ${finding}`);
        this.isSettling = false;
        this.#eventsAtThisInstant = 0;
        this.deferredCalls.length = 0;
        context.raised.length = 0;
        context.queue.length = 0;
        removeIf(context.timers, ({ due }) => due <= context.now);
    }
}
