// The closures that call the game. Most calls have few arguments, and those need no list.
import { NONE } from "./context.js";
import { CALLBACK } from "./recorder.js";
import { hasRange, suits } from "./values.js";

/** @typedef {import("./model.js").Closure} Closure */
/** @typedef {import("./model.js").Routine} Routine */

/** @type {(operands: Closure[]) => Closure} */
export function listOf(operands) {
    return operands.length === 0 ? () => NONE : (context) => operands.map((operand) => operand(context));
}

/** @type {(routine: Routine, operands: Closure[]) => Closure} */
export function callOf(routine, operands) {
    const { name, index } = routine;
    const [first] = operands;
    if (operands.length === 0) {
        return (context) => {
            context.recorder?.callback(CALLBACK.call, index);
            return context.host[name]();
        };
    }
    if (operands.length === 1) {
        return (context) => {
            const value = first(context);
            context.recorder?.callback(CALLBACK.call, index);
            return context.host[name](value);
        };
    }
    const values = listOf(operands);
    return (context) => context.callHost(routine, values(context));
}

/** @type {(query: Routine, operands: Closure[]) => Closure} */
export function questionOf(query, operands) {
    const returns = /** @type {import("./values.js").Field} */ (query.returns);
    const { name } = query;
    const { type } = returns;
    const call = callOf(query, operands);
    if (operands.length > 0 || hasRange(returns) || returns.enumeration) {
        return (context) => context.takeAnswer(query, returns, call(context));
    }
    return (context) => {
        if (context.recorder || context.overrides) {
            return context.takeAnswer(query, returns, call(context));
        }
        const answer = context.host[name]();
        return suits(answer, type) ? answer : context.takeAnswer(query, returns, answer);
    };
}
