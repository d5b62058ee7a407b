import { MOST_IN_ONE_GO, census } from "./census.js";
import { adoptDeclarations, inVariant } from "./declarations.js";
import { Definition } from "./definition.js";
import { StatewickError, quote } from "./errors.js";
import { readFormat } from "./formats.js";
import { Past } from "./past.js";
import { demandMovable, moveToTheirCharts } from "./reloading.js";

/** @typedef {import("./index.js").Chart} PublicChart */
/** @typedef {import("./declarations.js").Variant} Variant */

/** One version of a chart. Each variant is built when first asked for, as a game may use few of many. */
class Export {
    _json;

    /**
     * @param {string} text
     * @param {Past} past
     */
    constructor(text, past) {
        const json = readFormat(text, "export");
        adoptDeclarations(json);
        this.text = text;
        this.base = new Definition(json, past);
        this._json = json.variants ? json : { variants: [] };
    }

    /** @param {string} name */
    variant(name) {
        /** @type {Variant[]} */
        const variants = this._json.variants;
        const variant = variants.find((each) => each.name === name);
        if (!variant) {
            const names = variants.map((each) => each.name).join(", ");
            const remedy = names ? `name one of ${names}` : "the chart has none";
            throw new StatewickError(`unknown variant ${quote(name)}; ${remedy}`);
        }
        return new Definition(inVariant(this._json, variant), this.base.past, this.base.warned);
    }

    /** Leaves its names to the versions that follow. */
    retire() {
        const { past, states, variables } = this.base;
        past.rememberStates(states.slice(1));
        past.rememberVariables([["", variables], ...this._json.variants.map((/** @type {Variant} */ variant) =>
            [variant.name, inVariant(this._json, variant).variables])]);
    }
}

/** What a chart and its variants share. */
class Family {
    /** @type {Map<string, Chart>} */
    variants = new Map();
    /** Whether it has machines that the census had no room for. */
    hasUncounted = false;

    /**
     * @param {Chart} base
     * @param {string} text
     */
    constructor(base, text) {
        this.base = base;
        this.export = new Export(text, new Past());
    }

    /** @param {string} text */
    reload(text) {
        const newer = new Export(text, this.export.base.past);
        const { id, name } = this.base;
        if (newer.base.id !== id) {
            throw new StatewickError(`this is an export of another chart, ${quote(newer.base.name)} with the id ` +
                `${quote(newer.base.id)}, and not of ${quote(name)} with the id ${quote(id)}; load it as a new chart`);
        }
        const definitions = new Map([[this.base, newer.base]]);
        this.variants.forEach((chart, variant) => definitions.set(chart, newer.variant(variant)));
        const contexts = census.contexts().filter(({ chart }) => chart.family === this);
        contexts.forEach((context) => demandMovable(context, newer.base));
        this.export.retire();
        this.export = newer;
        definitions.forEach((definition, chart) => Object.assign(chart, { definition }));
        const losses = moveToTheirCharts(contexts);
        return this.hasUncounted
            ? [...losses, `machines beyond the first ${MOST_IN_ONE_GO} that were made in one go keep the old chart`]
            : losses;
    }
}

/**
 * A loaded export, which any number of machines share.
 * @implements {PublicChart}
 */
export class Chart {
    /** @param {string | {family: Family, variant: string}} source The text of an export, unless it is a variant. */
    constructor(source) {
        const member = typeof source === "object" && source?.family instanceof Family ? source : undefined;
        /** @type {Family} */
        this.family = member?.family ?? new Family(this, /** @type {string} */ (source));
        this.variantName = member?.variant ?? "";
        /** @type {Definition} */
        this.definition = member ? this.family.export.variant(member.variant) : this.family.export.base;
    }

    get id() {
        return this.definition.id;
    }

    get name() {
        return this.definition.name;
    }

    /** @type {(name: string) => Chart} */
    variant(name) {
        const chart = this.family.variants.get(name) ?? new Chart({ family: this.family, variant: name });
        this.family.variants.set(name, chart);
        return chart;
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
        return this.definition.stateCalled(state).data;
    }

    /** @type {PublicChart["reload"]} */
    reload(text) {
        return this.family.reload(text);
    }
}
