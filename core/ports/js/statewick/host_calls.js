// The closures that call the game. Most calls have few arguments, and those need no list.
import { MOST_ARGUMENTS } from "./call_sites.js";
import { NONE } from "./lists.js";

/** @typedef {import("./model.js").Closure} Closure */
/** @typedef {import("./routine.js").Routine} Routine */

/** @type {(operands: Closure[]) => Closure} */
export function listOf(operands) {
    return operands.length === 0 ? () => NONE : (context) => operands.map((operand) => operand(context));
}

/** @type {(routine: Routine, operands: Closure[]) => Closure} */
export function callOf(routine, operands) {
    if (operands.length > MOST_ARGUMENTS) {
        const values = listOf(operands);
        return (context) => context.callHost(routine, values(context));
    }
    const [first, second] = operands;
    return (context) => {
        const a = first?.(context);
        const b = second?.(context);
        context.recorder?.calling(routine);
        return routine.site(routine, context.host, operands.length, a, b);
    };
}

/** @type {(query: Routine, operands: Closure[]) => Closure} */
export function questionOf(query, operands) {
    const call = callOf(query, operands);
    return (context) => context.takeAnswer(query, call(context));
}
