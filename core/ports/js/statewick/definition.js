// Builds the model from an export, and refuses any that would not be safe to run.
import { Compiler, NOTHING, TASK } from "./compiler.js";
import { indexByName } from "./declarations.js";
import { StatewickError, damagedExport, demand, quote } from "./errors.js";
import { Event, Move, State, Transition, covers, isBuiltInEvent } from "./model.js";
import { Routine } from "./routine.js";
import { hasRange, initialValue, suits } from "./values.js";

/** @typedef {import("./values.js").Field} Field */

const MOST_STATES = 100000;
const MOST_LEVELS = 64;

/**
 * Whether these states can be entered together. A history may stand for anything inside its parent.
 * @param {State[]} targets
 */
function areCompatible(targets) {
    const extents = targets.map((state) => (state.isHistory ? state.parent : state));
    return extents.sort((a, b) => a.index - b.index).slice(1).every((later, position) => {
        let common = extents[position];
        while (!common.isOrHolds(later)) {
            common = common.parent;
        }
        return common !== extents[position] && common.isParallel;
    });
}

/** @param {State} state */
function checkStructure(state) {
    const canHold = state.kind === "ordinary" || state.isParallel;
    demand(canHold ? !(state.isRoot && state.isLeaf) : state.isLeaf && !state.isRoot && !state.isRegion,
        `the place or the children of ${quote(state.path)} do not suit its kind`);
    const scope = state.isHistory ? state.parent : state;
    const needsInitial = state.isHistory || (!state.isLeaf && !state.isParallel);
    const isEnterable = (/** @type {State} */ target) =>
        scope.holds(target) && !(state.isHistory && target.isHistory && target.parent === scope);
    demand((state.initial.length > 0 || !needsInitial) && state.initial.every(isEnterable) &&
        areCompatible(state.initial), `the 'initial' of ${quote(state.path)} cannot be entered`);
}

export class Definition {
    /**
     * @param {any} json An export whose declarations have been adopted.
     * @param {import("./past.js").Past} past
     * @param {Record<"variables" | "params" | "host", Set<string>>} warned The names that a warning was given for.
     */
    constructor(json, past, warned = { variables: new Set(), params: new Set(), host: new Set() }) {
        /** @type {State[]} */
        this.states = [];
        this.noEvent = new Event("none", "");
        this.tickEvent = new Event("tick", "@tick");
        /** @type {State[] | undefined} What the start enters, once that has been needed. */
        this.firstStates = undefined;
        this.hasEventless = false;
        this.hasLeaveIf = false;
        this.hasHistory = false;
        this.hasStacks = false;
        this.hasRations = false;
        this.hasResumingPops = false;
        /** @type {Map<string, Transition>} The first of those with each id that have a cooldown or `once`. */
        this.rations = new Map();
        this.compiler = new Compiler(this);
        /** @type {Map<string, State>} Full paths, and the tails that have been asked for. */
        this._references = new Map();
        /** @type {Map<string, State>} */
        this._statesById = new Map();

        this.past = past;
        this.warned = warned;
        /** Format 1 does not say which variables are inputs. */
        this.marksInputs = json.statewickEngine > 1;
        /** @type {string} */
        this.id = json.id;
        /** @type {string} */
        this.name = json.name;
        this.isStepped = json.pacing === "stepped";
        /** @type {number} */
        this.tickEvery = json.tickEvery;
        /** @type {boolean} */
        this.openEvents = json.openEvents;
        /** @type {Field[]} */
        this.variables = json.variables;
        /** @type {{name: string, type: import("./values.js").Type, value: any}[]} */
        this.constants = json.constants;
        /** @type {Field[]} */
        this.params = json.params;
        /** @type {Routine[]} */
        this.host = json.host.map((/** @type {any} */ routine, /** @type {number} */ index) =>
            new Routine(routine, index));
        this.queries = this.host.filter(({ returns }) => returns);
        this.queries.forEach((query, queryIndex) => Object.assign(query, { queryIndex }));
        /** @type {{name: string, code: any}[]} */
        this.guards = json.guards;
        /** @type {{name: string, code: any}[]} */
        this.actions = json.actions;
        /** @type {Event[]} */
        this.events = json.events.map((/** @type {any} */ event) => Object.assign(new Event("named", event.name), {
            params: event.params, id: event.id, isPrivate: Boolean(event.private),
            paramNames: event.params.map((/** @type {Field} */ param) => param.name),
            hasRanges: event.params.some(hasRange),
        }));
        this.eventsByName = indexByName(this.events);
        this.variableIndices = new Map(this.variables.map((variable, index) => [variable.name, index]));
        this.constantsByName = new Map(this.constants.map((constant) => [constant.name, constant]));
        // A list that has held null keeps its floats as they came, so reading one makes no garbage.
        this.initialValues = [null, ...this.variables.map(initialValue)].slice(1);

        this._readTree(json.states);
        this.root = this.states[0];
        for (const state of this.states.slice(1).reverse()) {
            this._references.set(state.path, state);
            this._statesById.set(state.id, state);
        }
        this.guards.forEach((guard) => this.compiler.compileNamed(guard, "bool"));
        this.actions.forEach((action) => this.compiler.compileNamed(action, NOTHING));
        this.states.forEach((state) => this._readState(state, json.states[state.index]));
        json.transitions.forEach((/** @type {any} */ transition) => this._readTransition(transition));
        for (const state of this.states) {
            // A choice draws among its weighted transitions before it tries the rest.
            state.transitions.sort((a, b) => Number(!a.weight) - Number(!b.weight));
        }
        for (const { source, state, at } of json.alarms ?? []) {
            this.states[state].alarms.push({ source: this.states[source], at });
        }
        for (const { kind, condition, scope = 0 } of json.rules) {
            this._stateAt(scope, 0);
            demand(condition ? this.compiler.compile(condition, "bool") : kind === "handled",
                "a rule has no condition");
        }
    }

