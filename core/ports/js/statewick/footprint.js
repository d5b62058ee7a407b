/** Given the same variables and active states, these give the same, and cannot fault. */
const STEADY = new Set([
    "lit", "var", "const", "count", "in", "self", "guard", "not", "and", "or", "cond", "eq", "ne", "lt", "le", "gt",
    "ge", "neg", "abs", "add", "sub", "mul", "min", "max", "float", "int", "round",
]);

/** What some code touches, with the named guards and actions that it uses. */
export class Footprint {
    /** @type {Set<number>} */
    reads = new Set();
    /** @type {Set<number>} */
    writes = new Set();
    /** @type {Set<import("./routine.js").Routine>} */
    calls = new Set();
    /** Whether it needs more than variables and states, or may fault. */
    isUnsteady = false;
    /** @type {Set<unknown>} Named code may use one part a million times. */
    _seen = new Set();

    /**
     * @param {import("./definition.js").Definition} definition
     * @param {(import("./model.js").Code | undefined)[]} codes
     */
    constructor(definition, codes) {
        this._definition = definition;
        codes.forEach((code) => code && this._add(code.tree));
    }

    /** @param {any[]} tree One that has been compiled, and so is sound. */
    _add(tree) {
        if (this._seen.has(tree)) {
            return;
        }
        this._seen.add(tree);
        const [op, first, second] = tree;
        const { host, guards, actions } = this._definition;
        this.isUnsteady ||= !STEADY.has(op) || (op === "add" && first === "string");
        if (op === "var") {
            this.reads.add(second);
        } else if (op === "assign") {
            this.writes.add(first);
        } else if (op === "query" || op === "command") {
            this.calls.add(host[op === "query" ? second : first]);
        } else if (op === "guard" || op === "action") {
            this._add((op === "guard" ? guards[second] : actions[first]).code.tree);
        }
        for (const part of tree) {
            if (Array.isArray(part)) {
                this._add(part);
            }
        }
    }
}
