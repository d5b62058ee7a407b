// Each operation of the language, with the types that it takes and the closure that computes it.
import { CodeFault } from "./errors.js";
import { saturate } from "./values.js";

/** @typedef {import("./model.js").Closure} Closure */

export const STRING_BYTES = 2 ** 20;
const TYPES = ["bool", "int", "float", "string", "agent"];
const INTS = ["int int int"];
const FLOATS = ["float float float"];
const ORDERINGS = ["bool int int", "bool float float"];
const EQUALITIES = TYPES.map((type) => `bool ${type} ${type}`);

/** @type {Map<string, (...operands: Closure[]) => Closure>} By "operation result operands...". */
export const OPERATIONS = new Map();

/**
 * @param {string} name
 * @param {string[]} signatures
 * @param {(...operands: Closure[]) => Closure} make
 */
function define(name, signatures, make) {
    for (const signature of signatures) {
        OPERATIONS.set(`${name} ${signature}`, make);
    }
}

/** @type {(number: number) => number} */
function divisor(number) {
    if (number === 0) {
        throw new CodeFault("division by zero");
    }
    return number;
}

export function overlongString() {
    return new CodeFault("a string grew past the limit of 1 MiB");
}

/** @param {string} text */
export function bounded(text) {
    if (text.length * 3 > STRING_BYTES && new TextEncoder().encode(text).length > STRING_BYTES) {
        throw overlongString();
    }
    return text;
}

// Unlike Math.min and Math.max, these two keep their left side when either is NaN.
/** @type {(left: number, right: number) => number} */
const lesser = (left, right) => (right < left ? right : left);
/** @type {(left: number, right: number) => number} */
const greater = (left, right) => (left < right ? right : left);
/** @type {(number: number) => number} */
const roundedAway = (number) => Math.sign(number) * Math.round(Math.abs(number));

define("eventName", ["string"], () => (context) => context.event.name);
define("eventSender", ["agent"], () => (context) => context.sender);
define("eventDt", ["int"], () => (context) => context.tickLength);
define("resumed", ["bool"], () => (context) => context.ongoing?.isResuming ?? false);
define("self", ["agent"], () => (context) => context.self);

define("not", ["bool bool"], (a) => (context) => !a(context));
define("eq", EQUALITIES, (a, b) => (context) => a(context) === b(context));
define("ne", EQUALITIES, (a, b) => (context) => a(context) !== b(context));
define("lt", ORDERINGS, (a, b) => (context) => a(context) < b(context));
define("le", ORDERINGS, (a, b) => (context) => a(context) <= b(context));
define("gt", ORDERINGS, (a, b) => (context) => a(context) > b(context));
define("ge", ORDERINGS, (a, b) => (context) => a(context) >= b(context));
define("cond", TYPES.map((type) => `${type} bool ${type} ${type}`),
    (condition, a, b) => (context) => (condition(context) ? a(context) : b(context)));

define("neg", ["int int"], (a) => (context) => saturate(-a(context)));
define("abs", ["int int"], (a) => (context) => saturate(Math.abs(a(context))));
define("add", INTS, (a, b) => (context) => saturate(a(context) + b(context)));
define("sub", INTS, (a, b) => (context) => saturate(a(context) - b(context)));
define("mul", INTS, (a, b) => (context) => saturate(a(context) * b(context)));
define("div", INTS, (a, b) => (context) => saturate(a(context) / divisor(b(context))));
define("rem", INTS, (a, b) => (context) => (a(context) % divisor(b(context))) | 0);

define("neg", ["float float"], (a) => (context) => -a(context));
define("abs", ["float float"], (a) => (context) => Math.abs(a(context)));
define("add", FLOATS, (a, b) => (context) => a(context) + b(context));
define("sub", FLOATS, (a, b) => (context) => a(context) - b(context));
define("mul", FLOATS, (a, b) => (context) => a(context) * b(context));
define("div", FLOATS, (a, b) => (context) => a(context) / divisor(b(context)));
define("rem", FLOATS, (a, b) => (context) => a(context) % divisor(b(context)));
define("min", [...INTS, ...FLOATS], (a, b) => (context) => lesser(a(context), b(context)));
define("max", [...INTS, ...FLOATS], (a, b) => (context) => greater(a(context), b(context)));

define("float", ["float int"], (a) => a);
define("int", ["int float"], (a) => (context) => saturate(a(context)));
define("round", ["int float"], (a) => (context) => saturate(roundedAway(a(context))));

define("add", ["string string string"], (a, b) => (context) => bounded(a(context) + b(context)));
define("len", ["int string"], (a) => (context) => [...a(context)].length);
define("str", ["string bool", "string int"], (a) => (context) => String(a(context)));

define("random", INTS, (a, b) => (context) => context.draw(a(context), b(context)));
define("chance", ["bool float"], (a) => (context) => context.chance(a(context)));

/** These cannot fault on numbers, so with constant operands they are worked out at load time. */
export const FOLDED = new Set(["neg", "add", "sub", "mul"]);

/** @type {Map<string, (left: Closure, right: any) => Closure>} Most guards compare with a constant. */
export const AGAINST_A_CONSTANT = new Map([
    ["eq", (a, b) => (context) => a(context) === b],
    ["ne", (a, b) => (context) => a(context) !== b],
    ["lt", (a, b) => (context) => a(context) < b],
    ["le", (a, b) => (context) => a(context) <= b],
    ["gt", (a, b) => (context) => a(context) > b],
    ["ge", (a, b) => (context) => a(context) >= b],
]);
