/** A bad export or save, a missing host function, or a question about what the chart lacks. */
export class StatewickError extends Error {
    name = "StatewickError";
}

/** Ends the guard or block that is running. It is no Error, so it costs no stack trace. */
export class CodeFault {
    /** @param {string} reason */
    constructor(reason) {
        this.reason = reason;
    }
}

/** @param {string} name */
export function quote(name) {
    const shown = [...String(name)].map((letter) => (letter < " " ? " " : letter));
    return `'${shown.slice(0, 160).join("")}${shown.length > 160 ? "…" : ""}'`;
}

/** @param {string} finding */
export function damagedExport(finding) {
    return new StatewickError(`the export is damaged: ${finding}; export the chart again`);
}

/**
 * @param {unknown} holds
 * @param {string} otherwise What is wrong with the export.
 */
export function demand(holds, otherwise) {
    if (!holds) {
        throw damagedExport(otherwise);
    }
}
