// Turns guards and tick blocks into stages. What no stage can do is left to a closure.
import { MOST_ARGUMENTS, siteFor } from "./call_sites.js";
import { NOTHING } from "./compiler.js";
import { Footprint } from "./footprint.js";
import { END, KIND, SOURCE, Stage } from "./stages.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./definition.js").Definition} Definition */
/** @typedef {import("./model.js").Code} Code */
/** @typedef {import("./model.js").Transition} Transition */
/** @typedef {import("./model.js").State} State */
/** @typedef {{source: number, constant?: any}} Operand */

/** Longer code stays one closure, which all leaves share. */
const MOST_OPERATIONS = 100;
/** @type {Operand} */
const NO_OPERAND = { source: SOURCE.CONSTANT };
/** Whether each holds when the left side is less, equal and greater. */
const COMPARISONS = new Map([
    ["lt", [true, false, false]], ["le", [true, true, false]], ["eq", [false, true, false]],
    ["ge", [false, true, true]], ["gt", [false, false, true]],
]);

/** Makes the stages of one guard or block, from the last to the first. */
class Stager {
    /**
     * @param {Definition} definition
     * @param {Code} code
     * @param {Stage} after
     */
    constructor(definition, code, after) {
        this._definition = definition;
        this._code = code;
        this._after = after;
    }

    block() {
        return this._code.size > MOST_OPERATIONS
            ? this._whole(this._after)
            : this._statement(this._code.tree, this._after);
    }

    /** @param {Stage} ifTrue */
    guard(ifTrue) {
        return this._code.size > MOST_OPERATIONS
            ? this._whole(ifTrue)
            : this._test(this._code.tree, ifTrue, this._after);
    }

    /** @param {Stage} ifTrue */
    _whole(ifTrue) {
        return this._stage(ifTrue, this._after, { kind: KIND.CLOSURE, closure: this._code.run });
    }

    /** @type {(tree: any[], next: Stage) => Stage} */
    _statement(tree, next) {
        const [op, ...parts] = tree;
        if (op === "block") {
            return parts.reduceRight((later, part) => this._statement(part, later), next);
        }
        if (op === "action") {
            return this._statement(this._definition.actions[parts[0]].code.tree, next);
        }
        const call = op === "command" ? this._call(KIND.COMMAND, parts) : undefined;
        return this._stage(next, next, call ?? this._closure(tree, NOTHING));
    }

    /** @type {(tree: any[], ifTrue: Stage, ifFalse: Stage) => Stage} */
    _test(tree, ifTrue, ifFalse) {
        const [op, type, ...parts] = tree;
        switch (op) {
            case "guard":
                return this._test(this._definition.guards[parts[0]].code.tree, ifTrue, ifFalse);
            case "and":
                return parts.reduceRight((later, part) => this._test(part, later, ifFalse), ifTrue);
            case "or":
                return parts.reduceRight((later, part) => this._test(part, ifTrue, later), ifFalse);
            case "not":
                return this._test(parts[0], ifFalse, ifTrue);
            case "ne":
                return this._test(["eq", type, ...parts], ifFalse, ifTrue);
            default:
                return this._comparison(tree, ifTrue, ifFalse) ??
                    this._stage(ifTrue, ifFalse, this._value(tree) ?? this._closure(tree, type));
        }
    }

    /** @type {(tree: any[], ifTrue: Stage, ifFalse: Stage) => Stage | undefined} */
    _comparison([op, , left, right], ifTrue, ifFalse) {
        const outcomes = COMPARISONS.get(op);
        if (!outcomes || (left[1] !== "int" && left[1] !== "float")) {
            return undefined;
        }
        const [ifLess, ifEqual, ifGreater] = outcomes.map((holds) => (holds ? ifTrue : ifFalse));
        const value = this._value(left);
        const bound = this._operand(right);
        return value && bound && this._stage(ifEqual, ifFalse,
            { ...value, boundSource: bound.source, bound: bound.constant ?? NaN, ifLess, ifGreater });
    }

    /** @type {(tree: any[]) => Partial<Stage> | undefined} */
    _value([op, type, ...parts]) {
        if (op === "var") {
            return { kind: type === "bool" ? KIND.BOOL : KIND.NUMBER, firstSource: parts[0] };
        }
        return op === "query" ? this._call(type === "bool" ? KIND.BOOL_QUERY : KIND.NUMBER_QUERY, parts) : undefined;
    }

    /** @type {(kind: number, parts: any[]) => Partial<Stage> | undefined} */
    _call(kind, [index, ...trees]) {
        const operands = trees.map((tree) => this._operand(tree));
        if (operands.length > MOST_ARGUMENTS || operands.includes(undefined)) {
            return undefined;
        }
        const [first = NO_OPERAND, second = NO_OPERAND] = operands;
        return {
            kind, routine: this._definition.host[index], arity: trees.length,
            firstSource: first.source, first: first.constant, secondSource: second.source, second: second.constant,
        };
    }

    /** @type {(tree: any[]) => Operand | undefined} */
    _operand(tree) {
        if (tree[0] === "var" || tree[0] === "eventDt") {
            return { source: tree[0] === "var" ? tree[2] : SOURCE.DT };
        }
        const { constant } = this._definition.compiler.compile({ text: "", tree }, tree[1]);
        return constant === undefined ? undefined : { source: SOURCE.CONSTANT, constant };
    }

    /** @type {(tree: any[], type: string) => Partial<Stage>} */
    _closure(tree, type) {
        return { kind: KIND.CLOSURE, closure: this._definition.compiler.compile({ text: "", tree }, type).run };
    }

    /** @type {(next: Stage, otherwise: Stage, fields: Partial<Stage>) => Stage} */
    _stage(next, otherwise, fields) {
        return Object.assign(new Stage(), { next, otherwise, code: this._code, afterFault: this._after }, fields);
    }
}

/** @type {(context: Context, state: State) => State | undefined} */
export function stackAround(context, state) {
    if (context.stacks.has(state)) {
        return state;
    }
    return state.isRoot ? undefined : stackAround(context, state.parent);
}

/** @type {(context: Context, transition: Transition) => boolean} */
function meetsConditions(context, { id, isRationed, except, targets, sparesItsTargets, pop, source }) {
    if (isRationed && context.ongoing?.cooldowns.has(id)) {
        return false;
    }
    const isActive = (/** @type {State} */ state) => context.active.includes(state);
    if (except.some(isActive) || (sparesItsTargets && targets.every(isActive))) {
        return false;
    }
    return !pop || stackAround(context, source) !== undefined;
}

/** @type {(definition: Definition, transition: Transition, otherwise: Stage) => Stage} */
function stagedTransition(definition, transition, otherwise) {
    const end = Object.assign(new Stage(), { transition });
    const next = transition.guard ? new Stager(definition, transition.guard, otherwise).guard(end) : end;
    if (!transition.hasConditions) {
        return next;
    }
    const closure = (/** @type {Context} */ context) => meetsConditions(context, transition);
    return Object.assign(new Stage(), { kind: KIND.CLOSURE, closure, next, otherwise });
}

/**
 * The first of the stages that run these blocks, and then try these transitions.
 * @type {(definition: Definition, blocks: Code[], transitions: Transition[]) => Stage}
 */
export function staged(definition, blocks, transitions) {
    for (const routine of new Footprint(definition, [...blocks, ...transitions.map(({ guard }) => guard)]).calls) {
        routine.site = siteFor(routine.name);
    }
    const tried = transitions.reduceRight((later, transition) => stagedTransition(definition, transition, later), END);
    return blocks.reduceRight((later, block) => new Stager(definition, block, later).block(), tried);
}
