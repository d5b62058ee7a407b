// Puts the chart's text into the player's language, and then fills in each `{name}`.
import { STRING_BYTES, bounded, overlongString } from "./operations.js";

/** @typedef {import("./context.js").Context} Context */

/** @type {(context: Context, name: string, prefixes: string[]) => string | undefined} */
function placeholder({ definition, values }, name, prefixes) {
    for (const prefix of prefixes) {
        const index = definition.variableIndices.get(prefix + name);
        const declared = index === undefined
            ? definition.constantsByName.get(prefix + name)
            : { type: definition.variables[index].type, value: values[index] };
        if (declared) {
            const { type, value } = declared;
            return type === "float" || type === "agent" || Array.isArray(value) ? undefined : String(value);
        }
    }
    return undefined;
}

/**
 * @param {Context} context
 * @param {string} text
 * @param {string[]} prefixes What to put before a name, in the order in which they are tried.
 */
export function translated(context, text, prefixes) {
    const translator = context.translator;
    const translation = text === "" ? text : translator?.(text);
    let added = 0;
    const template = typeof translation === "string" && translation !== "" ? translation : text;
    context.recorder?.translated(text, template);
    return bounded(template.replace(/\{([^{}]*)\}/g, (written, name) => {
        const value = placeholder(context, name, prefixes);
        added += value?.length ?? 0;
        if (added > STRING_BYTES) {
            throw overlongString();
        }
        return value ?? written;
    }));
}
