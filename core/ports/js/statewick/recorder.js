// Writes down what a machine is told, so that the same run can be played again as a scenario.
import { writeSave } from "./saving.js";
import { canBeWritten, expectations, quoted, statesLine, stubLine, writtenName } from "./scenario_words.js";
import { Tape } from "./tape.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./values.js").Value} Value */
/**
 * @typedef {{states: Set<string>, transitions: Set<string>, events: Set<string>,
 *     onHit: (context: Context) => void}} Breakpoints
 */

export const USUAL_LIMIT = 10000;
/** What a machine is about to call. */
export const CALLBACK = { call: 0, cancel: 1, enter: 2, leave: 3, change: 4, message: 5, log: 6, fault: 7 };
const CALLBACK_WORDS = Object.keys(CALLBACK);
const NO_CALL = -1;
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

/**
 * A call's own line comes after the lines for what happened inside it, so it is written only when the next call
 * comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes its place.
 */
export class Recorder {
    _context;
    _limit;
    _number = counts.recorders = (counts.recorders + 1) | 0;
    /** @type {Tape | undefined} Absent until the machine is first at rest. */
    _tape;
    _moves = 0;

    // Of the latest call.
    /** @type {string | number} Its line, or the length of a wait. */
    _call = NO_CALL;
    _isLost = true;
    _hasOwnDraw = false;
    /** The count of all callbacks when it began. */
    _firstCallback = 0;
    /** The latest: its subject's index times 8, and its kind. */
    _callback = -1;
    /** @type {{message: string, isOwn: boolean}[] | undefined} */
    _faults;

    /** @type {Breakpoints | undefined} */
    breakpoints;
    /** Whether the game asked for it, and not only the link. */
    isKept = false;
    /** @type {Tape | undefined} */
    _older;
    /** @type {{tape: Tape, place: import("./tape.js").Place} | undefined} How far the link has read. */
    _sent;
    /** @type {Map<string, string> | undefined} */
    _translations;

    /**
     * @param {Context} context
     * @param {number} limit
     */
    constructor(context, limit) {
        this._context = context;
        this._limit = limit;
        if (!context.scheduler.isInCall) {
            this._settle();
        }
    }

    /** @param {number} limit */
    setLimit(limit) {
        this._limit = limit;
    }

    /** Forgets the past, which another version of the chart would not play alike. */
    restart() {
        this._older = this._tape = this._faults = undefined;
        this._isLost = true;
    }

    /** The call in progress holds what a scenario cannot say. */
    lose() {
        this._isLost = true;
    }

    /**
     * Comes before an input takes effect. With no line, it is a call that only tells the game something.
     * @param {string | number} line A number is a wait.
     */
    input(line = NO_CALL) {
        if (!this._context.scheduler.isInCall) {
            if (2 * this._settle().lines >= this._limit) {
                this._beginTape();
            }
            this._call = line;
        } else if (line !== NO_CALL) {
            this._addInside(typeof line === "number" ? `wait ${line}ms` : line);
        }
        if (typeof line === "number" && line > LONGEST_WAIT) {
            this._isLost = true;
        }
    }

    /** @type {(line: string, values: readonly Value[]) => void} */
    inputWith(line, values) {
        this.input(line);
        this._isLost ||= !values.every(canBeWritten);
    }

    /**
     * For a line that no `during` can hold.
     * @param {string} line
     */
    inputBetweenCalls(line) {
        this.input(line);
        this._isLost ||= this._context.scheduler.isInCall;
    }

    /**
     * Comes before the game is called.
     * @param {number} kind Of CALLBACK.
     * @param {number} subject The index of a host function or of a state.
     */
    callback(kind, subject = 0) {
        const at = 2 * (counts.callbacks & (MOST_CALLBACKS - 1));
        ring[at] = this._number;
        ring[at + 1] = this._callback = subject * 8 + kind;
        counts.callbacks = (counts.callbacks + 1) | 0;
    }

    /** @type {(query: import("./model.js").Routine, answer: Value) => void} */
    answered(query, answer) {
        const tape = this._openTape();
        if (!tape?.isNews(query, answer)) {
            return;
        }
        if (this._callbackNumber() !== 1) {
            this._addInside(stubLine(query, answer));
        } else if (typeof answer === "string" || answer === null) {
            tape.addLine(stubLine(query, answer));
        } else {
            tape.addStub(query, Number(answer));
        }
        this._isLost ||= !canBeWritten(answer);
    }

    /** @param {number | boolean | undefined} given What the game's dice gave. */
    drew(given) {
        if (given === undefined) {
            this._hasOwnDraw = true;
        } else {
            // A roll is always for the very next draw.
            this._isLost ||= this._hasOwnDraw;
            this._openTape()?.addLine(`roll ${given}`);
        }
    }

    /** @type {(text: string, translation: string) => void} */
    translated(text, translation) {
        const translations = (this._translations ??= new Map());
        if ((translations.get(text) ?? text) !== translation) {
            translations.set(text, translation);
            this._openTape()?.addLine(`translate ${quoted(text)} = ${quoted(translation)}`);
            this._isLost ||= !canBeWritten(text + translation);
        }
    }

