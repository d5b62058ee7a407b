// Tries what a game may do inside a quiet frame, recorded or not: node quiet_frames.mjs
import assert from "node:assert/strict";
import { Chart, Machine } from "../../core/ports/js/statewick/index.js";

const code = (tree) => ({ text: "…", tree });
const below = (left, bound) => ["lt", "bool", left, ["lit", left[1], bound]];
const TICK = ["block", ["command", 0, ["eventDt", "int"]], ["command", 1]];
const GAP = ["query", "float", 2];

/** Roam ticks and polls, and each other state shows which transition was taken. `unused` shifts the host's list. */
function roamer(unused = 0) {
    const shifted = (tree) => {
        const parts = tree.map((part) => (Array.isArray(part) ? shifted(part) : part));
        const at = { command: 1, query: 2 }[tree[0]];
        return at ? parts.with(at, parts[at] + unused) : parts;
    };
    const guarded = (id, to, tree) => ({ id, from: 1, to: [to], if: code(shifted(tree)) });
    const query = (name, type, range) => ({ name, params: [], returns: { name, type, ...range } });
    return JSON.stringify({
        statewickEngine: 2, id: "c", name: "Roamer", pacing: "immediate", tickEvery: 0, openEvents: false,
        constants: [], guards: [], actions: [], rules: [], params: [{ name: "loudness", type: "int" }],
        events: [{ name: "noise", params: [{ name: "loudness", type: "int", min: 0, max: 9 }] }],
        variables: [{ id: "v", name: "hp", type: "int", value: 10, input: true }],
        host: [
            ...Array.from({ length: unused }, (_, index) => query(`unused${index}`, "int")),
            { name: "walk", params: [{ name: "dt", type: "int" }] }, { name: "look", params: [] },
            query("gap", "float"), query("ammo", "int", { min: 0, max: 9 }), query("isSeen", "bool"),
        ],
        states: [
            { id: "c", name: "", parent: -1, initial: [1] },
            { id: "r", name: "Roam", parent: 0, tick: code(shifted(TICK)) },
            ...["Dead", "Near", "Far", "Empty", "Seen", "Alert"].map((name) => ({ id: name, name, parent: 0 })),
        ],
        transitions: [
            guarded("dead", 2, below(["var", "int", 0], 1)),
            guarded("near", 3, below(GAP, 5)),
            guarded("far", 4, ["gt", "bool", GAP, ["lit", "float", 500]]),
            guarded("empty", 5, below(["query", "int", 3], 1)),
            guarded("seen", 6, ["query", "bool", 4]),
            { id: "noise", from: 1, on: ["noise"], to: [7] },
        ],
    });
}

const FRAME = ["walk 16", "look", "gap", "gap", "ammo", "isSeen"];

/** A machine that has fallen quiet. */
function setOut({ isRecorded, unused = 0, chart = new Chart(roamer(unused)) }) {
    const heard = [];
    const answers = { gap: 50.5, ammo: 3, isSeen: false };
    const pending = new Map();
    const host = {};
    for (const name of ["walk", "look", "gap", "ammo", "isSeen"]) {
        host[name] = (...values) => {
            heard.push([name, ...values].join(" "));
            const act = pending.get(name)?.shift();
            return act ? act() ?? answers[name] : answers[name];
        };
    }
    for (let index = 0; index < unused; ++index) {
        host[`unused${index}`] = assert.fail;
    }
    const machine = new Machine(chart, host);
    machine.onFault((message) => heard.push(message.split(",")[0]));
    machine.onWarning((message) => heard.push(message.split(",")[0]));
    machine.record(isRecorded ? 1000 : 0);
    machine.start();
    [16, 16, 16].forEach((milliseconds) => machine.advance(milliseconds));
    return {
        chart, machine, host, heard,
        /** Plays a frame in which each of these acts inside the next calls of a function, and gives what was heard. */
        frame(acts = {}) {
            heard.length = 0;
            Object.entries(acts).forEach(([name, list]) => pending.set(name, [list].flat()));
            machine.advance(16);
            return heard.slice();
        },
        assertRecorded(...lines) {
            const recorded = machine.recording().split("\n").filter((line) => !line.startsWith("expect"));
            const kinds = recorded.slice(0, -1).map((line) => (line.startsWith("checkpoint") ? "checkpoint" : line));
            assert.deepEqual(kinds.slice(-lines.length), isRecorded ? lines : []);
        },
    };
}

const nothing = () => undefined;

function sends({ machine, frame, assertRecorded }) {
    const replies = [];
    const send = () => void replies.push(machine.send("noise", { loudness: 2 }));
    assert.deepEqual([frame({ gap: [nothing, send] }), replies], [FRAME, [undefined]]);
    assert.deepEqual(machine.activeLeaves(), ["Alert"]);
    assertRecorded("wait 16ms", "during gap 2: send noise(loudness: 2)", "wait 16ms");
}

function sendsLate({ machine, frame, assertRecorded }) {
    frame({ isSeen: () => void machine.send("noise", { loudness: 2 }) });
    assertRecorded("wait 16ms", "during isSeen: send noise(loudness: 2)", "wait 16ms");
}

