// The parts of a loaded chart, which all its machines share.
// They have no class fields, which bundlers turn into calls that leave an object slow to read.

/** @typedef {import("./values.js").Field} Field */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {(context: Context) => any} Closure */
/**
 * A compiled guard, delay, weight or block. `key` and `owner` say where a fault happened.
 * @typedef {{run: Closure, tree: any[], size: number, key: string, owner: State | Transition}} Code
 */
/** @typedef {import("./routine.js").Routine} Routine */
/** @typedef {{routine: Routine, text: string, values: Code, done: Event, failed: Event}} StateTask */

export class State {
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
        /** @type {boolean} Whether no other leaf is active beside it, and it draws no lots. */
        this.isPlain = !this.isParallel && this.kind !== "choice" && (this.isRoot || this.parent.isPlain);
        /** @type {"success" | "failure"} */
        this.outcome = json.outcome ?? "success";
        this.data = json.data;
        this.isTimed = Boolean(json.timed);
        /** Whether it has timers, a clock or a task. */
        this.isOngoing = Boolean(json.timed || json.task);
        this.done = new Event("done", `done.state.${this.path}`);
        /** @type {State[]} */
        this.children = [];
        /** @type {State[]} What a parent starts in, or a history's default. */
        this.initial = [];
        /** @type {Transition[]} Those without a delay, in the order in which they are tried. */
        this.transitions = [];
        /** @type {Transition[]} */
        this.timers = [];
        /** @type {Code | undefined} */
        this.entry = undefined;
        /** @type {Code | undefined} */
        this.exit = undefined;
        /** @type {Code | undefined} */
        this.tick = undefined;
        /** @type {Code | undefined} */
        this.leaveIf = undefined;
        /** @type {StateTask | undefined} */
        this.task = undefined;
        /** @type {{source: State, at: number}[]} When its `elapsed` may turn an eventless guard of `source` true. */
        this.alarms = [];
        /** @type {string | undefined} The line with which a recording expects it, once that has been needed. */
        this.expectation = undefined;
        /** @type {import("./frame.js").Frame | undefined} Of a leaf, once that has been needed. */
        this.frame = undefined;
        /** Whether a `resume` leads to its history. */
        this.isResumable = false;
        this.isLeaf = true;
        this.hasHistory = false;
        this.hasDeepHistory = false;
        /** Then several active leaves can reach the same transition of its own. */
        this.holdsParallel = false;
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
        /** @type {Code | undefined} The delay of an `after`, or of an `every` if it repeats. */
        this.after = undefined;
        /** @type {Code | undefined} */
        this.cooldown = undefined;
        /** @type {Code | undefined} */
        this.guard = undefined;
        /** @type {Code | undefined} */
        this.weight = undefined;
        /** @type {Code | undefined} */
        this.action = undefined;
        /** @type {Move | undefined} Its only possible move, unless that depends on a history or a stack. */
        this.move = undefined;
        /** @type {import("./stages.js").Stage | undefined} The first of those that try it alone, once needed. */
        this.stages = undefined;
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
        /** What is chosen when nothing else is. */
        this.alone = [this];
        /** @type {State[] | undefined} What it enters, once that is known to be always the same. */
        this.entered = undefined;
    }
}

/** A kind of event. "none" stands for the start, and selects the eventless transitions. */
export class Event {
    /**
     * @param {"none" | "tick" | "named" | "done" | "timer" | "outcome"} kind
     * @param {string} name
     */
    constructor(kind, name) {
        this.kind = kind;
        this.name = name;
        /** @type {Field[]} */
        this.params = [];
        /** @type {string[]} */
        this.paramNames = [];
        /** @type {string | undefined} What saves know it by, once it has been renamed. */
        this.id = undefined;
        this.isPrivate = false;
        /** Whether the chart takes it without declaring it. */
        this.isOpen = false;
        this.hasRanges = false;
        /** @type {State | undefined} Of a task's outcome. */
        this.state = undefined;
        /** @type {Transition | undefined} Of a timer. */
        this.transition = undefined;
        /** @type {Transition[][]} By the index of a leaf; filled on first use. */
        this._candidates = [];
        /** @type {(import("./stages.js").Stage | false)[]} The first of those that try these, if stages can. */
        this.stages = [];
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
