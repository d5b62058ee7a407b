import { Footprint } from "./footprint.js";
import { staged } from "./staging.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").Code} Code */
/** @typedef {import("./model.js").State} State */

/** What a tick does while a leaf is the only active one. Each list of stages is given by its first. */
export class Frame {
    /**
     * @param {import("./definition.js").Definition} definition
     * @param {State} leaf
     */
    constructor(definition, leaf) {
        /** @type {Code[]} */
        const ticks = [];
        for (let state = leaf; state; state = /** @type {State} */ (state.isRoot ? undefined : state.parent)) {
            if (state.tick) {
                ticks.unshift(state.tick);
            }
        }
        const transitions = [...definition.tickEvent.candidatesAt(leaf), ...definition.noEvent.candidatesAt(leaf)];
        const { writes } = new Footprint(definition, [...ticks, ...transitions.map(({ guard }) => guard)]);
        const steady = new Set(transitions.filter(({ guard }) => {
            const { isUnsteady, reads } = new Footprint(definition, [guard]);
            return !isUnsteady && ![...reads].some((variable) => writes.has(variable));
        }));
        this.hasTicks = ticks.length > 0;
        /** The tick blocks, outermost first; the transitions on the tick; and the eventless ones. */
        this.whole = staged(definition, ticks, transitions);
        /** The transitions that no frame can enable, if they are not enabled before it. */
        this.steady = staged(definition, [], [...steady]);
        /** The whole without those. */
        this.quiet = staged(definition, ticks, transitions.filter((transition) => !steady.has(transition)));
    }
}

/**
 * Of a machine that has started. It has none unless one plain leaf is active.
 * @param {Context} context
 */
export function frameOf({ active, definition }) {
    const leaf = active[active.length - 1];
    return leaf.isPlain ? (leaf.frame ??= new Frame(definition, leaf)) : undefined;
}
