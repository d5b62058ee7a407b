// Lets the editor watch and drive the game's machines. The manual's page on the protocol has the messages.
import { census } from "./census.js";
import { Channel } from "./channel.js";
import { StatewickError } from "./errors.js";
import { Recorder } from "./recorder.js";
import { actOn } from "./remote_control.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./link_types.js").Link} Api */
/**
 * A machine, and what the editor has been told of it. `settings` is the revision that it has been given.
 * @typedef {{reference: WeakRef<Context>, number: number, definition?: object, moves: number, movedAt: number,
 *     toldAt: number, settings: number, hasFaulted: boolean}} Known
 */
/** @typedef {{machines: unknown[], states: number[], gone: number[]}} News */

export const USUAL_PORT = 7945;
const PROTOCOL_VERSION = 1;
/** The editor is told in every second poll, and of each machine once in this many times, unless there are few. */
const TIMES_IN_A_ROUND = 8;
const FEWEST_AT_A_TIME = 100;
/** A machine that stays where it is says so this often, by its own clock. */
const REMINDER_MILLISECONDS = 1000;
/** For a machine that is recorded only because the editor asks. */
const RECORDING_LIMIT = 2000;
const MOST_FAULTS_WAITING = 100;
const MOST_LOSSES_TOLD = 100;

/**
 * A copy of a chart's file has the same id, so the name counts too.
 * @param {{id: string, name: string}} chart
 */
function keyOf({ id, name }) {
    return `${id} ${name}`;
}

/** @implements {Api} */
export class Link {
    #channel;
    #onPause;
    /** @type {Known[]} */
    #known = [];
    /** @type {WeakMap<Context, Known>} */
    #knownByContext = new WeakMap();
    #lastNumber = 0;
    #nextToVisit = 0;
    #isPaused = false;
    #isPolling = false;
    #isTimeToTell = false;
    #isClosed = false;
    /** @type {{context: Context, message: string}[]} */
    #faults = [];

    // These last as long as the editor does.
    /** @type {Map<string, number>} By the text of the export. */
    #chartNumbers = new Map();
    /** @type {Context | undefined} */
    #watched;
    /** @type {Context | undefined} */
    #hit;
    #recordsAll = false;
    /** @type {any[]} */
    #breakpoints = [];
    /** Rises when either of those two changes. */
    #settings = 0;
    /** @type {Map<string, string>} The newest export of each chart that was edited, by keyOf(). */
    #edits = new Map();
    /** @type {WeakMap<object, string>} The edit that each family of charts was last offered. */
    #offered = new WeakMap();

    /**
     * @param {import("./link_types.js").Transport} transport
     * @param {import("./link_types.js").LinkOptions} options
     */
    constructor(transport, { name = "A JavaScript game", token = "", onPause } = {}) {
        if (census.listener) {
            throw new StatewickError("the game has a link already; close that one first");
        }
        const hello = { type: "hello", version: PROTOCOL_VERSION, game: name, token, canPause: Boolean(onPause) };
        this.#onPause = onPause;
        this.#channel = new Channel(transport, hello, () => this.#forgetEditor());
        census.listener = {
            added: (context, reference) => this.#add(context, reference),
            faulted: (context, message) => this.#noteFault(context, message),
        };
        census.contexts().forEach((context) => this.#add(context, new WeakRef(context)));
    }

    get isConnected() {
        return this.#channel.isWelcome;
    }

    get isPaused() {
        return this.#isPaused;
    }

    poll() {
        if (this.#isPolling || this.#isClosed) {
            return;
        }
        this.#isPolling = true;
        try {
            this.#channel.receive((message) => this.#obey(message));
            this.#isTimeToTell = !this.#isTimeToTell;
            // While the editor is behind, what it would hear waits in the machines, and only the latest is told.
            if ((this.#isTimeToTell || this.#hit || this.#faults.length > 0) && !this.#channel.isBehind) {
                this.#tellOfWatched();
                this.#visitSome();
                this.#tellOfTrouble();
            }
            this.#channel.flush();
        } finally {
            this.#isPolling = false;
        }
    }

    close() {
        if (!this.#isClosed) {
            this.poll();
            this.#isClosed = true;
            census.listener = undefined;
            this.#channel.close();
        }
    }

    /** @type {(context: Context, reference: WeakRef<Context>) => void} */
    #add(context, reference) {
        const known = {
            reference, number: ++this.#lastNumber, definition: undefined, moves: context.moves, movedAt: context.now,
            toldAt: 0, settings: -1, hasFaulted: false,
        };
        this.#known.push(known);
        this.#knownByContext.set(context, known);
        this.#equip(known, context);
    }

    /** @type {(context: Context, message: string) => void} */
    #noteFault(context, message) {
        const known = this.#knownByContext.get(context);
        if (known && !known.hasFaulted && this.#faults.length < MOST_FAULTS_WAITING) {
            known.hasFaulted = true;
            this.#faults.push({ context, message });
        }
    }

