// The shapes of an export and of a save. A program wrote both, so any departure means damage.
import { fitsItsChecksum } from "./checksum.js";
import { StatewickError, quote } from "./errors.js";
import { INT_MAX, suits } from "./values.js";

/** The largest time that every runtime can hold exactly. */
export const END_OF_TIME = 2 ** 53;
/** Of exports and of saves. Every earlier one is read too. */
export const FORMAT_VERSION = 2;

/** A key that ends in `?` may be absent, and a shape that ends in `[]` is a list. */
const OBJECTS = new Map(Object.entries({
    export: `statewickEngine:version id:text name:text pacing:pacing tickEvery:count openEvents:flag
        variables:field[] constants:constant[] params:field[] events:event[] host:function[] guards:named[]
        actions:named[] states:state[] transitions:transition[] rules:rule[] enums?:enum[] alarms?:alarm[]
        variants?:variant[] checksum?:count`,
    enum: "name:text values:enumValue[]",
    enumValue: "name:text id?:text",
    field: `name:text type:type id?:text formerIds?:text[] value?:any min?:any max?:any enum?:count input?:input
        translate?:flag`,
    constant: "name:text type:type value:any enum?:count",
    event: "name:text params:field[] private?:flag id?:text",
    function: "name:text params:field[] returns?:field task?:flag canFail?:flag changes?:count[]",
    named: "name:text code:code",
    code: "text:text tree:any",
    state: `id:text formerIds?:text[] name:text parent:int kind?:kind outcome?:outcome initial?:count[] entry?:code
        exit?:code tick?:code leaveIf?:code task?:code timed?:flag rests?:flag data?:any`,
    transition: `id:text formerIds?:text[] from:count except?:count[] to?:count[] on?:any[] after?:code every?:code
        cooldown?:code if?:code weight?:code do?:code wildcard?:flag first?:flag internal?:flag reenter?:flag
        force?:flag push?:flag pop?:flag forget?:flag once?:flag resume?:flag cost?:number`,
    rule: "kind:promise condition?:code event?:text scope?:count note?:text",
    alarm: "source:count state:count at:int",
    variant: "name:text constants:override[] variables:override[] alarms:alarm[]",
    override: "index:count value:any",
    save: `statewickSave:version chart:text name?:text status:status time:time carry?:fraction random:random
        active:id[] history:memory[] stacks:memory[] variables:saved[] queue:waiting[] timers:waiting[]
        spentTimers:waiting[] cooldowns?:countdown[] clocks?:stateTime[] finishedTasks?:id[] paths?:any`,
    memory: "owner?:text states:id[] paused?:stateTime[]",
    stateTime: "state:text elapsed:time timers?:countdown[]",
    countdown: "transition:text left?:count",
    saved: "id?:text name:text type:type value?:any valueId?:text",
    timer: "transition:id source?:text sender?:agent left?:count",
    taskOutcome: "task:id failed?:flag sender?:agent",
    message: "event:id eventId?:text params?:saved[] sender?:agent label?:text to?:agent left?:count",
}).map(([shape, members]) => [shape, membersOf(members)]));

/** @type {Record<string, (value: unknown) => boolean>} */
const SCALARS = {
    any: () => true,
    text: (value) => suits(value, "string"),
    id: (value) => suits(value, "string") && value !== "",
    agent: (value) => suits(value, "agent"),
    flag: (value) => suits(value, "bool"),
    number: (value) => suits(value, "float"),
    int: (value) => suits(value, "int"),
    fraction: (value) => typeof value === "number" && Math.abs(value) < 1,
    version: wholeBetween(1, FORMAT_VERSION),
    count: wholeBetween(0, INT_MAX),
    time: wholeBetween(0, END_OF_TIME),
    random: wholeBetween(1, INT_MAX - 1),
    type: oneOf("bool", "int", "float", "string", "agent"),
    input: oneOf(true, "start"),
    pacing: oneOf("immediate", "stepped"),
    kind: oneOf("ordinary", "parallel", "final", "history", "deep-history", "choice"),
    outcome: oneOf("success", "failure"),
    promise: oneOf("always", "never", "possible", "alwaysPossible", "handled"),
    status: oneOf("not started", "running", "success", "failure"),
};

