/** @typedef {import("./index.js").Value} Value */
/** @typedef {import("./index.js").Values} Values */
/** @typedef {"bool" | "int" | "float" | "string" | "agent"} Type */
/** @typedef {{name: string, values: {name: string, id?: string}[], names: Set<Value>}} Enumeration */
/**
 * A variable, a param, or what a query returns.
 * @typedef {{name: string, type: Type, id?: string, formerIds?: string[], value?: Value, min?: number, max?: number,
 *     enumeration?: Enumeration, input?: true | "start"}} Field
 */

export const INT_MAX = 2147483647;
export const INT_MIN = -2147483648;

/** @type {Record<Type, Value>} */
export const ZERO = { bool: false, int: 0, float: 0, string: "", agent: null };
export const WITH_ARTICLE = { bool: "a bool", int: "an int", float: "a float", string: "a string", agent: "an agent" };

/**
 * Truncates to an int. NaN gives 0.
 * @param {number} number
 */
export function saturate(number) {
    if (number > INT_MAX) {
        return INT_MAX;
    }
    return number < INT_MIN ? INT_MIN : number | 0;
}

/**
 * @param {unknown} value
 * @param {Type} type
 * @returns {value is Value}
 */
export function suits(value, type) {
    switch (type) {
        case "bool":
            return typeof value === "boolean";
        case "int":
            return typeof value === "number" && (value | 0) === value;
        case "float":
            return typeof value === "number";
        default:
            return typeof value === "string" || (type === "agent" && value === null);
    }
}

/**
 * "an int" and so on, for what the game gave.
 * @param {unknown} value
 */
export function describeType(value) {
    const type = /** @type {Type[]} */ (Object.keys(ZERO)).find((each) => suits(value, each));
    if (type) {
        return WITH_ARTICLE[type];
    }
    return value === undefined ? "nothing" : "an object";
}

/**
 * As a chart would spell it.
 * @param {Value} value
 * @param {Type} type
 */
export function literal(value, type) {
    if (value === null) {
        return "nobody";
    }
    if (type === "float" && Number.isInteger(value)) {
        return Number(value).toFixed(1);
    }
    return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/**
 * The negated comparisons keep NaN from slipping past the range.
 * @param {{min?: number, max?: number}} range
 * @param {Value} value
 */
export function clamped({ min, max }, value) {
    if (min !== undefined && !(Number(value) >= min)) {
        return min;
    }
    return max !== undefined && !(Number(value) <= max) ? max : value;
}

/** @param {Field} field */
export function initialValue(field) {
    return clamped(field, field.value ?? ZERO[field.type]);
}

/** @param {Field} field */
export function hasRange({ min, max }) {
    return min !== undefined || max !== undefined;
}

/** @type {(field: Field, value: Value) => boolean} */
export function isInRange(field, value) {
    return Object.is(clamped(field, value), value);
}

/** @type {(fields: Field[], values: readonly Value[]) => boolean} */
export function areInRange(fields, values) {
    for (let position = 0; position < fields.length; ++position) {
        if (!isInRange(fields[position], values[position])) {
            return false;
        }
    }
    return true;
}

/**
 * "one of calm, angry" if the field has an enum that lacks the value.
 * @type {(field: Field, value: Value) => string | undefined}
 */
export function wantedInstead({ enumeration }, value) {
    return !enumeration || enumeration.names.has(value) ? undefined : `one of ${[...enumeration.names].join(", ")}`;
}

/**
 * @param {Field[]} fields
 * @param {readonly Value[]} values
 * @returns {Values}
 */
export function byName(fields, values) {
    return Object.fromEntries(fields.map((field, position) => [field.name, values[position]]));
}
