/** @typedef {import("./model.js").State} State */

/** What a tick does while a leaf is the only active one. */
export class Frame {
    /** @type {import("./model.js").Code[]} Outermost first. */
    ticks = [];
    /** Without this, other leaves are active too, or the leaf draws lots, and a tick takes the long way. */
    isUsable = true;

    /**
     * @param {import("./definition.js").Definition} definition
     * @param {State} leaf
     */
    constructor({ tickEvent, noEvent }, leaf) {
        /** Those on the tick, and then the eventless ones. */
        this.transitions = [...tickEvent.candidatesAt(leaf), ...noEvent.candidatesAt(leaf)];
        for (let state = leaf; state; state = /** @type {State} */ (state.isRoot ? undefined : state.parent)) {
            this.isUsable &&= !state.isParallel && state.kind !== "choice";
            if (state.tick) {
                this.ticks.unshift(state.tick);
            }
        }
    }
}
