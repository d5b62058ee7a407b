// How a scenario spells names, values and what is true of a machine.

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./values.js").Type} Type */
/** @typedef {import("./values.js").Value} Value */

const WORD = /^[A-Za-z_][A-Za-z0-9_]*$/;
/** Every control character but a tab and a line feed, which alone have escapes. */
const UNWRITABLE = /[^\t\n -\uffff]/g;
/** No literal gives it, but this product does. */
const INFINITY = "1e308 * 10.0";

/** @param {Value} value */
export function canBeWritten(value) {
    return typeof value !== "string" || value.search(UNWRITABLE) < 0;
}

/** @param {string} text */
export function quoted(text) {
    const escaped = text.replace(UNWRITABLE, " ").replace(/["\\]/g, "\\$&");
    return `"${escaped.replace(/\n/g, "\\n").replace(/\t/g, "\\t")}"`;
}

/** @param {string} name */
export function writtenName(name) {
    return WORD.test(name) ? name : quoted(name);
}

/** @type {(number: number) => string} */
function writtenFloat(number) {
    if (Number.isNaN(number)) {
        return `${INFINITY} * 0.0`;
    }
    if (number < 0 || Object.is(number, -0)) {
        return `-${writtenFloat(-number)}`;
    }
    const digits = number === Infinity ? INFINITY : String(number);
    return /[.e]/.test(digits) ? digits : `${digits}.0`;
}

/** @type {(value: Value, type: Type) => string} */
export function writtenValue(value, type) {
    if (typeof value === "string") {
        return quoted(value);
    }
    return type === "float" ? writtenFloat(Number(value)) : String(value ?? "nobody");
}

/** @type {(event: import("./model.js").Event, params: readonly Value[], sender: string | null) => string} */
export function sendLine(event, params, sender) {
    const given = event.params.map(({ name, type }, at) => `${name}: ${writtenValue(params[at], type)}`);
    const list = given.length > 0 ? `(${given.join(", ")})` : "";
    return `send ${writtenName(event.name)}${list}${sender === null ? "" : ` from ${quoted(sender)}`}`;
}

/** @type {(word: "set" | "setup", variable: import("./values.js").Field, value: Value) => string} */
export function setLine(word, { name, type }, value) {
    return `${word} ${writtenName(name)} = ${writtenValue(value, type)}`;
}

/**
 * A bool is given as 1 or 0.
 * @type {(query: import("./routine.js").Routine, answer: number | string | null) => string}
 */
export function stubLine({ name, returns }, answer) {
    const type = returns?.type ?? "bool";
    return `stub ${name} = ${writtenValue(type === "bool" ? answer === 1 : answer, type)}`;
}

/** @type {(callback: string, number: number, line: string) => string} */
export function duringLine(callback, number, line) {
    return `during ${callback}${number > 1 ? ` ${number}` : ""}: ${line}`;
}

/** @param {import("./model.js").State[]} active */
export function statesLine(active) {
    let line = "";
    for (const state of active) {
        if (state.isLeaf) {
            state.expectation ??= `expect in(${quoted(state.path)})`;
            line = line === "" ? state.expectation : `${line} &&${state.expectation.slice("expect".length)}`;
        }
    }
    return line;
}

/**
 * The lines that expect the present states and variables. None before the start, which they would bring about.
 * @param {Context} context
 */
export function expectations(context) {
    if (context.status === "not started") {
        return [];
    }
    const lines = [statesLine(context.active)];
    context.definition.variables.forEach(({ name, type }, index) => {
        const value = context.values[index];
        // NaN equals nothing.
        if (canBeWritten(value) && !Number.isNaN(value)) {
            lines.push(`expect ${WORD.test(name) ? `${name} ==` : `${quoted(name)} =`} ${writtenValue(value, type)}`);
        }
    });
    return lines;
}
