// Writes down what a machine is told, so that the same run can be played again as a scenario.
import { MOST_TAGS } from "./routine.js";
import { snapshotOf, writeSave } from "./saving.js";
import {
    canBeWritten, duringLine, expectations, quoted, sendLine, setLine, statesLine, stubLine, writtenName,
} from "./scenario_words.js";
import { TAG_BITS } from "./stages.js";
import { Tape } from "./tape.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./routine.js").Routine} Routine */
/** @typedef {import("./tape.js").Line} Line */
/** @typedef {import("./values.js").Value} Value */
/**
 * @typedef {{states: Set<string>, transitions: Set<string>, events: Set<string>,
 *     onHit: (context: Context) => void}} Breakpoints
 */

export const USUAL_LIMIT = 10000;
/** What a machine is about to call. */
export const CALLBACK = { call: 0, cancel: 1, enter: 2, leave: 3, change: 4, message: 5, log: 6, fault: 7 };
const CALLBACK_WORDS = Object.keys(CALLBACK);
const TAG_MASK = (1 << TAG_BITS) - 1;
const NO_CALL = -1;
const NOT_IN_RING = -1;
/** Keeps the count a small integer. */
const COUNT_MASK = 2 ** 30 - 1;
const LONGEST_WAIT = 2147483647;
const MOST_CALLBACKS = 1024;
/** What a save counts for against the limit. */
const LINES_OF_A_SAVE = 20;

/** The latest callbacks of all machines, as a recorder's number and its `_callback`. One ring stays in the cache. */
const ring = new Int32Array(2 * MOST_CALLBACKS);
const counts = { callbacks: 0, recorders: 0 };

/** @param {string[]} lines */
function joined(lines) {
    return lines.length > 0 ? `${lines.join("\n")}\n` : "";
}

/** @param {Line} line */
function spelled(line) {
    if (typeof line === "number") {
        return `wait ${line}ms`;
    }
    return typeof line === "string" ? line : line();
}

/** @type {import("./tape.js").Speller} */
const SPELLER = {
    line: spelled,
    states: statesLine,
    answer: (query, call, answer) =>
        (call > 1 ? duringLine(query.name, call, stubLine(query, answer)) : stubLine(query, answer)),
};

/** @type {(definition: import("./definition.js").Definition, callback: number) => string} */
function callbackName({ host, states }, callback) {
    const kind = callback % 8;
    const subject = callback >> 3;
    if (kind <= CALLBACK.cancel) {
        return `${kind === CALLBACK.cancel ? "on cancel " : ""}${host[subject].name}`;
    }
    return `on ${CALLBACK_WORDS[kind]}${kind <= CALLBACK.change ? ` ${writtenName(states[subject].path)}` : ""}`;
}

/**
 * A call's own line comes after the lines for what happened inside it, so it is written only when the next call
 * comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes its place.
 */
export class Recorder extends Tape {
    /**
     * @param {Context} context
     * @param {number} limit
     */
    constructor(context, limit) {
        super(context.definition);
        // What a quiet frame reads comes first.
        this._limit = limit;
        /** @type {Line} Of the latest call. */
        this._call = NO_CALL;
        /** Whether that call is a quiet frame, with nothing to write but its answers and its length. */
        this._isPlain = false;
        /** The tags of the host functions that it has called, the latest lowest, until they are moved to the ring. */
        this.calls = 0;
        /** Its latest in the ring: the subject's index times 8, and the kind. */
        this._callback = -1;
        /** The count of all in the ring before its first. */
        this._firstInRing = NOT_IN_RING;
        this._isLost = true;
        this._hasOwnDraw = false;
        /** @type {{message: string, isOwn: boolean}[] | undefined} */
        this._faults = undefined;

        this._number = counts.recorders = (counts.recorders + 1) | 0;
        this._moves = 0;
        this._context = context;
        /** @type {Breakpoints | undefined} */
        this.breakpoints = undefined;
        /** Whether the game asked for it, and not only the link. */
        this.isKept = false;
        /** @type {import("./tape.js").Place | undefined} How far the link has read. */
        this._sent = undefined;
        /** @type {Map<string, string> | undefined} */
        this._translations = undefined;
        if (!context.isInCall) {
            this._settle();
        }
    }

