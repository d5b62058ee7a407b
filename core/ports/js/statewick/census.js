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
    #references = [];
    #pruneAt = 1000;
    #addedInThisGo = 0;

    /**
     * Returns whether there was room for it.
     * @param {Context} context
     */
    add(context) {
        if (this.#addedInThisGo++ === 0) {
            Promise.resolve().then(() => this.#endGo());
        }
        if (this.#addedInThisGo > MOST_IN_ONE_GO) {
            return false;
        }
        const reference = new WeakRef(context);
        this.#references.push(reference);
        this.listener?.added(context, reference);
        return true;
    }

    /** The oldest comes first. */
    contexts() {
        return this.#references.flatMap((reference) => reference.deref() ?? []);
    }

    #endGo() {
        this.#addedInThisGo = 0;
        if (this.#references.length >= this.#pruneAt) {
            this.#references = this.#references.filter((reference) => reference.deref());
            this.#pruneAt = Math.max(1000, 2 * this.#references.length);
        }
    }
}

export const census = new Census();
