import { Definition } from "./definition.js";
import { StatewickError, quote } from "./errors.js";
import { readFormat } from "./formats.js";

/** @typedef {import("./model.js").State} State */
/** @typedef {import("./index.js").Chart} PublicChart */

/**
 * A loaded export, which any number of machines share.
 * @implements {PublicChart}
 */
export class Chart {
    /** @type {Map<string, State>} Full paths, and the tails that have been asked for. */
    #references = new Map();

    /** @param {string} text */
    constructor(text) {
        this.definition = new Definition(readFormat(text, "export"));
        this.id = this.definition.id;
        this.name = this.definition.name;
        for (const state of this.definition.states.slice(1).reverse()) {
            this.#references.set(state.path, state);
        }
    }

    /** @param {string} state */
    data(state) {
        return this.stateCalled(state).data;
    }

    /** @param {string} reference A full path, or a tail that fits one state. */
    stateCalled(reference) {
        const known = this.#references.get(reference);
        if (known) {
            return known;
        }
        const [state, rival] = this.definition.states.filter(({ path }) => path.endsWith(`/${reference}`));
        if (!state || rival) {
            throw new StatewickError(rival
                ? `${quote(reference)} fits both ${quote(state.path)} and ${quote(rival.path)}; give more of its path`
                : `unknown state ${quote(reference)}`);
        }
        this.#references.set(reference, state);
        return state;
    }
}