    /** @param {number} limit */
    setLimit(limit) {
        this._limit = limit;
    }

    /** Forgets the past, which the new version of the chart would not play alike. */
    restart() {
        this.erase(this._context.definition);
        this._faults = undefined;
        this.lose();
    }

    /** The call in progress holds what a scenario cannot say. */
    lose() {
        this._isLost = true;
        this._isPlain = false;
    }

    /**
     * Comes before an input takes effect. With no line, it is a call that only tells the game something.
     * @param {Line} line
     */
    input(line = NO_CALL) {
        if (!this._context.isInCall) {
            this._settle();
            if (2 * this.lineCount >= this._limit) {
                this.turn(this._opening());
            }
            this._call = line;
        } else if (line !== NO_CALL) {
            this._addInside(line);
        }
        this._loseIf(typeof line === "number" && line > LONGEST_WAIT);
    }

    /**
     * The same for a quiet frame. After another, nothing has happened but in that.
     * @param {number} milliseconds
     */
    quietFrame(milliseconds) {
        if (this._isPlain === true && 2 * (this.lineCount + 1) < this._limit) {
            this.addWait(/** @type {number} */ (this._call));
            this.keep();
            this._call = milliseconds;
            this.calls = 0;
        } else {
            this.input(milliseconds);
            this._isPlain = true;
        }
    }

    /** The frame has turned out not to be quiet. */
    endQuiet() {
        this._isPlain = false;
    }

    /** @type {(event: import("./model.js").Event, params: readonly Value[], sender: string | null) => void} */
    sent(event, params, sender) {
        const kept = params.slice();
        this.input(() => sendLine(event, kept, sender));
        this._loseIf(!canBeWritten(sender) || !kept.every(canBeWritten));
    }

    /** @type {(variable: import("./values.js").Field, value: Value) => void} */
    wrote(variable, value) {
        const word = this._context.status === "not started" ? "setup" : "set";
        this.input(() => setLine(word, variable, value));
        this._loseIf(!canBeWritten(value));
    }

    /** @param {number} seed */
    seeded(seed) {
        this.inputBetweenCalls(() => `seed ${seed}`);
    }

    /**
     * For a line that no `during` can hold.
     * @param {Line} line
     */
    inputBetweenCalls(line) {
        this.input(line);
        this._loseIf(this._context.isInCall);
    }

    /**
     * Comes before the game is called.
     * @param {number} kind Of CALLBACK.
     * @param {number} subject The index of a host function or of a state.
     */
    callback(kind, subject = 0) {
        this._moveCallsToRing();
        this._addToRing(subject * 8 + kind);
    }

    /**
     * The same for a host function.
     * @param {Routine} routine
     */
    calling(routine) {
        if (this.calls < routine.tagFitsBelow) {
            this.calls = (this.calls << TAG_BITS) | routine.tag;
        } else {
            this.callback(CALLBACK.call, routine.index);
        }
    }

    /** @type {(query: Routine, answer: Value) => void} */
    answered(query, answer) {
        if (typeof answer !== "string" && answer !== null) {
            query.number = Number(answer);
            this.answeredNumber(query);
        } else if (this._isOpen() && this.isNewText(query, answer)) {
            this._addAnswer(query, answer);
            this._loseIf(!canBeWritten(answer));
        }
    }

    /** @param {Routine} query It holds the number. */
    answeredNumber(query) {
        if (this._isLost === false && this.isNewNumber(query)) {
            // A plain call is short, and has nothing in the ring.
            let call = 0;
            for (let calls = this.calls; calls !== 0; calls >>= TAG_BITS) {
                call += (calls & TAG_MASK) === query.tag ? 1 : 0;
            }
            if (this._isPlain === false || !this.addStub(query, call)) {
                this._addNumber(query);
            }
        }
    }