    /**
     * The event that the game means by a name, even if it is private.
     * @param {string} name
     */
    eventCalled(name) {
        const declared = this.eventsByName.get(name);
        if (declared || !this.openEvents || typeof name !== "string" || name === "" || isBuiltInEvent(name)) {
            return declared;
        }
        return Object.assign(new Event("named", name), { isOpen: true });
    }

    /** @param {string} reference A full path, or a tail that fits one state, now or in an earlier version. */
    stateCalled(reference) {
        const known = this._references.get(reference);
        if (known) {
            return known;
        }
        const [state, rival] = this.states.filter(({ path }) => path.endsWith(`/${reference}`));
        const meant = state && !rival ? state : this.stateOrStandIn(this.past.stateIds.get(reference));
        if (!meant) {
            throw new StatewickError(rival
                ? `${quote(reference)} fits both ${quote(state.path)} and ${quote(rival.path)}; give more of its path`
                : `unknown state ${quote(reference)}`);
        }
        this._references.set(reference, meant);
        return meant;
    }

    /** @param {string | undefined} id */
    stateOrStandIn(id) {
        return id === undefined ? undefined : this._statesById.get(id) ?? this.past.standIns.get(id);
    }

    /** @param {string} name Its name now, or in an earlier version. */
    variableIndex(name) {
        return this.variableIndices.get(name) ?? this.past.variableIndex(name, this.variables);
    }

    /** @param {string} id */
    stateWithId(id) {
        return this._statesById.get(id);
    }

    /** @param {any[]} list */
    _readTree(list) {
        demand(list.length > 0 && list.length <= MOST_STATES + 1, "it has no states, or more than 100,000");
        /** @type {State[]} */
        const open = [];
        for (const [index, json] of list.entries()) {
            while (open.length > 0 && open[open.length - 1].index !== json.parent) {
                open.pop();
            }
            demand(index === 0 ? json.parent === -1 : open.length > 0, "states are not in document order");
            demand(open.length <= MOST_LEVELS, "states nest past the limit of 64 levels");
            const state = new State(json, index, open[open.length - 1]);
            if (!state.isRoot) {
                state.parent.children.push(state);
                state.parent.isLeaf = false;
                state.parent.hasHistory ||= state.isHistory;
                state.parent.hasDeepHistory ||= state.kind === "deep-history";
            }
            open.push(state);
            for (const outer of open) {
                outer.end = index + 1;
                outer.holdsParallel ||= state.isParallel;
            }
            this.states.push(state);
        }
    }

