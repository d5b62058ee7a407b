import { census } from "./census.js";
import { CodeFault, quote } from "./errors.js";
import { NONE, NO_ENTRIES, roomyList, truncate, withPushed } from "./lists.js";
import { Ongoing } from "./ongoing.js";
import { MODULUS, nextRandom, seeded } from "./random.js";
import { CALLBACK } from "./recorder.js";
import { WITH_ARTICLE, byName, describeType, suits, wantedInstead } from "./values.js";
import { warningAboutAnswer } from "./warnings.js";

/** @typedef {import("./values.js").Value} Value */
/** @typedef {import("./model.js").Event} Event */
/** @typedef {import("./routine.js").Routine} Routine */
/** @typedef {import("./model.js").State} State */
/**
 * An event on its way. It has a recipient only if it is for another agent, or for nobody.
 * @typedef {{event: Event, params: readonly Value[], sender: string | null, label?: string,
 *     recipient?: string | null, due: number, nextSpare?: Envelope}} Envelope
 */
/**
 * A hook or a listener. An absent state or target is any.
 * @typedef {{callback: Function, state?: State, target?: State}} Listener
 */

export const NO_LISTENERS = {
    leave: NONE, enter: NONE, change: NONE, rest: NONE, fault: NONE, warning: NONE, log: NONE, message: NONE,
};

/** @type {(envelope: Envelope, label: unknown) => boolean} */
const hasLabel = (envelope, label) => envelope.label === label;

export const isAny = () => true;

/** Everything that differs between two machines of one chart, and what their code can do. */
export class Context {
    /**
     * @param {import("./chart.js").Chart} chart
     * @param {any} host
     * @param {string} self
     * @param {import("./machine.js").Machine} machine
     */
    constructor(chart, host, self, machine) {
        // Bundlers turn class fields into calls, which would leave these outside the object.
        // What a quiet frame reads comes first, and what a transition reads next, each in few cache lines.
        this.now = 0;
        /** A frame that ends before this instant only plays `quietStages`. Whatever else happens makes it 0. */
        this.quietUntil = 0;
        /** @type {import("./stages.js").Stage | undefined} Absent while it is only waiting. */
        this.quietStages = undefined;
        this.isInCall = false;
        /** What `event.dt` gives. */
        this.tickLength = 0;
        this.host = host;
        /** @type {import("./recorder.js").Recorder | undefined} */
        this.recorder = undefined;
        /** @type {Map<string, Value> | undefined} The link's answers, which take the place of the game's. */
        this.overrides = undefined;
        const definition = chart.definition;
        this.values = definition.initialValues.slice();

        /** @type {import("./scheduler.js").Scheduler} It puts itself here. */
        this.scheduler = /** @type {any} */ (undefined);
        this.definition = definition;
        /** @type {import("./index.js").Status} */
        this.status = "not started";
        /** @type {State[]} In document order, from the root. */
        this.active = roomyList();
        /** Changes whenever the active states may have. */
        this.moves = 0;
        /** @type {Envelope[]} By due time, and then in the order in which they were started. */
        this.timers = roomyList();
        /** @type {Envelope[]} */
        this.raised = NONE;
        /** @type {Envelope[]} */
        this.queue = NONE;
        /** @type {Envelope | undefined} The first of a chain of those that can be used again. */
        this.spare = undefined;
        /** @type {Ongoing | undefined} */
        this.ongoing = undefined;
        this.event = definition.noEvent;
        /** @type {readonly Value[]} Of the event most recently taken. */
        this.params = NONE;
        /** @type {string | null} */
        this.sender = null;
        this.self = self;
        /** @type {import("./model.js").Move[]} What the last selection picked. */
        this.chosen = NONE;
        /** @type {Record<string, readonly Listener[]>} A list is replaced, never changed, so a callback may edit it. */
        this.listeners = NO_LISTENERS;
        /** @type {{error: unknown} | undefined} The first exception from the game in this call. */
        this.thrown = undefined;

        /** The fraction of a millisecond that advancing by seconds has left over. */
        this.carry = 0;
        this.random = seeded(0);
        /** @type {import("./index.js").Dice | undefined} */
        this.dice = undefined;
        /** @type {Map<State, State[]>} What was active inside each parent of a history, when it was last left. */
        this.memories = NO_ENTRIES;
        /** @type {Map<State, State[][]>} The push-down stacks that hold records, by their owner. */
        this.stacks = NO_ENTRIES;
        /** @type {import("./model.js").Move[] | undefined} Its own list for several, once that has been needed. */
        this.ownChosen = undefined;
        /** @type {import("./model.js").Transition[]} The shared transitions that it tried. */
        this.judged = NONE;
        /** @type {import("./index.js").Translator | undefined} */
        this.translator = undefined;
        /** Whether it is the copy on which a question is tried. */
        this.isCopy = false;
        this.machine = machine;
        this.chart = chart;
    }

