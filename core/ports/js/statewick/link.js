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
const TIMES_IN_A_ROUND = 30;
/** The round after the editor has asked for something that concerns them all. */
const TIMES_IN_A_QUICK_ROUND = 8;
const FEWEST_AT_A_TIME = 64;
const HURRYING = new Set(["welcome", "record", "breakpoints", "reload"]);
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
    _channel;
    _onPause;
    /** @type {Known[]} */
    _known = [];
    /** @type {WeakMap<Context, Known>} */
    _knownByContext = new WeakMap();
    _lastNumber = 0;
    _nextToVisit = 0;
    _quickTimesLeft = 0;
    _isPaused = false;
    _isPolling = false;
    _isTimeToTell = false;
    _isClosed = false;
    /** @type {{context: Context, message: string}[]} */
    _faults = [];

    // These last as long as the editor does.
    /** @type {Map<string, number>} By the text of the export. */
    _chartNumbers = new Map();
    /** @type {Context | undefined} */
    _watched;
    /** @type {Context | undefined} */
    _hit;
    _recordsAll = false;
    /** @type {any[]} */
    _breakpoints = [];
    /** Rises when either of those two changes. */
    _settings = 0;
    /** @type {Map<string, string>} The newest export of each chart that was edited, by keyOf(). */
    _edits = new Map();
    /** @type {WeakMap<object, string>} The edit that each family of charts was last offered. */
    _offered = new WeakMap();

    /**
     * @param {import("./link_types.js").Transport} transport
     * @param {import("./link_types.js").LinkOptions} options
     */
    constructor(transport, { name = "A JavaScript game", token = "", onPause } = {}) {
        if (census.listener) {
            throw new StatewickError("the game has a link already; close that one first");
        }
        const hello = { type: "hello", version: PROTOCOL_VERSION, game: name, token, canPause: Boolean(onPause) };
        this._onPause = onPause;
        this._channel = new Channel(transport, hello, () => this._forgetEditor());
        census.listener = {
            added: (context, reference) => this._add(context, reference),
            faulted: (context, message) => this._noteFault(context, message),
        };
        census.contexts().forEach((context) => this._add(context, new WeakRef(context)));
    }

    get isConnected() {
        return this._channel.isWelcome;
    }

    get isPaused() {
        return this._isPaused;
    }

    poll() {
        if (this._isPolling || this._isClosed) {
            return;
        }
        this._isPolling = true;
        try {
            this._channel.receive((message) => this._obey(message));
            this._isTimeToTell = !this._isTimeToTell;
            // While the editor is behind, what it would hear waits in the machines, and only the latest is told.
            if ((this._isTimeToTell || this._hit || this._faults.length > 0) && !this._channel.isBehind) {
                this._tellOfWatched();
                this._visitSome();
                this._tellOfTrouble();
            }
            this._channel.flush();
        } finally {
            this._isPolling = false;
        }
    }

    close() {
        if (!this._isClosed) {
            this.poll();
            this._isClosed = true;
            census.listener = undefined;
            this._channel.close();
        }
    }

    /** @type {(context: Context, reference: WeakRef<Context>) => void} */
    _add(context, reference) {
        const known = {
            reference, number: ++this._lastNumber, definition: undefined, moves: context.moves, movedAt: context.now,
            toldAt: 0, settings: -1, hasFaulted: false,
        };
        this._known.push(known);
        this._knownByContext.set(context, known);
        this._equip(known, context);
    }

    /** @type {(context: Context, message: string) => void} */
    _noteFault(context, message) {
        const known = this._knownByContext.get(context);
        if (known && !known.hasFaulted && this._faults.length < MOST_FAULTS_WAITING) {
            known.hasFaulted = true;
            this._faults.push({ context, message });
        }
    }

    /**
     * Gives a machine the recorder and the breakpoints that the editor wants it to have, and no more.
     * @type {(known: Known, context: Context) => void}
     */
    _equip(known, context) {
        known.settings = this._settings;
        const breakpoints = this._breakpoints.find(({ chart, machine = known.number }) =>
            chart === context.definition.id && machine === known.number);
        if (breakpoints || this._recordsAll || context === this._watched) {
            context.recorder ??= new Recorder(context, RECORDING_LIMIT);
        } else if (!context.recorder?.isKept) {
            context.recorder = undefined;
        }
        if (context.recorder) {
            context.recorder.breakpoints = breakpoints;
        }
    }

    /** @param {Context} context */
    _knownOf(context) {
        return /** @type {Known} */ (this._knownByContext.get(context));
    }

    _visitSome() {
        const all = this._known;
        /** @type {News} */
        const news = { machines: [], states: [], gone: [] };
        const times = this._quickTimesLeft > 0 ? TIMES_IN_A_QUICK_ROUND : TIMES_IN_A_ROUND;
        const share = Math.max(FEWEST_AT_A_TIME, Math.ceil(all.length / times));
        this._quickTimesLeft = Math.max(0, this._quickTimesLeft - 1);
        for (let left = Math.min(share, all.length); left > 0; --left) {
            const position = this._nextToVisit < all.length ? this._nextToVisit : 0;
            const known = all[position];
            const context = known.reference.deref();
            this._nextToVisit = context ? position + 1 : position;
            if (context) {
                this._visit(known, context, news);
            } else {
                all[position] = all[all.length - 1];
                all.pop();
                news.gone.push(known.number);
            }
        }
        this._tellNews(news);
    }

    /** @param {News} news */
    _tellNews({ machines, states, gone }) {
        this._tellList("machines", machines);
        this._tellList("states", states);
        this._tellList("gone", gone);
    }

    /** @type {(type: string, list: unknown[]) => void} */
    _tellList(type, list) {
        if (list.length > 0) {
            this._channel.send({ type, list });
        }
    }

    /** @type {(known: Known, context: Context, news: News) => void} */
    _visit(known, context, news) {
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
            this._introduce(known, context, news);
        }
        if (known.settings !== this._settings) {
            this._equip(known, context);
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
    _introduce(known, context, news) {
        // The game may have loaded the chart since it was edited.
        const edit = this._edits.get(keyOf(context.chart));
        if (edit !== undefined && edit !== this._offered.get(context.chart.family)) {
            this._reload(context.chart.id, edit, [context]);
        }
        const { chart, definition, self } = context;
        const { text } = chart.family.export;
        if (!this._chartNumbers.has(text)) {
            this._chartNumbers.set(text, this._chartNumbers.size + 1);
            this._channel.send({ type: "chart", chart: this._chartNumbers.size, export: text });
        }
        known.definition = definition;
        news.machines.push([known.number, this._chartNumbers.get(text), chart.variantName, self]);
    }

    /**
     * Tells of a machine out of its turn, and returns its number.
     * @param {Context} context
     */
    _mention(context) {
        const known = this._knownOf(context);
        /** @type {News} */
        const news = { machines: [], states: [], gone: [] };
        this._visit(known, context, news);
        this._tellNews(news);
        return known.number;
    }

    _tellOfWatched() {
        const context = this._watched;
        if (!context || context.isInCall) {
            return;
        }
        const machine = this._mention(context);
        // The game may have stopped its recording.
        this._equip(this._knownOf(context), context);
        const { text, isWhole } = /** @type {Recorder} */ (context.recorder).takeUnsent();
        if (text !== "") {
            this._channel.send({ type: "lines", machine, text, whole: isWhole });
        }
    }

    _tellOfTrouble() {
        if (this._hit) {
            this._channel.send({ type: "hit", machine: this._mention(this._hit) });
            this._hit = undefined;
        }
        // One at a time, since each may bring a whole recording.
        while (this._faults.length > 0 && this.isConnected && this._channel.flush()) {
            const { context, message } = this._faults.splice(0, 1)[0];
            const machine = this._mention(context);
            this._channel.send({ type: "fault", machine, message, recording: context.machine.recording() });
        }
    }

    /** @param {boolean} isPaused */
    _setPaused(isPaused) {
        if (isPaused !== this._isPaused) {
            this._isPaused = isPaused;
            this._channel.send({ type: "paused", paused: isPaused });
            this._onPause?.(isPaused);
        }
    }

    /** @param {Context} context */
    _stopAt(context) {
        if (!this._isPaused) {
            this._hit = context;
            context.callBack({ callback: () => this._setPaused(true) });
        }
    }

    /** @param {number} number */
    _watch(number) {
        const before = this._watched;
        this._watched = this._known.find((known) => known.number === number)?.reference.deref();
        if (before) {
            before.overrides = undefined;
            before.recorder?.dropUnsent();
            this._equip(this._knownOf(before), before);
        }
        if (this._watched) {
            this._equip(this._knownOf(this._watched), this._watched);
        }
    }

    /** A lost link lifts every pause and override. The edits stay in the charts. */
    _forgetEditor() {
        this._recordsAll = false;
        this._breakpoints = [];
        this._hit = undefined;
        this._chartNumbers.clear();
        this._edits.clear();
        this._offered = new WeakMap();
        this._watch(0);
        for (const known of this._known) {
            const context = known.reference.deref();
            known.definition = undefined;
            known.hasFaulted = this._faults.some((fault) => fault.context === context);
            if (context) {
                this._equip(known, context);
            }
        }
        this._setPaused(false);
    }

    /**
     * Offers a new export to the families of these machines, and tells what came of it.
     * @type {(id: string, text: string, contexts: Context[]) => void}
     */
    _reload(id, text, contexts) {
        /** @type {Set<string>} */
        const losses = new Set();
        let error = "";
        for (const family of new Set(contexts.map(({ chart }) => chart.family))) {
            this._offered.set(family, text);
            try {
                (family.export.text === text ? [] : family.reload(text)).forEach((loss) => losses.add(loss));
            } catch (thrown) {
                error = thrown instanceof Error ? thrown.message : String(thrown);
            }
        }
        this._channel.send({ type: "reloaded", chart: id, losses: [...losses].slice(0, MOST_LOSSES_TOLD), error });
    }

    /** @type {(id: string, key: string, text: string) => void} */
    _edit(id, key, text) {
        // A reload ends the recording.
        this._tellOfWatched();
        this._edits.set(key, text);
        this._reload(id, text, census.contexts().filter(({ chart }) => keyOf(chart) === key));
    }

    /** @param {any} message */
    _obey(message) {
        if (HURRYING.has(message.type)) {
            this._quickTimesLeft = TIMES_IN_A_QUICK_ROUND;
        }
        switch (message.type) {
            case "record":
                this._recordsAll = message.all === true;
                ++this._settings;
                break;
            case "breakpoints":
                this._breakpoints = message.list.map((/** @type {any} */ each) => ({
                    chart: each.chart, machine: each.machine, states: new Set(each.states),
                    transitions: new Set(each.transitions), events: new Set(each.events),
                    onHit: (/** @type {Context} */ context) => this._stopAt(context),
                }));
                ++this._settings;
                // At once, or a machine would stop at one that is gone.
                census.contexts().filter(({ recorder }) => recorder).forEach((context) =>
                    this._equip(this._knownOf(context), context));
                break;
            case "watch":
                this._watch(message.machine);
                break;
            case "pause":
                this._setPaused(message.paused === true);
                break;
            case "reload":
                this._edit(message.chart, keyOf({ id: message.chart, name: message.name }), String(message.export));
                break;
            default:
                if (this._watched && message.machine === this._knownOf(this._watched).number) {
                    actOn(this._watched, message);
                }
        }
    }
}

/** A link that polls by itself. */
export class TimedLink extends Link {
    /** @type {any} */
    _timer = setInterval(() => this.poll(), 16);

    poll() {
        super.poll();
        // In Node it keeps the program alive only during a pause, when the game's own timers may have stopped.
        this._timer[this.isPaused ? "ref" : "unref"]?.();
    }

    close() {
        super.close();
        clearInterval(this._timer);
    }
}
