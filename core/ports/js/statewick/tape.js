// Holds a recording in two halves. Nothing is spelled out before it is read, and what comes often is kept as bytes.
// It imports nothing, as only then does esbuild put each constant's value in its place.

/** @typedef {import("./definition.js").Definition} Definition */
/** @typedef {import("./routine.js").Routine} Routine */
/** @typedef {string | number | (() => string)} Line A number is a wait. */
/**
 * `opening` gives the lines that bring a machine to where it begins.
 * @typedef {{opening: () => string[], bytes: Uint8Array, length: number, lines: Line[]}} Half
 */
/** @typedef {{half: Half, at: number}} Place */
/**
 * @typedef {{line: (line: Line) => string, states: (active: import("./model.js").State[]) => string,
 *     answer: (query: Routine, call: number, answer: number) => string}} Speller
 */

// An entry is a byte below LINE, which is a wait; or else one of these kinds, another byte and a double.
/** The double is the place of a line. */
const LINE = 128;
/** The double is the index of the only active leaf. */
const LEAF = 129;
/** Plus the query's place. The byte says which of its calls it was, and the double is the answer. */
const STUB = 130;
const MOST_IN_A_BYTE = 255;
const DOUBLE = 8;
const ENTRY = 2 + DOUBLE;
const BATCH = 1024;
const SLAB = 65536;
const NO_BYTES = new Uint8Array(0);
const scratch = new DataView(new ArrayBuffer(DOUBLE));

/** Pads are cut from slabs, so that those of thousands of machines lie on few pages of memory. */
const free = { slab: new DataView(NO_BYTES.buffer), from: 0, to: 0 };

/**
 * A tape's pad holds each query's last answer, and then the newest entries, until a batch of them is put away.
 * It is a recorder's base class, and no field of one, to spare each frame a step through memory.
 */
export class Tape {
    /** @param {Definition} definition */
    constructor(definition) {
        /** @type {Half | undefined} Absent until the first turn. */
        this.newer = undefined;
        /** @type {Half | undefined} */
        this._older = undefined;
        /** @type {Map<Routine, unknown> | undefined} The last answers that are no numbers. */
        this._textAnswers = undefined;
        this._definition = definition;
        // What a quiet frame reads comes last, and so next to the recorder's own.
        this._slab = free.slab;
        // Places in the slab.
        this._answers = 0;
        this._at = 0;
        this._end = 0;
        /** Where takeBack() goes. It is before the batch if that much has been put away since. */
        this._keptAt = 0;
        /** What the newer half counts for against the limit. */
        this.lineCount = 0;
        this.erase(definition);
    }

    /** @param {Definition} definition */
    erase(definition) {
        this.newer = this._older = undefined;
        this._definition = definition;
        const forAnswers = definition.queries.length * DOUBLE;
        if (free.from + BATCH + forAnswers > free.to) {
            free.from = 0;
            free.to = Math.max(BATCH + forAnswers, SLAB);
            free.slab = new DataView(new ArrayBuffer(free.to));
        }
        this._slab = free.slab;
        this._answers = free.to -= forAnswers;
        this._at = this._keptAt = free.from;
        this._end = free.from += BATCH;
    }

    /**
     * Drops the older half, and begins another in its memory.
     * @param {() => string[]} opening
     */
    turn(opening) {
        const bytes = this._older?.bytes ?? NO_BYTES;
        this._older = this.newer && this._putAway();
        this.newer = { opening, bytes, length: 0, lines: [] };
        this.lineCount = 0;
        this.keep();
        this.forgetAnswers();
    }

    forgetAnswers() {
        for (let query = 0; query < this._definition.queries.length; ++query) {
            this._slab.setFloat64(this._answers + query * DOUBLE, NaN, true);
        }
        this._textAnswers = undefined;
    }

    /**
     * Remembers the number that a query holds, and returns whether it differs from the last.
     * @param {Routine} query
     */
    isNewNumber({ queryIndex, number }) {
        const at = this._answers + queryIndex * DOUBLE;
        const last = this._slab.getFloat64(at, true);
        this._slab.setFloat64(at, number, true);
        return last !== number || (number === 0 && 1 / last !== 1 / number);
    }

