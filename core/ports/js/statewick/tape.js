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
    _numbers;
    _length;
    _keptLength;
    _answerCount;
    _textCount = 0;
    _keptTexts = 0;
    /** @type {Float64Array} The earlier entries. */
    _archive;
    _archived = 0;
    /** @type {string[]} */
    _texts = [];
    /** @type {Map<Routine, unknown> | undefined} The last answers that are no numbers. */
    _textAnswers;
    _host;

    /**
     * @param {string[]} opening The lines that bring a machine to where it begins.
     * @param {Routine[]} host
     * @param {Tape} [spent] One whose memory it takes over.
     */
    constructor(opening, host, spent) {
        this.opening = opening;
        this._host = host;
        this._length = this._keptLength = this._answerCount = host.length;
        this._numbers = spent ? spent._numbers : new Float64Array(host.length + BATCH + 8);
        this._archive = spent ? spent._archive : NO_NUMBERS;
        this.forgetAnswers();
    }

    forgetAnswers() {
        this._numbers.fill(NaN, 0, this._answerCount);
        this._textAnswers = undefined;
    }

    /**
     * Remembers an answer, and returns whether it differs from the last.
     * @type {(query: Routine, answer: import("./values.js").Value) => boolean}
     */
    isNews(query, answer) {
        if (typeof answer === "string" || answer === null) {
            const answers = (this._textAnswers ??= new Map());
            return answers.get(query) !== answer && Boolean(answers.set(query, answer));
        }
        const isSame = Object.is(this._numbers[query.index], Number(answer)) && !Number.isNaN(answer);
        this._numbers[query.index] = Number(answer);
        return !isSame;
    }

    /** @param {string} line */
    addLine(line) {
        this._textCount = this._texts.push(line);
        this._add(TEXT);
    }

    /** @param {number} milliseconds */
    addWait(milliseconds) {
        this._add(milliseconds);
    }

    /** @type {(query: Routine, answer: number) => void} */
    addStub(query, answer) {
        this._add(TEXT - 1 - query.index);
        this._numbers[this._length++] = answer;
    }

    /** What has been added so far outlasts takeBack(). */
    keep() {
        const count = this._length - this._answerCount;
        if (count >= BATCH) {
            const archive = (this._archive = withRoomFor(this._archive, this._archived + count));
            for (let at = this._answerCount; at < this._length; ++at) {
                archive[this._archived++] = this._numbers[at];
            }
            this._length = this._answerCount;
        }
        this._keptLength = this._length;
        this._keptTexts = this._textCount;
    }

    takeBack() {
        this._length = this._keptLength;
        this._texts.length = this._textCount = this._keptTexts;
    }

    /** @returns {Place} */
    end() {
        return { number: this._archived + this._length - this._answerCount, text: this._textCount };
    }

    /** @param {Place} from */
    spell({ number: at, text } = { number: 0, text: 0 }) {
        const end = this.end().number;
        const next = () =>
            (at < this._archived ? this._archive[at++] : this._numbers[at++ - this._archived + this._answerCount]);
        const lines = [];
        while (at < end) {
            const entry = next();
            if (entry >= TEXT) {
                lines.push(entry === TEXT ? this._texts[text++] : `wait ${entry}ms`);
            } else {
                const query = this._host[TEXT - 1 - entry];
                const answer = next();
                lines.push(stubLine(query, query.returns?.type === "bool" ? answer === 1 : answer));
            }
        }
        return lines;
    }

    /** @param {number} entry It leaves room for one more number. */
    _add(entry) {
        if (this._length + 2 > this._numbers.length) {
            this._numbers = withRoomFor(this._numbers, this._length + 2);
        }
        this._numbers[this._length++] = entry;
        ++this.lines;
    }
}