    /** @type {(index: any, least?: number) => State} */
    _stateAt(index, least = 1) {
        demand(suits(index, "int") && Number(index) >= least && this.states[Number(index)],
            "it refers to a state that it does not have");
        return this.states[index];
    }

    /** @type {(indices?: number[]) => State[]} */
    _statesAt(indices = []) {
        return indices.map((index) => this._stateAt(index));
    }

    /** @type {(owner: State | Transition, json: any, key: string, type: string) => import("./model.js").Code} */
    _code(owner, json, key, type) {
        const compiled = json[key] && this.compiler.compile(json[key], type);
        return compiled && { run: compiled.run, tree: json[key].tree, size: compiled.size, key, owner };
    }

    /** @type {(state: State, json: any) => void} */
    _readState(state, json) {
        state.initial = this._statesAt(json.initial);
        checkStructure(state);
        state.entry = this._code(state, json, "entry", NOTHING);
        state.exit = this._code(state, json, "exit", NOTHING);
        state.tick = this._code(state, json, "tick", NOTHING);
        state.leaveIf = this._code(state, json, "leaveIf", "bool");
        state.task = json.task && this._task(state, json.task);
        this.hasLeaveIf ||= Boolean(json.leaveIf);
        this.hasHistory ||= state.isHistory;
    }

    /** @type {(state: State, code: any) => import("./model.js").StateTask} */
    _task(state, code) {
        demand(!state.isRoot && (state.kind === "ordinary" || state.isParallel),
            `${quote(state.path)} cannot have a task`);
        const values = this._code(state, { task: code }, "task", TASK);
        const [done, failed] = ["@done", "@failed"].map((name) => Object.assign(new Event("outcome", name), { state }));
        return { routine: this.host[code.tree[1]], text: code.text, values, done, failed };
    }

    /** @param {unknown} json */
    _trigger(json) {
        if (typeof json !== "string") {
            return this._stateAt(json, 0);
        }
        const isBuiltIn = json === "*" || json === "@tick" || json === "@failed";
        if (!isBuiltIn && !this.eventsByName.has(json) && !this.events.some(({ name }) => covers(json, name))) {
            throw damagedExport(`the event ${quote(json)} is not declared`);
        }
        return json;
    }

    /** @param {any} json */
    _readTransition(json) {
        const source = this._stateAt(json.from, 0);
        const targets = this._statesAt(json.to);
        const triggers = /** @type {unknown[]} */ (json.on ?? []).map((trigger) => this._trigger(trigger));
        const delay = json.after ?? json.every;
        const isEventless = triggers.length === 0 && !delay;
        const mayHaveWeight = source.kind === "choice" && isEventless && !json.first;
        demand(!source.isHistory && !source.isFinal && areCompatible(targets) && !(json.pop && targets.length > 0) &&
            !(delay && triggers.length > 0) && !(json.after && json.every) && (mayHaveWeight || !json.weight),
        `the keys of the transition ${quote(json.id)} contradict each other`);

        const transition = new Transition(json, { source, targets, triggers, except: this._statesAt(json.except) });
        transition.after = this._code(transition, json, json.every ? "every" : "after", "int");
        transition.cooldown = this._code(transition, json, "cooldown", "int");
        transition.guard = this._code(transition, json, "if", "bool");
        transition.weight = this._code(transition, json, "weight", "int");
        transition.action = this._code(transition, json, "do", NOTHING);
        if (!json.pop && !json.forget && !targets.some((target) => target.isHistory)) {
            transition.move = new Move(transition, targets, targets[0] && transition.domainFor(targets));
        }
        (delay ? source.timers : source.transitions).push(transition);
        source.isOngoing ||= Boolean(delay);
        this.hasEventless ||= isEventless;
        this.hasStacks ||= transition.push || transition.pop || transition.forget;
        this.hasRations ||= transition.isRationed;
        this.hasResumingPops ||= transition.resume && transition.pop;
        for (const { parent, isHistory } of targets) {
            parent.isResumable ||= transition.resume && isHistory;
        }
        if (transition.isRationed && !this.rations.has(transition.id)) {
            this.rations.set(transition.id, transition);
        }
    }
}