    /**
     * Gives a machine the recorder and the breakpoints that the editor wants it to have, and no more.
     * @type {(known: Known, context: Context) => void}
     */
    #equip(known, context) {
        known.settings = this.#settings;
        const breakpoints = this.#breakpoints.find(({ chart, machine = known.number }) =>
            chart === context.definition.id && machine === known.number);
        if (breakpoints || this.#recordsAll || context === this.#watched) {
            context.recorder ??= new Recorder(context, RECORDING_LIMIT);
        } else if (!context.recorder?.isKept) {
            context.recorder = undefined;
        }
        if (context.recorder) {
            context.recorder.breakpoints = breakpoints;
        }
    }

    /** @param {Context} context */
    #knownOf(context) {
        return /** @type {Known} */ (this.#knownByContext.get(context));
    }

    #visitSome() {
        const all = this.#known;
        /** @type {News} */
        const news = { machines: [], states: [], gone: [] };
        const share = Math.max(FEWEST_AT_A_TIME, Math.ceil(all.length / TIMES_IN_A_ROUND));
        for (let left = Math.min(share, all.length); left > 0; --left) {
            const position = this.#nextToVisit < all.length ? this.#nextToVisit : 0;
            const known = all[position];
            const context = known.reference.deref();
            this.#nextToVisit = context ? position + 1 : position;
            if (context) {
                this.#visit(known, context, news);
            } else {
                all[position] = all[all.length - 1];
                all.pop();
                news.gone.push(known.number);
            }
        }
        this.#tellNews(news);
    }

    /** @param {News} news */
    #tellNews(news) {
        for (const [type, list] of Object.entries(news)) {
            if (list.length > 0 && this.isConnected) {
                this.#channel.send({ type, list });
            }
        }
    }

    /** @type {(known: Known, context: Context, news: News) => void} */
    #visit(known, context, news) {
        const hasMoved = known.moves !== context.moves;
        if (hasMoved) {
            known.moves = context.moves;
            known.movedAt = context.now;
        }
        if (!this.isConnected) {
            return;
        }
        const isNew = known.definition !== context.definition;
        if (isNew) {
            this.#introduce(known, context, news);
        }
        if (known.settings !== this.#settings) {
            this.#equip(known, context);
        }
        if (isNew || hasMoved || context.now - known.toldAt >= REMINDER_MILLISECONDS) {
            const { states } = news;
            const countAt = states.push(known.number, context.now - known.movedAt, 0) - 1;
            for (const state of context.active) {
                if (state.isLeaf) {
                    states.push(state.index);
                    ++states[countAt];
                }
            }
            known.toldAt = context.now;
        }
    }

    /** @type {(known: Known, context: Context, news: News) => void} */
    #introduce(known, context, news) {
        // The game may have loaded the chart since it was edited.
        const edit = this.#edits.get(keyOf(context.chart));
        if (edit !== undefined && edit !== this.#offered.get(context.chart.family)) {
            this.#reload(context.chart.id, edit, [context]);
        }
        const { chart, definition, self } = context;
        const { text } = chart.family.export;
        if (!this.#chartNumbers.has(text)) {
            this.#chartNumbers.set(text, this.#chartNumbers.size + 1);
            this.#channel.send({ type: "chart", chart: this.#chartNumbers.size, export: text });
        }
        known.definition = definition;
        news.machines.push([known.number, this.#chartNumbers.get(text), chart.variantName, self]);
    }

    /**
     * Tells of a machine out of its turn, and returns its number.
     * @param {Context} context
     */
    #mention(context) {
        const known = this.#knownOf(context);
        /** @type {News} */
        const news = { machines: [], states: [], gone: [] };
        this.#visit(known, context, news);
        this.#tellNews(news);
        return known.number;
    }

    #tellOfWatched() {
        const context = this.#watched;
        if (!context || context.scheduler.isInCall) {
            return;
        }
        const machine = this.#mention(context);
        // The game may have stopped its recording.
        this.#equip(this.#knownOf(context), context);
        const { text, isWhole } = /** @type {Recorder} */ (context.recorder).takeUnsent();
        if (text !== "") {
            this.#channel.send({ type: "lines", machine, text, whole: isWhole });
        }
    }

    #tellOfTrouble() {
        if (this.#hit) {
            this.#channel.send({ type: "hit", machine: this.#mention(this.#hit) });
            this.#hit = undefined;
        }
        // One at a time, since each may bring a whole recording.
        while (this.#faults.length > 0 && this.isConnected && this.#channel.flush()) {
            const { context, message } = this.#faults.splice(0, 1)[0];
            const machine = this.#mention(context);
            this.#channel.send({ type: "fault", machine, message, recording: context.machine.recording() });
        }
    }

    /** @param {boolean} isPaused */
    #setPaused(isPaused) {
        if (isPaused !== this.#isPaused) {
            this.#isPaused = isPaused;
            this.#channel.send({ type: "paused", paused: isPaused });
            this.#onPause?.(isPaused);
        }
    }

    /** @param {Context} context */
    #stopAt(context) {
        if (!this.#isPaused) {
            this.#hit = context;
            context.callBack({ callback: () => this.#setPaused(true) });
        }
    }

    /** @param {number} number */
    #watch(number) {
        const before = this.#watched;
        this.#watched = this.#known.find((known) => known.number === number)?.reference.deref();
        if (before) {
            before.overrides = undefined;
            before.recorder?.dropUnsent();
            this.#equip(this.#knownOf(before), before);
        }
        if (this.#watched) {
            this.#equip(this.#knownOf(this.#watched), this.#watched);
        }
    }

    /** A lost link lifts every pause and override. The edits stay in the charts. */
    #forgetEditor() {
        this.#recordsAll = false;
        this.#breakpoints = [];
        this.#hit = undefined;
        this.#chartNumbers.clear();
        this.#edits.clear();
        this.#offered = new WeakMap();
        this.#watch(0);
        for (const known of this.#known) {
            const context = known.reference.deref();
            known.definition = undefined;
            known.hasFaulted = this.#faults.some((fault) => fault.context === context);
            if (context) {
                this.#equip(known, context);
            }
        }
        this.#setPaused(false);
    }

    /**
     * Offers a new export to the families of these machines, and tells what came of it.
     * @type {(id: string, text: string, contexts: Context[]) => void}
     */
    #reload(id, text, contexts) {
        /** @type {Set<string>} */
        const losses = new Set();
        let error = "";
        for (const family of new Set(contexts.map(({ chart }) => chart.family))) {
            this.#offered.set(family, text);
            try {
                (family.export.text === text ? [] : family.reload(text)).forEach((loss) => losses.add(loss));
            } catch (thrown) {
                error = thrown instanceof Error ? thrown.message : String(thrown);
            }
        }
        this.#channel.send({ type: "reloaded", chart: id, losses: [...losses].slice(0, MOST_LOSSES_TOLD), error });
    }

    /** @type {(id: string, key: string, text: string) => void} */
    #edit(id, key, text) {
        // A reload ends the recording.
        this.#tellOfWatched();
        this.#edits.set(key, text);
        this.#reload(id, text, census.contexts().filter(({ chart }) => keyOf(chart) === key));
    }

    /** @param {any} message */
    #obey(message) {
        switch (message.type) {
            case "record":
                this.#recordsAll = message.all === true;
                ++this.#settings;
                break;
            case "breakpoints":
                this.#breakpoints = message.list.map((/** @type {any} */ each) => ({
                    chart: each.chart, machine: each.machine, states: new Set(each.states),
                    transitions: new Set(each.transitions), events: new Set(each.events),
                    onHit: (/** @type {Context} */ context) => this.#stopAt(context),
                }));
                ++this.#settings;
                // At once, or a machine would stop at one that is gone.
                census.contexts().filter(({ recorder }) => recorder).forEach((context) =>
                    this.#equip(this.#knownOf(context), context));
                break;
            case "watch":
                this.#watch(message.machine);
                break;
            case "pause":
                this.#setPaused(message.paused === true);
                break;
            case "reload":
                this.#edit(message.chart, keyOf({ id: message.chart, name: message.name }), String(message.export));
                break;
            default:
                if (this.#watched && message.machine === this.#knownOf(this.#watched).number) {
                    actOn(this.#watched, message);
                }
        }
    }
}

/** A link that polls by itself. */
export class TimedLink extends Link {
    /** @type {any} */
    #timer = setInterval(() => this.poll(), 16);

    poll() {
        super.poll();
        // In Node it keeps the program alive only during a pause, when the game's own timers may have stopped.
        this.#timer[this.isPaused ? "ref" : "unref"]?.();
    }

    close() {
        super.close();
        clearInterval(this.#timer);
    }
}
