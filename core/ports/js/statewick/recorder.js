// Writes down what a machine is told, so that the same run can be played again as a scenario.
import { truncate } from "./context.js";
import { writeSave } from "./saving.js";
import { canBeWritten, expectations, quoted, statesLine, writtenName, writtenValue } from "./scenario_words.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").Routine} Routine */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./values.js").Value} Value */
/**
 * Lines that are not spelled out yet, since most are never read. A string is a line, a number is a wait, and a
 * routine is a stub, whose answer comes next.
 * @typedef {any[]} Entries
 */
/** @typedef {{opening: string[], entries: Entries, lines: number}} Segment */
/** @typedef {"call" | "enter" | "leave" | "change" | "cancel" | "message" | "log" | "fault"} CallbackKind */
/**
 * @typedef {{states: Set<string>, transitions: Set<string>, events: Set<string>,
 *     onHit: (context: Context) => void}} Breakpoints
 */

export const USUAL_LIMIT = 10000;
const LONGEST_WAIT = 2147483647;
/** Within one call. Finding a callback's number takes a pass over them. */
const MOST_CALLBACKS = 1000;
/** What a save counts for against the limit. */
const LINES_OF_A_SAVE = 20;

let recordersMade = 0;

/** @param {Entries} entries */
function spelled(entries) {
    const lines = [];
    for (let at = 0; at < entries.length; ++at) {
        const entry = entries[at];
        if (typeof entry === "object") {
            lines.push(`stub ${entry.name} = ${writtenValue(entries[++at], entry.returns.type)}`);
        } else {
            lines.push(typeof entry === "number" ? `wait ${entry}ms` : entry);
        }
    }
    return lines;
}

/** @param {string[]} lines */
function joined(lines) {
    return lines.length > 0 ? `${lines.join("\n")}\n` : "";
}

/**
 * A call's own line comes after the lines for what happened inside it, so it is written only when the next call
 * comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes its place.
 */
export class Recorder {
    /** Whether the game asked for it, and not only the link. */
    isKept = false;
    /** @type {Breakpoints | undefined} */
    breakpoints;
    #context;
    #limit;
    /** @type {Segment | undefined} */
    #older;
    /** @type {Segment | undefined} Absent until the machine is first at rest. */
    #newer;
    /** @type {Entries | undefined} What the link has yet to send. Absent if it needs the whole. */
    #unsent;
    /** @type {Value[]} The last answer to each query, by its index. */
    #answers = [];
    /** @type {Map<string, string> | undefined} */
    #translations;
    #moves = 0;

    // Of the latest call.
    /** @type {string | number | undefined} */
    #call;
    /** @type {Entries} */
    #inside = [];
    /** @type {any[]} The kind and the subject of each callback, in turn. */
    #callbacks = [];
    /** @type {{message: string, isOwn: boolean}[] | undefined} */
    #faults;
    #isLost = false;
    #hasOwnDraw = false;

    /**
     * @param {Context} context
     * @param {number} limit
     */
    constructor(context, limit) {
        this.#context = context;
        this.#limit = limit;
        this.restart();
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
        this.#older = this.#newer = this.#unsent = this.#faults = undefined;
        this.#isLost = true;
    }

    /** The call in progress holds what a scenario cannot say. */
    lose() {
        this.#isLost = true;
    }

