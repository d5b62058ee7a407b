// Tries the names of a chart's earlier versions after reloads: node former_names.mjs
import assert from "node:assert/strict";
import { Chart, Machine } from "../../core/ports/js/statewick/index.js";

/** Awake holds Patrol and `state`, and Other holds `extra`. What is given no name is left out. */
function version({ state, variable, value = 100, extra }) {
    const other = state ? 4 : 3;
    return JSON.stringify({
        statewickEngine: 2, id: "c", name: "Guard", pacing: "immediate", tickEvery: 100, openEvents: false,
        constants: [], params: [], events: [{ name: "next", params: [] }], host: [], guards: [], actions: [], rules: [],
        transitions: [
            { id: "t", from: 2, on: ["next"], to: [state ? 3 : 2] },
            ...state ? [{ id: "u", from: 3, on: ["next"], to: [2] }] : [],
        ],
        variables: variable ? [{ id: "v", name: variable, type: "int", value, input: true }] : [],
        variants: [{ name: "boss", constants: [], variables: variable ? [{ index: 0, value: 500 }] : [], alarms: [] }],
        states: [
            { id: "c", name: "", parent: -1, initial: [1] },
            { id: "a", name: "Awake", parent: 0, initial: [2] },
            { id: "p", name: "Patrol", parent: 1 },
            ...state ? [{ id: "b", name: state, parent: 1, data: 7 }] : [],
            ...extra ? [{ id: "o", name: "Other", parent: 0, initial: [other + 1] }] : [],
            ...extra ? [{ id: "x", name: extra, parent: other }] : [],
        ],
    });
}

const FIRST = version({ state: "Blocked", variable: "hp" });
const RENAMED = version({ state: "Stuck", variable: "health", value: 80 });
const DELETED = version({});

function setOut(chart = new Chart(FIRST), setup = {}) {
    const heard = [];
    const machine = new Machine(chart);
    machine.onFault((message) => heard.push(message));
    machine.record();
    machine.start(setup);
    return { chart, machine, heard };
}

function followRenamings() {
    const { chart, machine, heard } = setOut();
    chart.reload(RENAMED);
    chart.reload(version({ state: "Jammed", variable: "life" }));
    machine.onEnter("Blocked", ({ state }) => heard.push(state));
    assert.deepEqual([machine.jump("Awake/Blocked"), machine.set("hp", 3)], [true, true]);
    assert.deepEqual([machine.isActive("Stuck"), machine.get("health"), machine.get("life")], [true, 3, 3]);
    assert.deepEqual([heard, chart.data("Blocked")], [["Awake/Jammed"], 7]);
    assert.match(machine.recording(), /jump "Awake\/Jammed"[^]*set life = 3/);
    const later = setOut(chart.variant("boss"), { hp: 9 }).machine;
    assert.deepEqual([later.get("life"), later.isActive("Blocked")], [9, false]);
    assert.match(later.recording(), /setup life = 9/);
    assert.throws(() => machine.isActive("Never"), { message: "unknown state 'Never'" });
    assert.throws(() => machine.get("never"), { message: "unknown variable 'never'" });
}

function yieldToThePresent() {
    const { chart, machine } = setOut();
    // A tail that now fits two states is given to neither.
    chart.reload(version({ state: "Blocked", extra: "Blocked" }));
    machine.jump("Blocked");
    assert.deepEqual(machine.activeLeaves(), ["Awake/Blocked"]);
    for (const text of [version({ state: "Stuck", extra: "Blocked" }), version({ state: "Stuck", extra: "Last" })]) {
        chart.reload(text);
        machine.jump("Patrol");
        machine.jump("Blocked");
        assert.deepEqual([machine.isActive("Other"), machine.isActive("Awake/Blocked")], [true, false]);
    }
}

function outliveWhatTheyNamed() {
    const { chart, machine, heard } = setOut();
    machine.set("hp", 3);
    machine.jump("Blocked");
    chart.reload(RENAMED);
    chart.reload(DELETED);
    assert.deepEqual([machine.isActive("Blocked"), machine.get("hp"), chart.data("Blocked")], [false, 80, 7]);
    assert.deepEqual([machine.jump("Blocked"), machine.set("hp", 1)], [false, false]);
    assert.deepEqual(heard, ["unknown state 'Blocked'", "unknown variable 'hp'"]);
    assert.equal(setOut(chart.variant("boss")).machine.get("hp"), 500);
}

function hooksWaitForTheirStates() {
    const { chart, machine, heard } = setOut();
    machine.onEnter("Blocked", () => heard.push("before"));
    const remove = machine.onEnter("Blocked", () => heard.push("removed"));
    assert.deepEqual(chart.reload(DELETED).filter((loss) => loss.includes("hook")),
        ["a hook was dropped, since the state 'Awake/Blocked' is gone"]);
    machine.onEnter("Blocked", () => heard.push("meanwhile"));
    machine.onChange("*", "Blocked", () => heard.push("change"));
    machine.onLeave("Blocked", () => heard.push("leave"));
    remove();
    assert.deepEqual([machine.send("next"), chart.reload(DELETED), chart.reload(RENAMED), heard], [true, [], [], []]);
    machine.send("next");
    machine.send("next");
    assert.deepEqual(heard, ["change", "before", "meanwhile", "leave"]);
}

function areNotLearntFromARefusedExport() {
    const { chart, machine } = setOut();
    assert.throws(() => chart.reload(RENAMED.replace('"id":"c"', '"id":"d"')), /another chart/);
    chart.reload(DELETED);
    assert.throws(() => machine.isActive("Stuck"), { message: "unknown state 'Stuck'" });
}

followRenamings();
yieldToThePresent();
outliveWhatTheyNamed();
hooksWaitForTheirStates();
areNotLearntFromARefusedExport();
console.log("ok");
