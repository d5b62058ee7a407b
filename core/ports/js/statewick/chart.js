import { adoptDeclarations, inVariant } from "./declarations.js";
import { Definition } from "./definition.js";
import { StatewickError, quote } from "./errors.js";
import { readFormat } from "./formats.js";

/** @typedef {import("./model.js").State} State */
/** @typedef {import("./index.js").Chart} PublicChart */

/** What a chart and its variants share. Each variant is built when first asked for, as a game may use few of many. */
class Family {
    /** @type {Map<string, Chart>} */
    #built = new Map();
    #json;
    #warned;

    /**
     * @param {any} json
     * @param {Definition} base
     */
    constructor(json, base) {
        this.#json = json.variants ? json : { variants: [] };
        this.#warned = base.warned;
    }

    /** @param {string} name */
    variant(name) {
        const chart = this.#built.get(name) ?? new Chart({ definition: this.#definitionOf(name), family: this });
        this.#built.set(name, chart);
        return chart;
    }

    /** @param {string} name */
    #definitionOf(name) {
        /** @type {import("./declarations.js").Variant[]} */
        const variants = this.#json.variants;
        const variant = variants.find((each) => each.name === name);
        if (!variant) {
            const names = variants.map((each) => each.name).join(", ");
            const remedy = names ? `name one of ${names}` : "the chart has none";
            throw new StatewickError(`unknown variant ${quote(name)}; ${remedy}`);
        }
        return new Definition(inVariant(this.#json, variant), this.#warned);
    }
}

/** @typedef {{definition: Definition, family: Family}} Member */

/** @type {(text: any) => Member} */
function load(text) {
    const json = readFormat(text, "export");
    adoptDeclarations(json);
    const definition = new Definition(json);
    return { definition, family: new Family(json, definition) };
}

/**
 * A loaded export, which any number of machines share.
 * @implements {PublicChart}
 */
export class Chart {
    /** @type {Map<string, State>} Full paths, and the tails that have been asked for. */
    #references = new Map();
    #family;

    /** @param {string | Member} source The text of an export, unless a family is making a variant. */
    constructor(source) {
        const isMember = typeof source === "object" && source?.family instanceof Family;
        const { definition, family } = isMember ? source : load(source);
        this.#family = family;
        this.definition = definition;
        this.id = this.definition.id;
        this.name = this.definition.name;
        for (const state of this.definition.states.slice(1).reverse()) {
            this.#references.set(state.path, state);
        }
    }

    /** @type {(name: string) => Chart} */
    variant(name) {
        return this.#family.variant(name);
    }

    /** @type {PublicChart["constant"]} */
    constant(name) {
        const constant = this.definition.constantsByName.get(name);
        if (!constant) {
            throw new StatewickError(`unknown constant ${quote(name)}`);
        }
        return Array.isArray(constant.value) ? constant.value.slice() : constant.value;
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
