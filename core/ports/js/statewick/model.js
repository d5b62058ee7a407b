// The parts of a loaded chart, which all its machines share.

/** @typedef {import("./values.js").Field} Field */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {(context: Context) => any} Closure */
/**
 * A compiled guard, delay, weight or block. `key` and `owner` say where a fault happened.
 * @typedef {{run: Closure, key: string, owner: State | Transition}} Code
 */
/**
 * A function of the host.
 * @typedef {{name: string, index: number, params: Field[], returns?: Field, task?: boolean, canFail?: boolean}} Routine
 */
/** @typedef {{routine: Routine, text: string, values: Code, done: Event, failed: Event}} StateTask */

export class State {
    /** @type {State[]} */
    children = [];
    /** @type {State[]} What a parent starts in, or a history's default. */
    initial = [];
    /** @type {Transition[]} Those without a delay, in the order in which they are tried. */
    transitions = [];
    /** @type {Transition[]} */
    timers = [];
    /** @type {Code | undefined} */
    entry;
    /** @type {Code | undefined} */
    exit;
    /** @type {Code | undefined} */
    tick;
    /** @type {Code | undefined} */
    leaveIf;
    /** @type {StateTask | undefined} */
    task;
    /** @type {{source: State, at: number}[]} When its `elapsed` may turn an eventless guard of `source` true. */
    alarms = [];
    /** @type {string | undefined} The line with which a recording expects it, once that has been needed. */
    expectation;
    /** @type {import("./frame.js").Frame | undefined} Of a leaf, once that has been needed. */
    frame;
    /** Whether a `resume` leads to its history. */
    isResumable = false;
    isLeaf = true;
    hasHistory = false;
    hasDeepHistory = false;
    /** Then several active leaves can reach the same transition of its own. */
    holdsParallel = false;

    /**
     * @param {any} json
     * @param {number} index Its place in document order.
     * @param {State | undefined} parent
     */
    constructor(json, index, parent) {
        /** @type {string} */
        this.id = json.id;
        /** @type {string[] | undefined} What an earlier save may know it by. */
        this.formerIds = json.formerIds;
        this.index = index;
        /** One past its last descendant. */
        this.end = index + 1;
        this.isRoot = !parent;
        /** @type {State} The root is its own parent. */
        this.parent = parent ?? this;
        const prefix = this.parent.isRoot ? "" : `${this.parent.path}/`;
        /** @type {string} */
        this.path = this.isRoot ? "" : prefix + json.name;
        /** @type {string} */
        this.kind = json.kind ?? "ordinary";
        this.isParallel = this.kind === "parallel";
        this.isFinal = this.kind === "final";
        this.isHistory = this.kind.endsWith("history");
        /** @type {boolean} */
        this.isRegion = !this.isRoot && this.parent.isParallel && !this.isHistory;
        /** @type {"success" | "failure"} */
        this.outcome = json.outcome ?? "success";
        this.data = json.data;
        this.isTimed = Boolean(json.timed);
        /** Whether it has timers, a clock or a task. */
        this.isOngoing = Boolean(json.timed || json.task);
        this.done = new Event("done", `done.state.${this.path}`);
    }

    /** Whether it only stands in for a state that a reload took away. */
    get isGone() {
        return this.index < 0;
    }

    /** @param {State} other */
    holds(other) {
        return other.index > this.index && other.index < this.end;
    }

    /** @param {State} other */
    isOrHolds(other) {
        return other.index >= this.index && other.index < this.end;
    }

    describe() {
        return `the state ${this.path}`;
    }
}

/** @param {string | State} trigger */
function spellTrigger(trigger) {
    return typeof trigger === "string" ? trigger : (trigger.task ?? trigger).done.name;
}

export class Transition {
    /** @type {Code | undefined} The delay of an `after`, or of an `every` if it repeats. */
    after;
    /** @type {Code | undefined} */
    cooldown;
    /** @type {Code | undefined} */
    guard;
    /** @type {Code | undefined} */
    weight;
    /** @type {Code | undefined} */
    action;
    /** @type {Move | undefined} Its only possible move, unless that depends on a history or a stack. */
    move;

