// Moves running machines to another version of their chart.
import { StatewickError, quote } from "./errors.js";
import { SaveFitter, readSave } from "./restoring.js";
import { writeSave } from "./saving.js";
import { endRun } from "./tasks.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./definition.js").Definition} Definition */
/** @typedef {import("./tasks.js").Run} Run */

/** @type {(definition: Definition, host: any) => void} */
export function demandHostFunctions(definition, host) {
    const missing = definition.host.filter(({ name }) =>
        typeof host[name] !== "function" || host[name] === Reflect.get(Object.prototype, name));
    if (missing.length > 0) {
        const names = missing.map(({ name }) => quote(name)).join(", ");
        throw new StatewickError(`the host of ${quote(definition.name)} lacks ${names}; give it a function for each`);
    }
}

/**
 * Throws unless the machine can move now.
 * @type {(context: Context, definition: Definition) => void}
 */
export function demandMovable(context, definition) {
    if (context.isInCall) {
        throw new StatewickError("a chart cannot be reloaded from inside a callback; wait until the call returns");
    }
    demandHostFunctions(definition, context.host);
}

/**
 * A hook follows its states by their ids. While one is gone the hook waits, as an undo may bring it back.
 * @type {(context: Context, losses: string[]) => void}
 */
function moveHooks({ listeners, definition }, losses) {
    for (const kind of ["leave", "change", "enter"]) {
        for (const hook of listeners[kind]) {
            const couldFire = !hook.state?.isGone && !hook.target?.isGone;
            hook.state = definition.stateOrStandIn(hook.state?.id);
            hook.target = definition.stateOrStandIn(hook.target?.id);
            const gone = [hook.state, hook.target].find((state) => state?.isGone);
            if (couldFire && gone) {
                losses.push(`a hook was dropped, since the state ${quote(gone.path)} is gone`);
            }
        }
    }
}

/**
 * A task goes on if its state is still active and still names it in the same words. Returns the others.
 * @type {(context: Context, runs: Run[]) => Run[]}
 */
function moveTasks(context, runs) {
    return runs.filter((run) => {
        const state = context.definition.stateWithId(run.state.id);
        const task = state && context.active.includes(state) ? state.task : undefined;
        if (!state || !task || task.text !== run.task.text) {
            // The game may end it before it hears of this.
            run.phase = "cancelled";
            return true;
        }
        context.editOngoing().tasks.set(state, Object.assign(run, { state, task }));
        return false;
    });
}

/**
 * Calls nothing of the game's, and leaves the machine in a call, which the returned function ends.
 * @type {(context: Context, definition: Definition, losses: string[]) => () => void}
 */
function beginMove(context, definition, losses) {
    const save = readSave(writeSave(context), definition);
    const runs = [...context.ongoing?.tasks.values() ?? []];
    context.definition = definition;
    context.recorder?.restart();
    const { moves } = context;
    context.reset();
    // It stays where it is, for as long as it has been.
    context.moves = moves;
    context.scheduler.beginCall();
    const fitter = new SaveFitter(context, save);
    losses.push(...fitter.losses);
    moveHooks(context, losses);
    const cancelled = moveTasks(context, runs);
    // Before the game hears anything, and ends one of those that go on.
    const tasks = fitter.tasksToStart();
    return () => {
        cancelled.reverse().forEach(endRun);
        context.scheduler.hasNews = true;
        context.scheduler.isSettling = fitter.complete(tasks);
        context.scheduler.finishCall();
    };
}

/**
 * Every machine has its new version before any calls the game, which may turn to another of them.
 * Returns what was dropped, each sentence once.
 * @param {Context[]} contexts
 */
export function moveToTheirCharts(contexts) {
    /** @type {string[]} */
    const losses = [];
    /** @type {unknown[]} */
    const thrown = [];
    for (const end of contexts.map((context) => beginMove(context, context.chart.definition, losses))) {
        try {
            end();
        } catch (error) {
            thrown.push(error);
        }
    }
    if (thrown.length > 0) {
        throw thrown[0];
    }
    return [...new Set(losses)];
}
