// Checks the declarations and variants of an export, and gives each field its enum.
import { demand, quote } from "./errors.js";
import { isBuiltInEvent } from "./model.js";
import { suits } from "./values.js";

/** @typedef {import("./values.js").Field} Field */
/** @typedef {{index: number, value: any}} Override */
/** @typedef {{name: string, constants: Override[], variables: Override[], alarms: any[]}} Variant */

/** @type {<Item extends {name: string}>(items: Item[]) => Map<string, Item>} */
export function indexByName(items) {
    const index = new Map(items.map((item) => [item.name, item]));
    demand(index.size === items.length, "it declares a name twice");
    return index;
}

/** @type {(declared: Field, values: unknown[]) => void} */
function checkValues({ name, type }, values) {
    demand(values.every((each) => each === undefined || suits(each, type)),
        `a value of ${quote(name)} does not have its declared type`);
}

/** @type {(declared: any, enums: import("./values.js").Enumeration[]) => void} */
function linkEnum(declared, enums) {
    declared.enumeration = enums[declared.enum];
    demand(declared.enum === undefined || (declared.enumeration && declared.type === "string"),
        `${quote(declared.name)} has an enum that it cannot have`);
}

/** @type {(value: unknown) => unknown[]} */
function itemsOf(value) {
    return Array.isArray(value) ? value : [value];
}

/** @type {(json: any, variant: Variant) => void} */
function checkVariant(json, variant) {
    for (const list of /** @type {const} */ (["constants", "variables"])) {
        for (const { index, value } of variant[list]) {
            const declared = json[list][index];
            demand(declared && Array.isArray(value) === Array.isArray(declared.value),
                `the variant ${quote(variant.name)} has a value that fits nothing`);
            checkValues(declared, itemsOf(value));
        }
    }
}

/** @param {any} json It has the shape of an export. */
export function adoptDeclarations(json) {
    const { enums = [], variants = [] } = json;
    const adoptField = (/** @type {Field} */ field) => {
        const { name, type, value, min, max } = field;
        checkValues(field, [value, min, max]);
        demand(type === "int" || type === "float" || (min === undefined && max === undefined),
            `${quote(name)} is no number, but has a range`);
        linkEnum(field, enums);
    };
    for (const enumeration of enums) {
        const { name, values } = enumeration;
        demand(values.length > 0, `the enum ${quote(name)} has no values`);
        enumeration.names = new Set(values.map((/** @type {{name: string}} */ value) => value.name));
    }
    [json.variables, json.host, variants].forEach(indexByName);
    /** @type {Map<string, Field>} */
    const params = indexByName(json.params);
    json.variables.concat(json.params).forEach(adoptField);
    for (const constant of json.constants) {
        checkValues(constant, itemsOf(constant.value));
        linkEnum(constant, enums);
    }
    for (const { params: own, returns } of json.host) {
        own.concat(returns ?? []).forEach(adoptField);
    }
    const isListed = (/** @type {Field} */ param) => params.get(param.name)?.type === param.type;
    for (const { name, params: own } of json.events) {
        own.forEach(adoptField);
        demand(!isBuiltInEvent(name) && own.every(isListed), `the event ${quote(name)} does not agree with 'params'`);
    }
    for (const variant of variants) {
        checkVariant(json, variant);
    }
    for (const { source, state } of [json, ...variants].flatMap(({ alarms }) => alarms ?? [])) {
        demand(json.states[source] && json.states[state], "it refers to a state that it does not have");
    }
}

/** @type {(declared: object[], overrides: Override[]) => object[]} */
function overridden(declared, overrides) {
    const changed = declared.slice();
    for (const { index, value } of overrides) {
        changed[index] = { ...declared[index], value };
    }
    return changed;
}

/**
 * The export with a variant's values.
 * @type {(json: any, variant: Variant) => any}
 */
export function inVariant(json, { constants, variables, alarms }) {
    return {
        ...json, alarms,
        constants: overridden(json.constants, constants),
        variables: overridden(json.variables, variables),
    };
}