    /**
     * @param {any} json
     * @param {{source: State, targets: State[], except: State[], triggers: (string | State)[]}} links
     */
    constructor(json, { source, targets, except, triggers }) {
        /** @type {string} */
        this.id = json.id;
        /** @type {string[] | undefined} What an earlier save may know it by. */
        this.formerIds = json.formerIds;
        this.source = source;
        this.targets = targets;
        this.except = except;
        /** A state stands for its finishing. */
        this.triggers = triggers;
        /** @type {string | undefined} */
        this.delayText = (json.after ?? json.every)?.text;
        this.repeats = Boolean(json.every);
        this.wildcard = Boolean(json.wildcard);
        this.first = Boolean(json.first);
        this.internal = Boolean(json.internal);
        this.force = Boolean(json.force);
        this.push = Boolean(json.push);
        this.pop = Boolean(json.pop);
        this.forget = Boolean(json.forget);
        this.once = Boolean(json.once);
        this.resume = Boolean(json.resume);
        /** Whether taking it turns it off, for a while or for good. */
        this.isRationed = this.once || Boolean(json.cooldown);
        this.sparesItsTargets = this.wildcard && !json.reenter && targets.length > 0;
        this.hasConditions = this.pop || this.sparesItsTargets || except.length > 0 || this.isRationed;
        this.timer = new Event("timer", "");
        this.timer.transition = this;
    }

    /**
     * The innermost state that it does not leave on its way to these targets.
     * @param {State[]} targets
     */
    domainFor(targets) {
        let domain = this.internal || this.wildcard ? this.source : this.source.parent;
        const isInside = (/** @type {State} */ target) => domain.holds(target);
        while (!domain.isRoot && (domain.isParallel || !targets.every(isInside))) {
            domain = domain.parent;
        }
        return domain;
    }

    /** "Patrol → Chase on noise" */
    label() {
        let text = this.source.path;
        if (this.wildcard) {
            text += this.source.isRoot ? "*" : "/*";
        }
        if (this.pop || this.targets.length > 0) {
            text += ` → ${this.pop ? "(back)" : this.targets.map((target) => target.path).join(", ")}`;
        }
        if (this.triggers.length > 0) {
            text += ` on ${this.triggers.map(spellTrigger).join(", ")}`;
        }
        return this.delayText === undefined ? text : `${text} ${this.repeats ? "every" : "after"} ${this.delayText}`;
    }

    describe() {
        return `the transition ${this.label()}`;
    }
}

/** A transition, with where it goes this time. */
export class Move {
    /** @type {State[] | undefined} What it enters, once that is known to be always the same. */
    entered;

    /**
     * @param {Transition} transition
     * @param {State[]} targets
     * @param {State | undefined} domain Absent if it leaves nothing.
     * @param {State} [stack] The owner of the stack that its `pop` or `forget` uses.
     */
    constructor(transition, targets, domain, stack) {
        this.transition = transition;
        this.targets = targets;
        this.domain = domain;
        this.stack = stack;
    }
}

/** A kind of event. "none" stands for the start, and selects the eventless transitions. */
export class Event {
    /** @type {Field[]} */
    params = [];
    /** @type {string | undefined} What saves know it by, once it has been renamed. */
    id;
    isPrivate = false;
    hasRanges = false;
    /** @type {State | undefined} Of a task's outcome. */
    state;
    /** @type {Transition | undefined} Of a timer. */
    transition;
    /** @type {Transition[][]} By the index of a leaf; filled on first use. */
    _candidates = [];

    /**
     * @param {"none" | "tick" | "named" | "done" | "timer" | "outcome"} kind
     * @param {string} name
     */
    constructor(kind, name) {
        this.kind = kind;
        this.name = name;
    }

    /**
     * The transitions that listen to it from a leaf, in the order in which they are tried.
     * @param {State} leaf
     */
    candidatesAt(leaf) {
        return (this._candidates[leaf.index] ??= this._collect(leaf));
    }

    /**
     * @param {State} state
     * @param {Transition[]} further What was found further in.
     * @returns {Transition[]}
     */
    _collect(state, further = []) {
        const hears = !this.state || this.state === state;
        const own = state.transitions.filter(({ triggers }) => hears &&
            (this.kind === "none" ? triggers.length === 0 : triggers.some((each) => this._matches(each))));
        const found = [...own.filter((each) => each.first), ...further, ...own.filter((each) => !each.first)];
        return state.isRoot ? found : this._collect(state.parent, found);
    }

    /** @param {string | State} trigger */
    _matches(trigger) {
        if (this.state) {
            return trigger === (this.name === "@done" ? this.state : "@failed");
        }
        if (typeof trigger !== "string") {
            return trigger.done === this;
        }
        if (this.kind === "tick" || trigger === "@tick") {
            return this.kind === "tick" && trigger === "@tick";
        }
        return trigger === "*" || covers(trigger, this.kind === "done" ? "done.state." : this.name);
    }
}

/**
 * Whether `on: pattern` takes the event called `name`.
 * @param {string} pattern
 * @param {string} name
 */
export function covers(pattern, name) {
    return name === pattern || name.startsWith(`${pattern}.`);
}

/** @param {string} name */
export function isBuiltInEvent(name) {
    return name === "*" || name.startsWith("@") || name.startsWith("done.state.");
}
