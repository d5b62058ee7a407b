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

/** The latest callbacks of all machines, as a recorder's number and its `#callback`. One ring stays in the cache. */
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
    #context;
    #limit;
    #number = counts.recorders = (counts.recorders + 1) | 0;
    /** @type {Tape | undefined} Absent until the machine is first at rest. */
    #tape;
    #moves = 0;

    // Of the latest call.
    /** @type {string | number} Its line, or the length of a wait. */
    #call = NO_CALL;
    #isLost = true;
    #hasOwnDraw = false;
    /** The count of all callbacks when it began. */
    #firstCallback = 0;
    /** The latest: its subject's index times 8, and its kind. */
    #callback = -1;
    /** @type {{message: string, isOwn: boolean}[] | undefined} */
    #faults;

    /** @type {Breakpoints | undefined} */
    breakpoints;
    /** Whether the game asked for it, and not only the link. */
    isKept = false;
    /** @type {Tape | undefined} */
    #older;
    /** @type {{tape: Tape, place: import("./tape.js").Place} | undefined} How far the link has read. */
    #sent;
    /** @type {Map<string, string> | undefined} */
    #translations;

    /**
     * @param {Context} context
     * @param {number} limit
     */
    constructor(context, limit) {
        this.#context = context;
        this.#limit = limit;
        if (!context.scheduler.isInCall) {
            this.#settle();
        }
    }

    /** @param {number} limit */
    setLimit(limit) {
        this.#limit = limit;
    }

    /** Forgets the past, which another version of the chart would not play alike. */
    restart() {
        this.#older = this.#tape = this.#faults = undefined;
        this.#isLost = true;
    }

    /** The call in progress holds what a scenario cannot say. */
    lose() {
        this.#isLost = true;
    }

    /**
     * Comes before an input takes effect. With no line, it is a call that only tells the game something.
     * @param {string | number} line A number is a wait.
     */
    input(line = NO_CALL) {
        if (!this.#context.scheduler.isInCall) {
            if (2 * this.#settle().lines >= this.#limit) {
                this.#beginTape();
            }
            this.#call = line;
        } else if (line !== NO_CALL) {
            this.#addInside(typeof line === "number" ? `wait ${line}ms` : line);
        }
        if (typeof line === "number" && line > LONGEST_WAIT) {
            this.#isLost = true;
        }
    }

    /** @type {(line: string, values: readonly Value[]) => void} */
    inputWith(line, values) {
        this.input(line);
        this.#isLost ||= !values.every(canBeWritten);
    }

    /**
     * For a line that no `during` can hold.
     * @param {string} line
     */
    inputBetweenCalls(line) {
        this.input(line);
        this.#isLost ||= this.#context.scheduler.isInCall;
    }

    /**
     * Comes before the game is called.
     * @param {number} kind Of CALLBACK.
     * @param {number} subject The index of a host function or of a state.
     */
    callback(kind, subject = 0) {
        const at = 2 * (counts.callbacks & (MOST_CALLBACKS - 1));
        ring[at] = this.#number;
        ring[at + 1] = this.#callback = subject * 8 + kind;
        counts.callbacks = (counts.callbacks + 1) | 0;
    }

    /** @type {(query: import("./model.js").Routine, answer: Value) => void} */
    answered(query, answer) {
        const tape = this.#openTape();
        if (!tape?.isNews(query, answer)) {
            return;
        }
        if (this.#callbackNumber() !== 1) {
            this.#addInside(stubLine(query, answer));
        } else if (typeof answer === "string" || answer === null) {
            tape.addLine(stubLine(query, answer));
        } else {
            tape.addStub(query, Number(answer));
        }
        this.#isLost ||= !canBeWritten(answer);
    }

    /** @param {number | boolean | undefined} given What the game's dice gave. */
    drew(given) {
        if (given === undefined) {
            this.#hasOwnDraw = true;
        } else {
            // A roll is always for the very next draw.
            this.#isLost ||= this.#hasOwnDraw;
            this.#openTape()?.addLine(`roll ${given}`);
        }
    }

    /** @type {(text: string, translation: string) => void} */
    translated(text, translation) {
        const translations = (this.#translations ??= new Map());
        if ((translations.get(text) ?? text) !== translation) {
            translations.set(text, translation);
            this.#openTape()?.addLine(`translate ${quoted(text)} = ${quoted(translation)}`);
            this.#isLost ||= !canBeWritten(text + translation);
        }
    }

    /**
     * @param {string} message
     * @param {boolean} isOwn Whether the machine makes it again by itself when the call is replayed.
     */
    faulted(message, isOwn) {
        if ((this.#faults ??= []).length < MOST_CALLBACKS) {
            this.#faults.push({ message, isOwn });
        }
    }

    /** @type {(kind: "states" | "transitions" | "events", subject: string) => void} */
    passed(kind, subject) {
        if (this.breakpoints?.[kind].has(subject)) {
            this.breakpoints.onHit(this.#context);
        }
    }

    /** Has the next lines begin with a save, for an editor that has parted from the machine. */
    resync() {
        this.input();
        this.lose();
    }

    /** From inside a call it ends with that call, and expects nothing. */
    text() {
        const isAtRest = !this.#context.scheduler.isInCall;
        const tape = isAtRest ? this.#settle() : this.#tape;
        if (!tape) {
            return "";
        }
        if (this.#isLost) {
            tape.takeBack();
        }
        const call = typeof this.#call === "number" ? `wait ${this.#call}ms` : this.#call;
        const end = isAtRest ? expectations(this.#context) : [...(this.#isTold() ? [call] : []), ...this.#faultLines()];
        return [(this.#older ?? tape).opening, this.#older?.spell() ?? [], tape.spell(), end].map(joined).join("");
    }

    /** What has been added since the last time; or else the whole. Only between calls. */
    takeUnsent() {
        const tape = this.#settle();
        const sent = this.#sent;
        this.#sent = { tape, place: tape.end() };
        if (!sent || (sent.tape !== tape && sent.tape !== this.#older)) {
            return { text: this.text(), isWhole: true };
        }
        const lines = sent.tape.spell(sent.place).concat(sent.tape === tape ? [] : tape.spell());
        return { text: lines.length > 0 ? joined(lines.concat(expectations(this.#context))) : "", isWhole: false };
    }

    dropUnsent() {
        this.#sent = undefined;
    }

    /** The tape, unless the call is lost, as one is that alone would overfill it. */
    #openTape() {
        if (!this.#isLost && /** @type {Tape} */ (this.#tape).lines > this.#limit + MOST_CALLBACKS) {
            this.#isLost = true;
        }
        return this.#isLost ? undefined : this.#tape;
    }

    /** Which of its kind and subject the latest callback is, from 1; or 0 if that is not known. */
    #callbackNumber() {
        const count = (counts.callbacks - this.#firstCallback) | 0;
        let number = 0;
        for (let back = count <= MOST_CALLBACKS ? count : 0; back > 0; --back) {
            const at = 2 * ((counts.callbacks - back) & (MOST_CALLBACKS - 1));
            number += ring[at] === this.#number && ring[at + 1] === this.#callback ? 1 : 0;
        }
        return number;
    }

    /** @param {string} line */
    #addInside(line) {
        const number = this.#callbackNumber();
        this.#isLost ||= number === 0 || this.#call === NO_CALL;
        this.#openTape()?.addLine(`during ${this.#callbackName()}${number > 1 ? ` ${number}` : ""}: ${line}`);
    }

    #callbackName() {
        const { host, states } = this.#context.definition;
        const kind = this.#callback % 8;
        const subject = this.#callback >> 3;
        if (kind <= CALLBACK.cancel) {
            return `${kind === CALLBACK.cancel ? "on cancel " : ""}${host[subject].name}`;
        }
        return `on ${CALLBACK_WORDS[kind]}${kind <= CALLBACK.change ? ` ${writtenName(states[subject].path)}` : ""}`;
    }

    #isTold() {
        return !this.#isLost && this.#call !== NO_CALL;
    }

    /** For the faults that a replay would not make by itself. */
    #faultLines() {
        return (this.#faults ?? []).filter(({ isOwn }) => !isOwn || !this.#isTold())
            .map(({ message }) => `fault ${quoted(message)}`);
    }

    /** Writes the latest call, which is over, and returns the tape. */
    #settle() {
        const context = this.#context;
        const tape = this.#isLost ? this.#standIn() : /** @type {Tape} */ (this.#tape);
        if (this.#isTold()) {
            if (typeof this.#call === "number") {
                tape.addWait(this.#call);
            } else {
                tape.addLine(this.#call);
            }
        }
        if (this.#faults) {
            this.#faultLines().forEach((line) => tape.addLine(line));
            this.#faults = undefined;
        }
        if (this.#moves !== context.moves && context.status !== "not started") {
            tape.addLine(statesLine(context));
        }
        tape.keep();
        this.#moves = context.moves;
        this.#call = NO_CALL;
        this.#isLost = this.#hasOwnDraw = false;
        this.#firstCallback = counts.callbacks;
        return tape;
    }

    /** Puts a checkpoint where a call is left out, and returns the tape. */
    #standIn() {
        this.#moves = this.#context.moves;
        const tape = this.#tape;
        if (!tape) {
            // Machines that begin together must not all save in the same frame ever after.
            return Object.assign(this.#beginTape(), { lines: Math.floor(this.#limit * (this.#number & 63) / 256) });
        }
        tape.takeBack();
        tape.forgetAnswers();
        tape.addLine(this.#checkpointLine());
        tape.lines += LINES_OF_A_SAVE;
        return tape;
    }

    #beginTape() {
        const { definition, self, chart } = this.#context;
        const opening = [
            ...(chart.variantName ? [`variant ${writtenName(chart.variantName)}`] : []),
            ...(self === definition.name ? [] : [`self ${quoted(self)}`]),
            this.#checkpointLine(),
        ];
        const tape = new Tape(opening, definition.host, this.#older);
        this.#older = this.#tape;
        return (this.#tape = tape);
    }

    /** What follows a save must stand without what came before, so each translation is told again. */
    #checkpointLine() {
        this.#translations?.forEach((_, text, translations) => translations.set(text, ""));
        return `checkpoint ${writeSave(this.#context)}`;
    }
}
