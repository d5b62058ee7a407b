// Knows the machines that exist, for a reload and for the link, and keeps none of them alive.

/** @typedef {import("./context.js").Context} Context */
/**
 * @typedef {{added: (context: Context, reference: WeakRef<Context>) => void,
 *     faulted: (context: Context, message: string) => void}} CensusListener
 */

/** JavaScript keeps a weak reference's target until the running code returns to the event loop. */
export const MOST_IN_ONE_GO = 50000;

class Census {
    /** @type {CensusListener | undefined} */
    listener;
    /** @type {WeakRef<Context>[]} */
    _references = [];
    _pruneAt = 1000;
    _addedInThisGo = 0;

    /**
     * Returns whether there was room for it.
     * @param {Context} context
     */
    add(context) {
        if (this._addedInThisGo++ === 0) {
            Promise.resolve().then(() => this._endGo());
        }
        if (this._addedInThisGo > MOST_IN_ONE_GO) {
            return false;
        }
        const reference = new WeakRef(context);
        this._references.push(reference);
        this.listener?.added(context, reference);
        return true;
    }

    /** The oldest comes first. */
    contexts() {
        return this._references.flatMap((reference) => reference.deref() ?? []);
    }

    _endGo() {
        this._addedInThisGo = 0;
        if (this._references.length >= this._pruneAt) {
            this._references = this._references.filter((reference) => reference.deref());
            this._pruneAt = Math.max(1000, 2 * this._references.length);
        }
    }
}

export const census = new Census();