    /** @param {Routine} query */
    _addNumber(query) {
        const call = this._callbackNumber();
        const canBeSaid = call === 1 || (call > 1 && this._call !== NO_CALL);
        if (!(canBeSaid && this._isOpen() && this.addStub(query, call))) {
            this._addAnswer(query, query.number);
        }
    }

    /** @param {number | boolean | undefined} given What the game's dice gave. */
    drew(given) {
        if (given === undefined) {
            this._hasOwnDraw = true;
            this._isPlain = false;
        } else {
            // A roll is always for the very next draw.
            this._loseIf(this._hasOwnDraw);
            this._note(`roll ${given}`);
        }
    }

    /** @type {(text: string, translation: string) => void} */
    translated(text, translation) {
        const translations = (this._translations ??= new Map());
        if ((translations.get(text) ?? text) !== translation) {
            translations.set(text, translation);
            this._note(`translate ${quoted(text)} = ${quoted(translation)}`);
            this._loseIf(!canBeWritten(text + translation));
        }
    }

    /**
     * @param {string} message
     * @param {boolean} isOwn Whether the machine makes it again by itself when the call is replayed.
     */
    faulted(message, isOwn) {
        this._isPlain = false;
        if ((this._faults ??= []).length < MOST_CALLBACKS) {
            this._faults.push({ message, isOwn });
        }
    }

    /** @type {(kind: "states" | "transitions" | "events", subject: string) => void} */
    passed(kind, subject) {
        if (this.breakpoints?.[kind].has(subject)) {
            this.breakpoints.onHit(this._context);
        }
    }

    /** Has the next lines begin with a save, for an editor that has parted from the machine. */
    resync() {
        this.input();
        this.lose();
    }

    /** From inside a call it ends with that call, and expects nothing. */
    text() {
        const isAtRest = !this._context.isInCall;
        if (isAtRest) {
            this._settle();
        }
        if (!this.newer) {
            return "";
        }
        if (this._isLost) {
            this.takeBack();
        }
        const call = spelled(this._call);
        const end = isAtRest ? expectations(this._context) : [...(this._isTold() ? [call] : []), ...this._faultLines()];
        const start = this.start();
        return [start.half.opening(), this.spellFrom(start, SPELLER), end].map(joined).join("");
    }

    /** What has been added since the last time; or else the whole. Only between calls. */
    takeUnsent() {
        this._settle();
        const sent = this._sent;
        this._sent = this.end();
        if (!sent || !this.reaches(sent)) {
            return { text: this.text(), isWhole: true };
        }
        const lines = this.spellFrom(sent, SPELLER);
        return { text: lines.length > 0 ? joined(lines.concat(expectations(this._context))) : "", isWhole: false };
    }

    dropUnsent() {
        this._sent = undefined;
    }

    /** @param {boolean} isLost */
    _loseIf(isLost) {
        if (isLost) {
            this.lose();
        }
    }

    /** Whether the call is not lost, as one is that alone would overfill the tape. */
    _isOpen() {
        this._loseIf(this.lineCount > this._limit + MOST_CALLBACKS);
        return !this._isLost;
    }

    /** @param {Line} line It tells of something inside the call. */
    _note(line) {
        if (this._isOpen()) {
            this.addLine(line);
        }
    }

    _moveCallsToRing() {
        for (let shift = (MOST_TAGS - 1) * TAG_BITS; this.calls !== 0; shift -= TAG_BITS) {
            const tag = this.calls >> shift;
            if (tag !== 0) {
                this.calls -= tag << shift;
                this._addToRing((tag - 1) * 8 + CALLBACK.call);
            }
        }
    }