    /** Forgets its run, and keeps what the game gave it. */
    reset() {
        this.status = "not started";
        this.now = this.quietUntil = this.tickLength = 0;
        this.carry = 0;
        const { initialValues } = this.definition;
        truncate(this.values, initialValues.length);
        for (let index = 0; index < initialValues.length; ++index) {
            this.values[index] = initialValues[index];
        }
        this.memories = this.stacks = NO_ENTRIES;
        truncate(this.active, 0);
        truncate(this.raised, 0);
        this.withdraw(isAny);
        this.ongoing = undefined;
        this.event = this.definition.noEvent;
        this.params = NONE;
        this.sender = null;
        ++this.moves;
    }

    /** A copy on which a selection can run unnoticed. */
    toLookAt() {
        const { definition, values, active, memories, stacks, random, now, translator, ongoing, overrides } = this;
        return Object.assign(new Context(this.chart, this.host, this.self, this.machine), {
            definition, values, active: active.slice(), memories, stacks, random, now, translator, overrides,
            isCopy: true,
            ongoing: ongoing && { ...ongoing, isResuming: false },
        });
    }

    editOngoing() {
        return (this.ongoing ??= new Ongoing());
    }

    /** @param {State} state */
    elapsed(state) {
        return this.now - (this.ongoing?.clocks.get(state) ?? this.now);
    }

    /**
     * Runs a whole guard or block. A fault ends it, and gives undefined.
     * @param {Omit<import("./model.js").Code, "tree" | "size">} code
     */
    run(code) {
        try {
            return code.run(this);
        } catch (error) {
            this.survive(error, code);
            return undefined;
        }
    }

    /** @type {(error: unknown, code: Pick<import("./model.js").Code, "key" | "owner">) => void} */
    survive(error, { key, owner }) {
        if (error instanceof CodeFault) {
            this.fault(`${error.reason}, in '${key}' of ${owner.describe()}`);
        } else {
            this.recorder?.lose();
            this.keepThrown(error);
        }
    }

    /** @param {unknown} error It comes out of the game's call, once the machine is at rest. */
    keepThrown(error) {
        this.thrown ??= { error };
        this.quietUntil = 0;
    }

    /** @type {(listener: Listener, ...values: unknown[]) => unknown} */
    callBack({ callback }, ...values) {
        try {
            return callback(...values);
        } catch (error) {
            this.keepThrown(error);
            return undefined;
        }
    }

    /** @type {(listeners: readonly Listener[], ...values: unknown[]) => void} */
    tell(listeners, ...values) {
        for (const listener of listeners) {
            this.callBack(listener, ...values);
        }
    }

    rethrow() {
        const thrown = this.thrown;
        if (thrown) {
            this.thrown = undefined;
            throw thrown.error;
        }
    }

    /** @param {string} message */
    fault(message) {
        this.recorder?.callback(CALLBACK.fault);
        this.report(message, true);
    }

    /**
     * @param {string} message
     * @param {boolean} isOwn Whether it comes of the chart, and not of what the game gave.
     */
    report(message, isOwn) {
        this.recorder?.faulted(message, isOwn);
        if (!this.isCopy) {
            census.listener?.faulted(this, message);
        }
        if (this.listeners.fault.length === 0 && !this.isCopy) {
            console.error(`${this.self}: ${message}`);
        }
        this.tell(this.listeners.fault, message);
    }

    /** @param {string} message */
    warn(message) {
        if (this.listeners.warning.length === 0) {
            console.warn(`${this.definition.name}: warning: ${message}`);
        }
        this.tell(this.listeners.warning, message);
    }

    /** @param {Value} value */
    log(value) {
        this.recorder?.callback(CALLBACK.log);
        this.tell(this.listeners.log, value);
    }

    /** @type {(routine: Routine, values: unknown[]) => any} */
    callHost(routine, values) {
        this.recorder?.calling(routine);
        return this.host[routine.name](...values);
    }

    /**
     * What is given may be the query itself, if that holds a number.
     * @type {(query: Routine, given: unknown) => Value}
     */
    takeAnswer(query, given) {
        const { name } = query;
        const returns = /** @type {import("./values.js").Field} */ (query.returns);
        const type = returns.type;
        const own = given === query ? query.number : given;
        const answer = this.overrides?.has(name) ? this.overrides.get(name) : own;
        if (!suits(answer, type)) {
            this.recorder?.lose();
            const found = describeType(answer);
            throw new CodeFault(`the game answered ${quote(name)} with ${found}, not ${WITH_ARTICLE[type]}`);
        }
        const wanted = wantedInstead(returns, answer);
        if (wanted) {
            this.recorder?.lose();
            throw new CodeFault(`the game answered ${quote(name)} with ${quote(String(answer))}, not ${wanted}`);
        }
        this.recorder?.answered(query, answer);
        const warning = !this.isCopy && warningAboutAnswer(this.definition, name, returns, answer);
        if (warning) {
            this.warn(warning);
        }
        return answer;
    }

