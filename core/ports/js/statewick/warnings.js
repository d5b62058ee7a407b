// What a game may do, but no proof of its chart covers. Each gives a message once for a chart and a name.
import { quote } from "./errors.js";
import { isInRange } from "./values.js";

/** @typedef {import("./definition.js").Definition} Definition */
/** @typedef {import("./routine.js").Routine} Routine */
/** @typedef {import("./values.js").Field} Field */
/** @typedef {import("./values.js").Value} Value */

/** @type {(definition: Definition, kind: "variables" | "params" | "host", name: string) => boolean} */
function isFirst({ warned }, kind, name) {
    const isNew = !warned[kind].has(name);
    warned[kind].add(name);
    return isNew;
}

/** @type {(finding: string, remedy: string) => string} */
function warning(finding, remedy) {
    return `${finding}, which no proof covers; ${remedy} in the chart`;
}

/** @type {(definition: Definition, variable: Field, hasStarted: boolean) => string | undefined} */
export function warningAboutSet(definition, { name, input }, hasStarted) {
    const isAllowed = input === true || (input === "start" && !hasStarted);
    if (isAllowed || !definition.marksInputs || !isFirst(definition, "variables", name)) {
        return undefined;
    }
    return input === "start"
        ? warning(`the game set ${quote(name)} after the start`, "make it an input at any time")
        : warning(`the game set ${quote(name)}`, "make it an input");
}

/** @type {(definition: Definition, event: string, param: Field, value: Value) => string | undefined} */
export function warningAboutParam(definition, event, param, value) {
    return isInRange(param, value) || !isFirst(definition, "params", param.name)
        ? undefined
        : warning(`the param ${quote(param.name)} of ${quote(event)} was outside its range`, "widen the range");
}

/** @type {(definition: Definition, query: string, returns: Field, answer: Value) => string | undefined} */
export function warningAboutAnswer(definition, query, returns, answer) {
    return isInRange(returns, answer) || !isFirst(definition, "host", query)
        ? undefined
        : warning(`the game answered ${quote(query)} outside its range`, "widen the range");
}

/** @type {(definition: Definition, task: Routine) => string | undefined} */
export function warningAboutFailure(definition, { name, canFail }) {
    return canFail || !isFirst(definition, "host", name)
        ? undefined
        : warning(`the game failed the task ${quote(name)}`, "let it fail");
}
