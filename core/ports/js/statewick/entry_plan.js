/** @typedef {import("./model.js").State} State */

/** Works out which states a transition enters, in document order. */
export class EntryPlan {
    /** @type {State[]} */
    states = [];
    usesHistory = false;
    _memories;

    /** @param {Map<State, State[]>} memories */
    constructor(memories) {
        this._memories = memories;
    }

    /**
     * Replaces each history by what it stands for.
     * @type {(targets: State[]) => State[]}
     */
    effective(targets) {
        return targets.flatMap((target) => {
            if (!target.isHistory) {
                return target;
            }
            this.usesHistory = true;
            const remembered = (this._memories.get(target.parent) ?? []).filter((state) =>
                (target.kind === "deep-history" ? state.isLeaf : state.parent === target.parent));
            return remembered.length > 0 ? remembered : this.effective(target.initial);
        });
    }

    /**
     * Adds what is entered below a state; with no targets, its initial states.
     * @type {(state: State, targets: State[]) => EntryPlan}
     */
    descend(state, targets) {
        const wanted = this.effective(targets.length > 0 ? targets : state.initial);
        for (const child of state.children) {
            if (child.isRegion || (!state.isParallel && child.isOrHolds(wanted[0]))) {
                this.states.push(child);
                this.descend(child, wanted.filter((target) => child.holds(target)));
            }
        }
        return this;
    }
}