    /** @param {number} callback */
    _addToRing(callback) {
        if (this._firstInRing === NOT_IN_RING) {
            this._firstInRing = counts.callbacks;
            this._isPlain = false;
        }
        const at = 2 * (counts.callbacks % MOST_CALLBACKS);
        ring[at] = this._number;
        ring[at + 1] = this._callback = callback;
        counts.callbacks = (counts.callbacks + 1) & COUNT_MASK;
    }

    /** Which of its kind and subject the latest callback is, from 1; or 0 if that is not known. */
    _callbackNumber() {
        this._moveCallsToRing();
        const count = this._firstInRing === NOT_IN_RING ? 0 : (counts.callbacks - this._firstInRing) & COUNT_MASK;
        let number = 0;
        for (let back = count <= MOST_CALLBACKS ? count : 0; back > 0; --back) {
            const at = 2 * ((counts.callbacks - back) & (MOST_CALLBACKS - 1));
            number += ring[at] === this._number && ring[at + 1] === this._callback ? 1 : 0;
        }
        return number;
    }

    /** @type {(query: Routine, answer: number | string | null) => void} */
    _addAnswer(query, answer) {
        const line = () => stubLine(query, answer);
        if (this._callbackNumber() === 1) {
            this._note(line);
        } else {
            this._addInside(line);
        }
    }

    /** @param {Line} call */
    _addInside(call) {
        const number = this._callbackNumber();
        const { _callback: callback, _context: { definition } } = this;
        this._loseIf(number === 0 || this._call === NO_CALL);
        this._note(() => duringLine(callbackName(definition, callback), number, spelled(call)));
    }

    _isTold() {
        return !this._isLost && this._call !== NO_CALL;
    }

    /** For the faults that a replay would not make by itself. */
    _faultLines() {
        return (this._faults ?? []).filter(({ isOwn }) => !isOwn || !this._isTold())
            .map(({ message }) => `fault ${quoted(message)}`);
    }

    /** Writes the latest call, which is over. */
    _settle() {
        const context = this._context;
        if (this._isLost) {
            this._standIn();
        } else if (this._call !== NO_CALL) {
            this.addLine(this._call);
        }
        if (this._faults) {
            for (const line of this._faultLines()) {
                this.addLine(line);
            }
            this._faults = undefined;
        }
        if (this._moves !== context.moves && context.status !== "not started") {
            this._addStates();
        }
        this.keep();
        this._moves = context.moves;
        this._call = NO_CALL;
        this.calls = 0;
        this._isLost = this._hasOwnDraw = this._isPlain = false;
        this._firstInRing = NOT_IN_RING;
    }

    _addStates() {
        const { active, definition } = this._context;
        if (definition.root.holdsParallel) {
            this.addLine(statesLine.bind(undefined, active.slice()));
        } else {
            this.addLeaf(active[active.length - 1]);
        }
    }

    /** Puts a checkpoint where a call is left out. */
    _standIn() {
        this._moves = this._context.moves;
        if (this.newer) {
            this.takeBack();
            this.forgetAnswers();
            this.addLine(this._checkpointLine());
            this.lineCount += LINES_OF_A_SAVE;
        } else {
            this.turn(this._opening());
            // Machines that begin together must not all save in the same frame ever after.
            this.lineCount = Math.floor(this._limit * (this._number & 63) / 256);
        }
    }

    _opening() {
        const { definition, self, chart } = this._context;
        const checkpoint = this._checkpointLine();
        return () => [
            ...(chart.variantName ? [`variant ${writtenName(chart.variantName)}`] : []),
            ...(self === definition.name ? [] : [`self ${quoted(self)}`]),
            checkpoint(),
        ];
    }

    /** What follows a save must stand without what came before, so each translation is told again. */
    _checkpointLine() {
        this._translations?.forEach((_, text, translations) => translations.set(text, ""));
        const snapshot = snapshotOf(this._context);
        return () => `checkpoint ${writeSave(snapshot)}`;
    }
}