/** @param {string} description */
function membersOf(description) {
    return new Map(description.split(/\s+/).map((member) => {
        const [key, shape] = member.split(":");
        return [key.replace("?", ""), { shape, isRequired: !key.endsWith("?") }];
    }));
}

/** @type {(least: number, most: number) => (value: unknown) => boolean} */
function wholeBetween(least, most) {
    return (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
}

/** @type {(...words: unknown[]) => (value: unknown) => boolean} */
function oneOf(...words) {
    return (value) => words.includes(value);
}

/**
 * @param {any} value
 * @param {string} shape
 * @param {string} where
 * @returns {string | undefined} The first departure.
 */
function departure(value, shape, where) {
    const wrong = `${where} has a value that it cannot have`;
    if (shape.endsWith("[]")) {
        let finding = Array.isArray(value) ? undefined : wrong;
        for (let index = 0; !finding && index < value.length; ++index) {
            finding = departure(value[index], shape.slice(0, -2), `${where}[${index}]`);
        }
        return finding;
    }
    if (shape === "waiting") {
        const unlessTimer = value?.task === undefined ? "message" : "taskOutcome";
        return departure(value, value?.transition === undefined ? unlessTimer : "timer", where);
    }
    const members = OBJECTS.get(shape);
    if (!members) {
        return SCALARS[shape](value) ? undefined : wrong;
    }
    if (typeof value !== "object" || value === null) {
        return wrong;
    }
    for (const [key, member] of members) {
        const finding = key in value
            ? departure(value[key], member.shape, `${where}.${key}`)
            : member.isRequired && `${where} has no ${quote(key)}`;
        if (finding) {
            return finding;
        }
    }
    const unknown = Object.keys(value).find((key) => !members.has(key));
    return unknown === undefined ? undefined : `the key ${quote(unknown)} of ${where} is unknown`;
}

/**
 * JSON.parse lets a repeated key pass, so the keys of the text are counted against those of the result.
 * @param {string} text
 */
function parseJson(text) {
    let keys = 0;
    const json = JSON.parse(text.replace(/^\uFEFF/, ""), function (_key, value) {
        keys += Array.isArray(this) ? 0 : 1;
        return value;
    });
    const colons = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[^":]+/g, "").length;
    if (keys - 1 !== colons) {
        throw new SyntaxError("a key is repeated");
    }
    return json;
}

/**
 * @param {string} text
 * @param {"export" | "save"} format
 * @returns {any} JSON that has the format's shape.
 */
export function readFormat(text, format) {
    const [versionKey, remedy] = format === "export"
        ? ["statewickEngine", "export the chart again"]
        : ["statewickSave", "restore another one"];
    const damaged = (/** @type {string} */ finding) =>
        new StatewickError(`the ${format} is damaged: ${finding}; ${remedy}`);
    if (typeof text !== "string") {
        throw new StatewickError(`the ${format} was not given as a string; give the text of its file`);
    }
    let json;
    try {
        json = parseJson(text);
    } catch (error) {
        throw damaged(`it is cut short, or is not plain JSON (${/** @type {Error} */ (error).message})`);
    }
    const version = json?.[versionKey];
    if (version === undefined) {
        throw new StatewickError(`this is not a Statewick ${format}, for it has no ${quote(versionKey)}`);
    }
    if (typeof version === "number" && version > FORMAT_VERSION) {
        throw new StatewickError(`this ${format} has format version ${version}, which is newer than ` +
            `this runtime's ${FORMAT_VERSION}; update the runtime`);
    }
    const finding = departure(json, format, format);
    if (finding) {
        throw damaged(finding);
    }
    if (!fitsItsChecksum(json)) {
        throw damaged("it was edited, for it no longer fits its checksum");
    }
    return json;
}