    /**
     * @param {string} message
     * @param {boolean} isOwn Whether the machine makes it again by itself when the call is replayed.
     */
    faulted(message, isOwn) {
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
        const isAtRest = !this._context.scheduler.isInCall;
        const tape = isAtRest ? this._settle() : this._tape;
        if (!tape) {
            return "";
        }
        if (this._isLost) {
            tape.takeBack();
        }
        const call = typeof this._call === "number" ? `wait ${this._call}ms` : this._call;
        const end = isAtRest ? expectations(this._context) : [...(this._isTold() ? [call] : []), ...this._faultLines()];
        return [(this._older ?? tape).opening, this._older?.spell() ?? [], tape.spell(), end].map(joined).join("");
    }

    /** What has been added since the last time; or else the whole. Only between calls. */
    takeUnsent() {
        const tape = this._settle();
        const sent = this._sent;
        this._sent = { tape, place: tape.end() };
        if (!sent || (sent.tape !== tape && sent.tape !== this._older)) {
            return { text: this.text(), isWhole: true };
        }
        const lines = sent.tape.spell(sent.place).concat(sent.tape === tape ? [] : tape.spell());
        return { text: lines.length > 0 ? joined(lines.concat(expectations(this._context))) : "", isWhole: false };
    }

    dropUnsent() {
        this._sent = undefined;
    }

    /** The tape, unless the call is lost, as one is that alone would overfill it. */
    _openTape() {
        if (!this._isLost && /** @type {Tape} */ (this._tape).lines > this._limit + MOST_CALLBACKS) {
            this._isLost = true;
        }
        return this._isLost ? undefined : this._tape;
    }

    /** Which of its kind and subject the latest callback is, from 1; or 0 if that is not known. */
    _callbackNumber() {
        const count = (counts.callbacks - this._firstCallback) | 0;
        let number = 0;
        for (let back = count <= MOST_CALLBACKS ? count : 0; back > 0; --back) {
            const at = 2 * ((counts.callbacks - back) & (MOST_CALLBACKS - 1));
            number += ring[at] === this._number && ring[at + 1] === this._callback ? 1 : 0;
        }
        return number;
    }

    /** @param {string} line */
    _addInside(line) {
        const number = this._callbackNumber();
        this._isLost ||= number === 0 || this._call === NO_CALL;
        this._openTape()?.addLine(`during ${this._callbackName()}${number > 1 ? ` ${number}` : ""}: ${line}`);
    }

    _callbackName() {
        const { host, states } = this._context.definition;
        const kind = this._callback % 8;
        const subject = this._callback >> 3;
        if (kind <= CALLBACK.cancel) {
            return `${kind === CALLBACK.cancel ? "on cancel " : ""}${host[subject].name}`;
        }
        return `on ${CALLBACK_WORDS[kind]}${kind <= CALLBACK.change ? ` ${writtenName(states[subject].path)}` : ""}`;
    }

    _isTold() {
        return !this._isLost && this._call !== NO_CALL;
    }

    /** For the faults that a replay would not make by itself. */
    _faultLines() {
        return (this._faults ?? []).filter(({ isOwn }) => !isOwn || !this._isTold())
            .map(({ message }) => `fault ${quoted(message)}`);
    }

    /** Writes the latest call, which is over, and returns the tape. */
    _settle() {
        const context = this._context;
        const tape = this._isLost ? this._standIn() : /** @type {Tape} */ (this._tape);
        if (this._isTold()) {
            if (typeof this._call === "number") {
                tape.addWait(this._call);
            } else {
                tape.addLine(this._call);
            }
        }
        if (this._faults) {
            this._faultLines().forEach((line) => tape.addLine(line));
            this._faults = undefined;
        }
        if (this._moves !== context.moves && context.status !== "not started") {
            tape.addLine(statesLine(context));
        }
        tape.keep();
        this._moves = context.moves;
        this._call = NO_CALL;
        this._isLost = this._hasOwnDraw = false;
        this._firstCallback = counts.callbacks;
        return tape;
    }

    /** Puts a checkpoint where a call is left out, and returns the tape. */
    _standIn() {
        this._moves = this._context.moves;
        const tape = this._tape;
        if (!tape) {
            // Machines that begin together must not all save in the same frame ever after.
            return Object.assign(this._beginTape(), { lines: Math.floor(this._limit * (this._number & 63) / 256) });
        }
        tape.takeBack();
        tape.forgetAnswers();
        tape.addLine(this._checkpointLine());
        tape.lines += LINES_OF_A_SAVE;
        return tape;
    }

    _beginTape() {
        const { definition, self, chart } = this._context;
        const opening = [
            ...(chart.variantName ? [`variant ${writtenName(chart.variantName)}`] : []),
            ...(self === definition.name ? [] : [`self ${quoted(self)}`]),
            this._checkpointLine(),
        ];
        const tape = new Tape(opening, definition.host, this._older);
        this._older = this._tape;
        return (this._tape = tape);
    }

    /** What follows a save must stand without what came before, so each translation is told again. */
    _checkpointLine() {
        this._translations?.forEach((_, text, translations) => translations.set(text, ""));
        return `checkpoint ${writeSave(this._context)}`;
    }
}