function sets({ machine, frame, assertRecorded }) {
    assert.deepEqual(frame({ walk: () => void machine.set("hp", 0) }), FRAME);
    assert.deepEqual([machine.activeLeaves(), machine.get("hp")], [["Roam"], 0]);
    assert.deepEqual([frame(), machine.activeLeaves()], [["walk 16", "look"], ["Dead"]]);
    assertRecorded("during walk: set hp = 0", "wait 16ms", "wait 16ms");
}

function advances({ machine, frame, assertRecorded }) {
    assert.deepEqual(frame({ look: () => machine.advance(5) }), [...FRAME, "walk 5", ...FRAME.slice(1)]);
    assert.equal(machine.time, 69);
    assertRecorded("wait 16ms", "during look: wait 5ms", "wait 16ms");
}

function throws({ machine, frame, heard, assertRecorded }) {
    assert.throws(() => frame({ walk: () => assert.fail("tripped") }), { message: "tripped" });
    assert.deepEqual(heard, FRAME.filter((call) => call !== "look"));
    assert.deepEqual([frame(), machine.time], [FRAME, 80]);
    assertRecorded("wait 16ms", "checkpoint", "stub gap = 50.5", "stub ammo = 3", "stub isSeen = false", "wait 16ms");
}

function answersWrongly({ machine, frame }) {
    assert.deepEqual(frame({ gap: () => "near", ammo: () => 0.5, isSeen: () => 1 }), [
        "walk 16", "look", "gap", "the game answered 'gap' with a string", "gap",
        "ammo", "the game answered 'ammo' with a float", "isSeen", "the game answered 'isSeen' with an int",
    ]);
    assert.deepEqual(frame({ gap: [() => NaN, () => NaN], ammo: () => 10 }),
        FRAME.toSpliced(5, 0, "the game answered 'ammo' outside its range"));
    assert.deepEqual(machine.activeLeaves(), ["Roam"]);
}

function answersDifferently({ machine, frame, assertRecorded }) {
    frame({ gap: [() => 60, () => 600] });
    assert.deepEqual(machine.activeLeaves(), ["Far"]);
    assertRecorded("wait 16ms", "stub gap = 60.0", "during gap 2: stub gap = 600.0", "wait 16ms");
}

/** The two machines share their chart, and so the place where an answer is held. */
function playsAnother({ chart, machine, frame }, options) {
    const other = setOut({ ...options, chart });
    frame({ gap: () => void other.frame({ gap: () => 1 }) });
    assert.deepEqual([machine.activeLeaves(), other.machine.activeLeaves()], [["Roam"], ["Near"]]);
}

function subscribes({ machine, frame, heard }) {
    const subscribe = () => void machine.subscribe(() => heard.push("rest"));
    assert.deepEqual([frame({ look: subscribe }), frame()], [[...FRAME, "rest"], [...FRAME, "rest"]]);
}

function beginsToRecord({ machine, frame }) {
    frame({ gap: () => machine.record(0) });
    frame({ gap: () => machine.record() });
    frame();
    assert.match(machine.recording(), /^checkpoint .*"time":80,.*\n(stub .*\n){3}wait 16ms\nexpect/);
}

function replacesAMethod({ host, frame, heard }) {
    host.look = () => heard.push("stare");
    assert.deepEqual(frame(), FRAME.with(1, "stare"));
}

/** A checkpoint is spelled long after it was taken, and a list of params has served other events by then. */
function keepsWhatItWasTold({ machine, frame }) {
    machine.record(0);
    const save = machine.save();
    machine.record();
    frame();
    machine.set("hp", 4);
    [3, 4].forEach((loudness) => machine.send("noise", { loudness }));
    const lines = machine.recording().split("\n").filter((line) => /^(checkpoint|send)/.test(line));
    assert.deepEqual(lines, [`checkpoint ${save}`, "send noise(loudness: 3)", "send noise(loudness: 4)"]);
}

/** A lost call is taken back, wherever in the tape's memory it began. */
function losesACallAnywhere({ machine, frame }) {
    machine.record(0);
    machine.record();
    for (let round = 0; round < 300; ++round) {
        frame({ gap: () => 100 + round });
        assert.throws(() => frame({ gap: () => 7, isSeen: () => assert.fail() }));
    }
    const recording = machine.recording();
    assert.match(recording, /stub gap = 399\.0\n/);
    assert.doesNotMatch(recording, /stub gap = 7\.0|undefined/);
}

const TRIALS = [
    sends, sendsLate, sets, advances, throws, answersWrongly, answersDifferently, playsAnother, subscribes,
    beginsToRecord, replacesAMethod, keepsWhatItWasTold, losesACallAnywhere,
];
// A recorder has short forms only for the first functions of a host.
for (const options of [{ isRecorded: false }, { isRecorded: true }, { isRecorded: true, unused: 200 }]) {
    TRIALS.forEach((trial) => trial(setOut(options), options));
}
console.log("ok");