    /** @type {(query: Routine, answer: string | null) => boolean} */
    isNewText(query, answer) {
        const answers = (this._textAnswers ??= new Map());
        return answers.get(query) !== answer && Boolean(answers.set(query, answer));
    }

    /** @param {number} milliseconds */
    addWait(milliseconds) {
        const at = this._at;
        if (milliseconds < LINE && at < this._end) {
            this._slab.setUint8(at, milliseconds);
            this._at = at + 1;
            ++this.lineCount;
        } else {
            this.addLine(milliseconds);
        }
    }

    /** @param {Line} line */
    addLine(line) {
        if (typeof line === "number" && line < LINE) {
            this._slab.setUint8(this._reserve(1), line);
        } else {
            this._addIndex(LINE, /** @type {Half} */ (this.newer).lines.push(line) - 1);
        }
    }

    /** @param {import("./model.js").State} leaf */
    addLeaf(leaf) {
        this._addIndex(LEAF, leaf.index);
    }

    /**
     * Adds the number that a query holds, unless an entry cannot say it.
     * @type {(query: Routine, call: number) => boolean}
     */
    addStub(query, call) {
        const kind = STUB + query.queryIndex;
        if (kind > MOST_IN_A_BYTE || call > MOST_IN_A_BYTE) {
            return false;
        }
        const at = this._reserve(ENTRY);
        this._slab.setUint16(at, kind | (call << 8), true);
        this._slab.setFloat64(at + 2, query.number, true);
        return true;
    }

    /** What has been added so far outlasts takeBack(). */
    keep() {
        this._keptAt = this._at;
    }

    takeBack() {
        const half = this._putAway();
        half.length -= this._at - this._keptAt;
        this.keep();
    }

    /** @returns {Place} */
    end() {
        const half = this._putAway();
        return { half, at: half.length };
    }

    /** @param {Place} place */
    reaches({ half }) {
        return half === this.newer || half === this._older;
    }

    /** @returns {Place} */
    start() {
        return { half: /** @type {Half} */ (this._older ?? this.newer), at: 0 };
    }

    /** @type {(place: Place, speller: Speller) => string[]} */
    spellFrom({ half, at }, speller) {
        const newer = this._putAway();
        const lines = [];
        while (at < half.length) {
            const kind = half.bytes[at];
            lines.push(kind < LINE ? speller.line(kind) : this._spell(half, at, speller));
            at += kind < LINE ? 1 : ENTRY;
        }
        return half === newer ? lines : lines.concat(this.spellFrom({ half: newer, at: 0 }, speller));
    }

    /** @type {(half: Half, at: number, speller: Speller) => string} */
    _spell({ bytes, lines }, at, speller) {
        const { queries, states } = this._definition;
        const kind = bytes[at];
        for (let each = 0; each < DOUBLE; ++each) {
            scratch.setUint8(each, bytes[at + 2 + each]);
        }
        const number = scratch.getFloat64(0, true);
        if (kind >= STUB) {
            return speller.answer(queries[kind - STUB], bytes[at + 1], number);
        }
        return kind === LINE ? speller.line(lines[number]) : speller.states([states[number]]);
    }

    /** @type {(kind: number, index: number) => void} */
    _addIndex(kind, index) {
        const at = this._reserve(ENTRY);
        this._slab.setUint8(at, kind);
        this._slab.setFloat64(at + 2, index, true);
    }

    /**
     * Counts a line, and returns the place for it.
     * @param {number} size
     */
    _reserve(size) {
        if (this._at + size > this._end) {
            this._putAway();
        }
        ++this.lineCount;
        return (this._at += size) - size;
    }

    /** Empties the pad's entries into the newer half, and returns that. */
    _putAway() {
        const half = /** @type {Half} */ (this.newer);
        const start = this._end - BATCH;
        const count = this._at - start;
        if (half.length + count > half.bytes.length) {
            const larger = new Uint8Array(Math.max(2 * (half.length + count), this._older?.bytes.length ?? 0));
            larger.set(half.bytes);
            half.bytes = larger;
        }
        half.bytes.set(new Uint8Array(this._slab.buffer, start, count), half.length);
        half.length += count;
        this._keptAt -= count;
        this._at = start;
        return half;
    }
}
