// Plays guards and tick blocks as a graph of stages, since calling a closure costs more than most of them do.
// It imports nothing, as only then does esbuild put each constant's value in its place.

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").Transition} Transition */

// The kinds of stage.
/** Its `transition` is enabled, or none is. */
const OUTCOME = 0;
const COMMAND = 1;
/** Compares the answer with the bound. */
const NUMBER_QUERY = 2;
const BOOL_QUERY = 3;
/** Compares the first operand with the bound. */
const NUMBER = 4;
/** Reads the first operand, which is a variable. */
const BOOL = 5;
/** Runs any other test, or any other statement. */
const CLOSURE = 6;

// An operand's source is the index of a variable, or one of these.
const CONSTANT = -1;
const DT = -2;

export const KIND = { COMMAND, NUMBER_QUERY, BOOL_QUERY, NUMBER, BOOL, CLOSURE };
export const SOURCE = { CONSTANT, DT };
/** Of a routine's tag, among a recorder's `calls`. */
export const TAG_BITS = 6;

/** One call or test. All kinds have one class, so that an engine sees one shape. */
export class Stage {
    constructor() {
        this.kind = OUTCOME;
        /** @type {import("./routine.js").Routine} Of a command or a query. */
        this.routine = /** @type {any} */ (undefined);
        this.arity = 0;
        // Each operand has a source, and a value if it is a constant.
        this.firstSource = CONSTANT;
        /** @type {unknown} */
        this.first = undefined;
        this.secondSource = CONSTANT;
        /** @type {unknown} */
        this.second = undefined;
        this.boundSource = CONSTANT;
        this.bound = NaN;
        /** @type {Stage} After a command, after true, and after a number that equals the bound. */
        this.next = this;
        /** @type {Stage} */
        this.ifLess = this;
        /** @type {Stage} */
        this.ifGreater = this;
        /** @type {Stage} After anything else, such as false or NaN. */
        this.otherwise = this;
        /** @type {import("./model.js").Closure} */
        this.closure = () => true;
        /** @type {Transition | undefined} */
        this.transition = undefined;
        /** @type {any} The guard or block that it is a part of. */
        this.code = undefined;
        /** @type {Stage} What comes after that. */
        this.afterFault = this;
    }
}

/** Where no transition is enabled. */
export const END = new Stage();

/** @type {(context: Context, source: number) => any} */
const read = (context, source) => (source < 0 ? context.tickLength : context.values[source]);

/**
 * Plays stages until a transition is enabled, and returns that. It is one function, since an engine may not inline a
 * helper, and a float that is then passed to it is garbage. Commands and queries are a fifth quicker for being apart.
 * @type {(context: Context, first: Stage) => Transition | undefined}
 */
export function play(context, first) {
    for (let stage = first; ;) {
        const { kind } = stage;
        if (kind === OUTCOME) {
            return stage.transition;
        }
        const { recorder } = context;
        if (recorder !== undefined && kind <= BOOL_QUERY) {
            // This is what `calling` does first. A game that has run unrecorded would not have that inlined.
            if (recorder.calls < stage.routine.tagFitsBelow) {
                recorder.calls = (recorder.calls << TAG_BITS) | stage.routine.tag;
            } else {
                recorder.calling(stage.routine);
            }
        }
        try {
            if (kind === COMMAND) {
                const { routine, firstSource, secondSource } = stage;
                routine.site(routine, context.host, stage.arity,
                    firstSource === CONSTANT ? stage.first : read(context, firstSource),
                    secondSource === CONSTANT ? stage.second : read(context, secondSource));
                stage = stage.next;
                continue;
            }
            let number;
            if (kind <= BOOL_QUERY) {
                const { routine, firstSource, secondSource } = stage;
                const given = routine.site(routine, context.host, stage.arity,
                    firstSource === CONSTANT ? stage.first : read(context, firstSource),
                    secondSource === CONSTANT ? stage.second : read(context, secondSource));
                if (kind === BOOL_QUERY) {
                    stage = context.takeBool(routine, given) === true ? stage.next : stage.otherwise;
                    continue;
                }
                if (given !== routine || context.overrides !== undefined ||
                    (routine.takesAnyNumber === false && !routine.holdsSoundAnswer())) {
                    routine.hold(context.takeAnswer(routine, given));
                } else if (context.recorder !== undefined) {
                    context.recorder.answeredNumber(routine);
                }
                number = routine.number;
            } else if (kind === NUMBER) {
                number = +read(context, stage.firstSource);
            } else {
                const value = kind === BOOL ? context.values[stage.firstSource] : stage.closure(context);
                stage = value === true ? stage.next : stage.otherwise;
                continue;
            }
            const bound = stage.boundSource === CONSTANT ? stage.bound : +read(context, stage.boundSource);
            if (number < bound) {
                stage = stage.ifLess;
            } else if (number > bound) {
                stage = stage.ifGreater;
            } else {
                stage = number === bound ? stage.next : stage.otherwise;
            }
        } catch (error) {
            context.survive(error, stage.code);
            stage = stage.afterFault;
        }
    }
}
