// Tries tasks that await: node awaiting.mjs CHOP_WOOD_EXPORT
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setImmediate as settle } from "node:timers/promises";
import { Chart, Machine } from "../../core/ports/js/statewick/index.js";

const text = readFileSync(process.argv[2], "utf8");

/** A woodcutter who has begun to walk. Each task awaits a promise that the test settles. */
function setOut(overrides = {}) {
    const heard = [];
    const runs = [];
    const awaiting = (name) => async (task) => {
        heard.push(name);
        task.onCancel(() => heard.push(`cancel ${name}`));
        return await new Promise((resolve, reject) => runs.push({ task, resolve, reject }));
    };
    const host = { distanceSquared: () => 0, moveToTree: awaiting("walk"), chopWood: awaiting("chop"), ...overrides };
    const machine = new Machine(new Chart(text), host);
    machine.onFault((message) => heard.push(message));
    machine.onWarning((message) => heard.push(message));
    machine.start();
    machine.send("TASK_STARTED");
    machine.step();
    return { machine, heard, runs };
}

async function assertStep(machine, accepted, leaf) {
    await settle();
    assert.deepEqual([machine.step(), machine.activeLeaves()], [accepted, [leaf]]);
}

async function succeeds(result) {
    const { machine, heard, runs } = setOut();
    await assertStep(machine, false, "MOVING");
    assert.equal(runs[0].task.isRunning, true);
    runs[0].resolve(result);
    await assertStep(machine, true, "CHOPPING");
    assert.deepEqual([runs[0].task.isRunning, runs[0].task.signal.aborted, heard], [false, false, ["walk", "chop"]]);
}

async function failsOnFalse() {
    const { machine, heard, runs } = setOut();
    runs[0].resolve(false);
    await assertStep(machine, true, "GAVE_UP");
    assert.deepEqual([machine.status, heard], ["failure", ["walk"]]);
}

async function failsOnARejection() {
    const { machine, heard, runs } = setOut();
    runs[0].reject(new Error("no path"));
    await assertStep(machine, true, "GAVE_UP");
    assert.deepEqual(heard, ["walk", "the task 'moveToTree' threw 'no path', in 'task' of the state MOVING"]);
}

async function failsOnAnException() {
    const { machine } = setOut({ moveToTree: () => true, chopWood: () => assert.fail("no axe") });
    const warnings = [];
    machine.onWarning((message) => warnings.push(message));
    assert.throws(() => machine.step(), { message: "no axe" });
    assert.deepEqual(warnings,
        ["the game failed the task 'chopWood', which no proof covers; let it fail in the chart"]);
    await assertStep(machine, false, "CHOPPING");
}

async function finishesAtOnce() {
    await assertStep(setOut({ moveToTree: () => true }).machine, true, "CHOPPING");
    await assertStep(setOut({ moveToTree: () => false }).machine, true, "GAVE_UP");
    await assertStep(setOut({ moveToTree: () => undefined }).machine, false, "MOVING");
}

async function isCancelled() {
    const { machine, heard, runs: [walk] } = setOut();
    walk.task.signal.addEventListener("abort", () => {
        heard.push("abort");
        walk.reject(walk.task.signal.reason);
    });
    machine.send("TREE_CHOPPED_DOWN");
    await assertStep(machine, true, "COMPLETE");
    await assertStep(machine, false, "COMPLETE");
    assert.deepEqual([walk.task.isRunning, heard], [false, ["walk", "cancel walk", "abort"]]);
}

/** The state is active again, so only the run tells the two results apart. */
async function ignoresALateResult(startAgain) {
    const { machine, heard, runs } = setOut();
    startAgain(machine);
    runs[0].resolve(false);
    await assertStep(machine, false, "MOVING");
    assert.deepEqual(runs.map(({ task }) => task.signal.aborted), [true, false]);
    runs[1].resolve(true);
    await assertStep(machine, true, "CHOPPING");
    assert.deepEqual(heard, ["walk", "cancel walk", "walk", "chop"]);
}

await succeeds(undefined);
await succeeds(true);
await failsOnFalse();
await failsOnARejection();
await failsOnAnException();
await finishesAtOnce();
await isCancelled();
await ignoresALateResult((machine) => machine.jump("MOVING"));
await ignoresALateResult((machine) => machine.restore(machine.save()));
await ignoresALateResult((machine) => machine.reset() && machine.start() && machine.jump("MOVING"));
console.log("ok");