    /**
     * Comes before an input takes effect. With no line, it is a call that only tells the game something.
     * @param {string | number} [line]
     */
    input(line) {
        if (!this.#context.scheduler.isInCall) {
            this.#settle();
            this.#wrapIfFull();
            this.#call = line;
            this.#isLost = typeof line === "number" && line > LONGEST_WAIT;
        } else if (line !== undefined) {
            this.#addInside(typeof line === "number" ? `wait ${line}ms` : line);
            this.#isLost ||= typeof line === "number" && line > LONGEST_WAIT;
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
     * @type {(kind: CallbackKind, subject?: Routine | State) => void}
     */
    callback(kind, subject) {
        if (this.#callbacks.length <= 2 * MOST_CALLBACKS) {
            this.#callbacks.push(kind, subject);
        }
    }

    /** @type {(query: Routine, answer: Value) => void} */
    answered(query, answer) {
        if (Object.is(this.#answers[query.index], answer) || this.#isLost) {
            return;
        }
        this.#answers[query.index] = answer;
        this.#isLost = !canBeWritten(answer);
        if (this.#callbackNumber() === 1) {
            this.#inside.push(query, answer);
        } else {
            this.#addInside(spelled([query, answer])[0]);
        }
    }

    /** @param {number | boolean | undefined} given What the game's dice gave. */
    drew(given) {
        if (given === undefined) {
            this.#hasOwnDraw = true;
        } else if (this.#hasOwnDraw || this.#inside.length > this.#limit) {
            // A roll is always for the very next draw.
            this.#isLost = true;
        } else {
            this.#inside.push(`roll ${given}`);
        }
    }

    /** @type {(text: string, translation: string) => void} */
    translated(text, translation) {
        const translations = (this.#translations ??= new Map());
        if ((translations.get(text) ?? text) !== translation) {
            translations.set(text, translation);
            this.#inside.push(`translate ${quoted(text)} = ${quoted(translation)}`);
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
        if (isAtRest) {
            this.#settle();
        }
        const first = this.#older ?? this.#newer;
        if (!first) {
            return "";
        }
        const end = isAtRest ? expectations(this.#context) : spelled(this.#entriesOfCall());
        return [first.opening, spelled(this.#older?.entries ?? []), spelled(this.#newer?.entries ?? []), end]
            .map(joined).join("");
    }

    /** What has been added since the last time; or else the whole. Only between calls. */
    takeUnsent() {
        this.#settle();
        const unsent = this.#unsent;
        this.#unsent = [];
        if (!unsent) {
            return { text: this.text(), isWhole: true };
        }
        const lines = unsent.length > 0 ? spelled(unsent).concat(expectations(this.#context)) : [];
        return { text: joined(lines), isWhole: false };
    }

    dropUnsent() {
        this.#unsent = undefined;
    }

    /** Which of its kind and subject the latest callback is, from 1; or 0 if that is not known. */
    #callbackNumber() {
        const callbacks = this.#callbacks;
        const last = callbacks.length - 2;
        let number = 0;
        for (let at = last; at >= 0 && last < 2 * MOST_CALLBACKS; at -= 2) {
            number += Number(callbacks[at] === callbacks[last] && callbacks[at + 1] === callbacks[last + 1]);
        }
        return number;
    }

    /** @param {string} line */
    #addInside(line) {
        const number = this.#callbackNumber();
        this.#isLost ||= number === 0 || this.#call === undefined || this.#inside.length > this.#limit;
        if (!this.#isLost) {
            const [kind, subject] = this.#callbacks.slice(-2);
            const name = subject === undefined ? "" : ` ${subject.name ?? writtenName(subject.path)}`;
            const callback = kind === "call" ? name : ` on ${kind}${name}`;
            this.#inside.push(`during${callback}${number > 1 ? ` ${number}` : ""}: ${line}`);
        }
    }

    /** @returns {Entries} */
    #entriesOfCall() {
        const isTold = !this.#isLost && this.#call !== undefined;
        const faults = (this.#faults ?? []).filter(({ isOwn }) => !isOwn || !isTold);
        const told = isTold ? [...this.#inside, this.#call] : [];
        return told.concat(faults.map(({ message }) => `fault ${quoted(message)}`));
    }

    /** Writes the latest call, which is over. */
    #settle() {
        const context = this.#context;
        const inside = this.#inside;
        if (this.#isLost) {
            this.#standIn();
        }
        if (this.#faults) {
            this.#entriesOfCall().forEach((entry) => this.#add(entry));
        } else if (!this.#isLost && this.#call !== undefined) {
            for (let at = 0; at < inside.length; ++at) {
                this.#add(inside[at]);
            }
            this.#add(this.#call);
        }
        if (this.#moves !== context.moves && context.status !== "not started") {
            this.#add(statesLine(context));
        }
        this.#moves = context.moves;
        this.#call = this.#faults = undefined;
        this.#isLost = this.#hasOwnDraw = false;
        truncate(inside, 0);
        truncate(this.#callbacks, 0);
    }

    /** Puts a checkpoint where a call is left out. */
    #standIn() {
        this.#moves = this.#context.moves;
        if (this.#newer) {
            this.#newer.lines += LINES_OF_A_SAVE;
            this.#forgetAnswers();
            this.#add(`checkpoint ${writeSave(this.#context)}`);
        } else {
            // Machines that begin together must not all save in the same frame ever after.
            this.#beginSegment(Math.floor(this.#limit / 4 * (recordersMade++ % 61) / 61));
        }
    }

    /** @param {any} entry */
    #add(entry) {
        const segment = /** @type {Segment} */ (this.#newer);
        segment.entries.push(entry);
        // A stub takes two entries and one line.
        segment.lines += typeof entry === "object" && entry !== null ? 0 : 1;
        if (this.#unsent && this.#unsent.push(entry) > 2 * Math.max(this.#limit, USUAL_LIMIT)) {
            this.#unsent = undefined;
        }
    }

    #wrapIfFull() {
        if (this.#newer && this.#newer.lines >= this.#limit / 2) {
            this.#older = this.#newer;
            this.#beginSegment(0);
        }
    }

    /** @param {number} headStart The lines that it counts as having already. */
    #beginSegment(headStart) {
        const { definition, self, chart } = this.#context;
        const opening = [
            ...(chart.variantName ? [`variant ${writtenName(chart.variantName)}`] : []),
            ...(self === definition.name ? [] : [`self ${quoted(self)}`]),
            `checkpoint ${writeSave(this.#context)}`,
        ];
        this.#newer = { opening, entries: [], lines: headStart };
        this.#forgetAnswers();
    }

    /** What follows a save must stand without what came before. */
    #forgetAnswers() {
        this.#answers = [];
        // Each text is told again, even one that is now its own translation.
        this.#translations?.forEach((_, text, translations) => translations.set(text, ""));
    }
}