    /**
     * The same for a bool, which seldom needs more than a look.
     * @type {(query: Routine, given: unknown) => Value}
     */
    takeBool(query, given) {
        const isPlain = typeof given === "boolean" && this.overrides === undefined && this.recorder === undefined;
        return isPlain ? given : this.takeAnswer(query, given);
    }

    /** @type {(low: number, high: number) => number} */
    draw(low, high) {
        if (low > high) {
            throw new CodeFault(`random(${low}, ${high}) has its bounds the wrong way round`);
        }
        const given = this.dice?.random(low, high);
        this.recorder?.drew(given);
        if (given === undefined) {
            this.random = nextRandom(this.random);
            return low + (this.random % (high - low + 1));
        }
        if (!suits(given, "int") || given < low || given > high) {
            if (!suits(given, "int")) {
                this.recorder?.lose();
            }
            throw new CodeFault(`the roll ${given} is not between ${low} and ${high}`);
        }
        return given;
    }

    /** @param {number} probability */
    chance(probability) {
        const given = this.dice?.chance(probability);
        this.recorder?.drew(given === undefined ? given : Boolean(given));
        if (given !== undefined) {
            return Boolean(given);
        }
        this.random = nextRandom(this.random);
        return this.random / MODULUS < probability;
    }

    /** @type {(event: Event, params: readonly Value[], sender: string | null, due: number) => Envelope} */
    envelopeOf(event, params, sender, due) {
        this.quietUntil = 0;
        const envelope = this.spare;
        if (!envelope) {
            return { event, params, sender, label: undefined, recipient: undefined, due, nextSpare: undefined };
        }
        this.spare = envelope.nextSpare;
        envelope.event = event;
        envelope.params = params;
        envelope.sender = sender;
        envelope.label = envelope.recipient = envelope.nextSpare = undefined;
        envelope.due = due;
        return envelope;
    }

    /** @param {Envelope} envelope Nothing may hold it any more. */
    recycle(envelope) {
        envelope.nextSpare = this.spare;
        this.spare = envelope;
    }

    /** @type {(event: Event, params: readonly Value[]) => void} */
    raise(event, params) {
        this.raised = withPushed(this.raised, this.envelopeOf(event, params, this.self, 0));
    }

    /** @type {(event: Event, label: string, params: Value[], delay?: number, agent?: string | null) => void} */
    send(event, label, params, delay, agent) {
        const recipient = agent === this.self ? undefined : agent;
        this.cancel(label);
        const envelope = this.envelopeOf(event, params, this.self, this.now + Math.max(0, delay ?? 0));
        envelope.label = label;
        envelope.recipient = recipient;
        if (delay !== undefined) {
            this.schedule(envelope);
        } else if (recipient !== undefined) {
            this.mail(envelope);
        } else {
            this.enqueue(envelope);
        }
    }

    /** @param {Envelope} envelope */
    enqueue(envelope) {
        this.queue = withPushed(this.queue, envelope);
    }

    /** @param {Envelope} envelope */
    mail({ event, recipient, params }) {
        this.recorder?.callback(CALLBACK.message);
        this.tell(this.listeners.message, event.name, recipient, byName(event.params, params));
    }

    /** @param {Envelope} envelope */
    schedule(envelope) {
        const timers = this.timers;
        let position = timers.length;
        for (; position > 0 && timers[position - 1].due > envelope.due; --position) {
            timers[position] = timers[position - 1];
        }
        timers[position] = envelope;
    }

    /** @param {string} label */
    cancel(label) {
        if (label !== "") {
            this.withdraw(hasLabel, label);
        }
    }

    /**
     * @param {(envelope: Envelope, subject: unknown) => boolean} matches
     * @param {unknown} [subject] Spares the caller a closure.
     */
    withdraw(matches, subject) {
        this._withdrawFrom(this.timers, matches, subject);
        this._withdrawFrom(this.queue, matches, subject);
    }

    /** @type {(list: Envelope[], matches: (each: Envelope, subject: unknown) => boolean, subject: unknown) => void} */
    _withdrawFrom(list, matches, subject) {
        let kept = 0;
        for (let position = 0; position < list.length; ++position) {
            if (matches(list[position], subject)) {
                this.recycle(list[position]);
            } else {
                list[kept++] = list[position];
            }
        }
        truncate(list, kept);
    }
}
