import { census } from "./census.js";
import { CodeFault, quote } from "./errors.js";
import { Ongoing } from "./ongoing.js";
import { MODULUS, nextRandom, seeded } from "./random.js";
import { CALLBACK } from "./recorder.js";
import { WITH_ARTICLE, byName, describeType, suits, wantedInstead } from "./values.js";
import { warningAboutAnswer } from "./warnings.js";

/** @typedef {import("./values.js").Value} Value */
/** @typedef {import("./model.js").Event} Event */
/** @typedef {import("./model.js").Routine} Routine */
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

/** @type {readonly any[]} */
export const NONE = [];

/** @type {<Item>(list: Item[], matches: (item: Item) => boolean) => void} */
export function removeIf(list, matches) {
    let kept = 0;
    for (const item of list) {
        if (!matches(item)) {
            list[kept++] = item;
        }
    }
    truncate(list, kept);
}

/**
 * Setting the length would give up the array's memory.
 * @type {(list: unknown[], length: number) => void}
 */
export function truncate(list, length) {
    while (list.length > length) {
        list.pop();
    }
}

/**
 * `shift` would give up the array's memory too.
 * @type {<Item>(list: Item[]) => Item}
 */
export function takeFirst(list) {
    const first = list[0];
    if (list.length > 16) {
        // Here it is quicker than moving each item.
        list.shift();
        return first;
    }
    for (let position = 1; position < list.length; ++position) {
        list[position - 1] = list[position];
    }
    list.pop();
    return first;
}

/** @type {(envelope: Envelope, label: unknown) => boolean} */
const hasLabel = (envelope, label) => envelope.label === label;

/** Everything that differs between two machines of one chart, and what their code can do. */
export class Context {
    /**
     * @param {import("./chart.js").Chart} chart
     * @param {any} host
     * @param {string} self
     * @param {import("./scheduler.js").Scheduler} scheduler Takes the outcomes of its tasks.
     * @param {import("./machine.js").Machine} machine
     */
    constructor(chart, host, self, scheduler, machine) {
        // Bundlers turn class fields into calls, which would leave these outside the object.
        /** @type {import("./index.js").Status} */
        this.status = "not started";
        this.now = 0;
        /** The fraction of a millisecond that advancing by seconds has left over. */
        this.carry = 0;
        this.random = seeded(0);
        /** @type {State[]} In document order, from the root. */
        this.active = [];
        /** @type {Map<State, State[]>} What was active inside each parent of a history, when it was last left. */
        this.memories = new Map();
        /** @type {Map<State, State[][]>} The push-down stacks that hold records, by their owner. */
        this.stacks = new Map();
        /** @type {Envelope[]} */
        this.raised = [];
        /** @type {Envelope[]} */
        this.queue = [];
        /** @type {Envelope[]} By due time, and then in the order in which they were started. */
        this.timers = [];
        /** @type {Envelope | undefined} The first of a chain of those that can be used again. */
        this.spare = undefined;
        /** @type {Ongoing | undefined} */
        this.ongoing = undefined;
        /** @type {readonly Value[]} Of the event most recently taken. */
        this.params = NONE;
        /** @type {string | null} */
        this.sender = null;
        this.tickLength = 0;
        /** @type {import("./model.js").Move[]} What the last selection picked. */
        this.chosen = [];
        /** @type {import("./model.js").Transition[]} The shared transitions that it tried. */
        this.judged = [];
        /** @type {Record<string, readonly Listener[]>} A list is replaced, never changed, so a callback may edit it. */
        this.listeners = {
            leave: NONE, enter: NONE, change: NONE, rest: NONE, fault: NONE, warning: NONE, log: NONE, message: NONE,
        };
        /** @type {import("./index.js").Dice | undefined} */
        this.dice = undefined;
        /** @type {import("./index.js").Translator | undefined} */
        this.translator = undefined;
        /** @type {{error: unknown} | undefined} The first exception from the game in this call. */
        this.thrown = undefined;
        this.isQuiet = false;
        /** @type {import("./recorder.js").Recorder | undefined} */
        this.recorder = undefined;
        /** @type {Map<string, Value> | undefined} The link's answers, which take the place of the game's. */
        this.overrides = undefined;
        /** Changes whenever the active states may have. */
        this.moves = 0;
        const definition = chart.definition;
        this.scheduler = scheduler;
        this.machine = machine;
        this.chart = chart;
        this.definition = definition;
        this.host = host;
        this.self = self;
        this.values = definition.initialValues.slice();
        this.event = definition.noEvent;
    }

    /** Forgets its run, and keeps what the game gave it. */
    reset() {
        this.status = "not started";
        this.now = 0;
        this.carry = 0;
        this.values = this.definition.initialValues.slice();
        this.memories = this.memories.size > 0 ? new Map() : this.memories;
        this.stacks = this.stacks.size > 0 ? new Map() : this.stacks;
        truncate(this.active, 0);
        truncate(this.raised, 0);
        truncate(this.queue, 0);
        truncate(this.timers, 0);
        this.ongoing = undefined;
        this.event = this.definition.noEvent;
        this.params = NONE;
        this.sender = null;
        ++this.moves;
    }

    /** A copy on which a selection can run unnoticed. */
    toLookAt() {
        const { definition, values, active, memories, stacks, random, now, translator, ongoing, overrides } = this;
        return Object.assign(new Context(this.chart, this.host, this.self, this.scheduler, this.machine), {
            definition, values, active: active.slice(), memories, stacks, random, now, translator, overrides,
            isQuiet: true,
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
     * @param {import("./model.js").Code} code
     */
    run(code) {
        try {
            return code.run(this);
        } catch (error) {
            if (error instanceof CodeFault) {
                this.fault(`${error.reason}, in '${code.key}' of ${code.owner.describe()}`);
            } else {
                this.recorder?.lose();
                this.thrown ??= { error };
            }
            return undefined;
        }
    }

    /** @type {(listener: Listener, ...values: unknown[]) => unknown} */
    callBack({ callback }, ...values) {
        try {
            return callback(...values);
        } catch (error) {
            this.thrown ??= { error };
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
        if (!this.isQuiet) {
            census.listener?.faulted(this, message);
        }
        if (this.listeners.fault.length === 0 && !this.isQuiet) {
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
        this.recorder?.callback(CALLBACK.call, routine.index);
        return this.host[routine.name](...values);
    }

    /** @type {(query: Routine, returns: import("./values.js").Field, given: unknown) => Value} */
    takeAnswer(query, returns, given) {
        const { name } = query;
        const type = returns.type;
        const answer = this.overrides?.has(name) ? this.overrides.get(name) : given;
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
        const warning = !this.isQuiet && warningAboutAnswer(this.definition, name, returns, answer);
        if (warning) {
            this.warn(warning);
        }
        return answer;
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
        this.raised.push(this.envelopeOf(event, params, this.self, 0));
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
            this.queue.push(envelope);
        }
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
