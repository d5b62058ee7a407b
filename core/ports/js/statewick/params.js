// Makes the lists that hold an event's params. A list that has served is used again, by any machine.
import { quote } from "./errors.js";
import { NONE, truncate } from "./lists.js";
import { WITH_ARTICLE, describeType, suits, wantedInstead } from "./values.js";

/** @typedef {import("./model.js").Closure} Closure */
/** @typedef {import("./values.js").Value} Value */

const MOST_SPARE = 1024;
/** @type {Value[][]} */
const spare = [];

/** @param {readonly Value[]} params Nothing may hold it any more. */
export function recycleParams(params) {
    if (params !== NONE && spare.length < MOST_SPARE) {
        spare.push(/** @type {Value[]} */ (params));
    }
}

function emptyList() {
    const list = spare.pop() ?? [null];
    truncate(list, 0);
    return list;
}

/** @type {(operands: Closure[]) => Closure} */
export function paramsOf(operands) {
    return operands.length === 0 ? () => NONE : (context) => {
        const list = emptyList();
        for (const operand of operands) {
            list.push(operand(context));
        }
        return list;
    };
}

/** @type {(event: {name: string}, param: {name: string}) => string} */
function describeParam(event, param) {
    return `the param ${quote(param.name)} of ${quote(event.name)}`;
}

/**
 * @param {import("./model.js").Event} event
 * @param {import("./values.js").Values} given
 * @returns {Value[] | string} The params in their declared order, or a complaint.
 */
export function arrangeParams(event, given) {
    const { params, paramNames } = event;
    /** @type {any[]} */
    const arranged = emptyList();
    for (const param of params) {
        arranged.push(param.value);
    }
    for (const name in given) {
        if (Object.prototype.hasOwnProperty.call(given, name)) {
            const position = paramNames.indexOf(name);
            if (position < 0) {
                return `the event ${quote(event.name)} has no param ${quote(name)}`;
            }
            const value = given[name];
            arranged[position] = value === undefined ? arranged[position] : value;
        }
    }
    for (let position = 0; position < params.length; ++position) {
        const param = params[position];
        const value = arranged[position];
        if (!suits(value, param.type)) {
            const finding = value === undefined ? "is missing" : `was given ${describeType(value)}`;
            return `${describeParam(event, param)} ${finding}; give it ${WITH_ARTICLE[param.type]}`;
        }
    }
    for (let position = 0; position < params.length; ++position) {
        const wanted = wantedInstead(params[position], arranged[position]);
        if (wanted) {
            const finding = `was given ${quote(String(arranged[position]))}`;
            return `${describeParam(event, params[position])} ${finding}; give it ${wanted}`;
        }
    }
    return arranged;
}
