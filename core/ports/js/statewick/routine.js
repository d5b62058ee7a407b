import { SHARED_SITE } from "./call_sites.js";
import { TAG_BITS } from "./stages.js";
import { hasRange } from "./values.js";

/** @typedef {import("./values.js").Field} Field */

/** So many fit a small integer. */
export const MOST_TAGS = 5;

/** A function of the host. */
export class Routine {
    /**
     * @param {{name: string, params: Field[], returns?: Field, task?: boolean, canFail?: boolean}} json
     * @param {number} index
     */
    constructor({ name, params, returns, task = false, canFail = true }, index) {
        // An engine learns only a name that is interned, as a key is.
        this.name = Object.keys({ [name]: true })[0];
        this.site = SHARED_SITE;
        this.index = index;
        /** Its place among the queries. */
        this.queryIndex = -1;
        /** The latest answer that was a number. A float that is passed or returned would be garbage. */
        this.number = NaN;
        /** What stands for it among a recorder's `calls`, if those are below `tagFitsBelow`. */
        this.tag = index + 1;
        this.tagFitsBelow = this.tag < 1 << TAG_BITS ? 1 << ((MOST_TAGS - 1) * TAG_BITS) : 0;
        this.takesAnyNumber = returns?.type === "float" && !hasRange(returns);
        this.isInt = returns?.type === "int";
        this.min = returns?.min ?? -Infinity;
        this.max = returns?.max ?? Infinity;
        this.params = params;
        this.returns = returns;
        this.task = task;
        this.canFail = canFail;
    }

    /**
     * Gives itself in place of a number. It must stay so short that an engine always inlines it.
     * @param {unknown} answer
     */
    hold(answer) {
        if (typeof answer !== "number") {
            return answer;
        }
        this.number = answer;
        return this;
    }

    /** Of a query for an int or a float: whether the number is sure to need no fault or warning. */
    holdsSoundAnswer() {
        const { number } = this;
        return (this.isInt === false || (number | 0) === number) && number >= this.min && number <= this.max;
    }
}
