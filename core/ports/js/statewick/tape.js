// Holds a stretch of a recording. What comes in every frame is kept as numbers, and spelled out only when it is read.
import { stubLine } from "./scenario_words.js";

/** @typedef {import("./model.js").Routine} Routine */
/** @typedef {{number: number, text: number}} Place */

/** Stands for the next of the texts. A number above it is a wait; one below it is a query, whose answer follows. */
const TEXT = -1;
const NO_NUMBERS = new Float64Array(0);
/** How many numbers gather before they are put away. */
const BATCH = 32;

/** @type {(numbers: Float64Array, length: number) => Float64Array} */
function withRoomFor(numbers, length) {
    if (length <= numbers.length) {
        return numbers;
    }
    const larger = new Float64Array(2 * length);
    larger.set(numbers);
    return larger;
}

export class Tape {
    /** What it counts for against the limit. */
    lines = 0;
    /**
     * @type {Float64Array} Each query's last answer, by its index, and then the newest entries. It is small, so that
     * those of thousands of machines stay in the cache.
     */
    #numbers;
    #length;
    #keptLength;
    #answerCount;
    #textCount = 0;
    #keptTexts = 0;
    /** @type {Float64Array} The earlier entries. */
    #archive;
    #archived = 0;
    /** @type {string[]} */
    #texts = [];
    /** @type {Map<Routine, unknown> | undefined} The last answers that are no numbers. */
    #textAnswers;
    #host;

    /**
     * @param {string[]} opening The lines that bring a machine to where it begins.
     * @param {Routine[]} host
     * @param {Tape} [spent] One whose memory it takes over.
     */
    constructor(opening, host, spent) {
        this.opening = opening;
        this.#host = host;
        this.#length = this.#keptLength = this.#answerCount = host.length;
        this.#numbers = spent ? spent.#numbers : new Float64Array(host.length + BATCH + 8);
        this.#archive = spent ? spent.#archive : NO_NUMBERS;
        this.forgetAnswers();
    }

    forgetAnswers() {
        this.#numbers.fill(NaN, 0, this.#answerCount);
        this.#textAnswers = undefined;
    }

    /**
     * Remembers an answer, and returns whether it differs from the last.
     * @type {(query: Routine, answer: import("./values.js").Value) => boolean}
     */
    isNews(query, answer) {
        if (typeof answer === "string" || answer === null) {
            const answers = (this.#textAnswers ??= new Map());
            return answers.get(query) !== answer && Boolean(answers.set(query, answer));
        }
        const isSame = Object.is(this.#numbers[query.index], Number(answer)) && !Number.isNaN(answer);
        this.#numbers[query.index] = Number(answer);
        return !isSame;
    }

    /** @param {string} line */
    addLine(line) {
        this.#textCount = this.#texts.push(line);
        this.#add(TEXT);
    }

    /** @param {number} milliseconds */
    addWait(milliseconds) {
        this.#add(milliseconds);
    }

    /** @type {(query: Routine, answer: number) => void} */
    addStub(query, answer) {
        this.#add(TEXT - 1 - query.index);
        this.#numbers[this.#length++] = answer;
    }

    /** What has been added so far outlasts takeBack(). */
    keep() {
        const count = this.#length - this.#answerCount;
        if (count >= BATCH) {
            const archive = (this.#archive = withRoomFor(this.#archive, this.#archived + count));
            for (let at = this.#answerCount; at < this.#length; ++at) {
                archive[this.#archived++] = this.#numbers[at];
            }
            this.#length = this.#answerCount;
        }
        this.#keptLength = this.#length;
        this.#keptTexts = this.#textCount;
    }

    takeBack() {
        this.#length = this.#keptLength;
        this.#texts.length = this.#textCount = this.#keptTexts;
    }

    /** @returns {Place} */
    end() {
        return { number: this.#archived + this.#length - this.#answerCount, text: this.#textCount };
    }

    /** @param {Place} from */
    spell({ number: at, text } = { number: 0, text: 0 }) {
        const end = this.end().number;
        const next = () =>
            (at < this.#archived ? this.#archive[at++] : this.#numbers[at++ - this.#archived + this.#answerCount]);
        const lines = [];
        while (at < end) {
            const entry = next();
            if (entry >= TEXT) {
                lines.push(entry === TEXT ? this.#texts[text++] : `wait ${entry}ms`);
            } else {
                const query = this.#host[TEXT - 1 - entry];
                const answer = next();
                lines.push(stubLine(query, query.returns?.type === "bool" ? answer === 1 : answer));
            }
        }
        return lines;
    }

    /** @param {number} entry It leaves room for one more number. */
    #add(entry) {
        if (this.#length + 2 > this.#numbers.length) {
            this.#numbers = withRoomFor(this.#numbers, this.#length + 2);
        }
        this.#numbers[this.#length++] = entry;
        ++this.lines;
    }
}
