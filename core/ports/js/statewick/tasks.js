// Starts, ends and cancels the tasks of states.
import { quote } from "./errors.js";
import { NONE } from "./lists.js";
import { CALLBACK } from "./recorder.js";
import { writtenName } from "./scenario_words.js";
import { warningAboutFailure } from "./warnings.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./index.js").Task} Api */
/**
 * One run of a state's task.
 * @typedef {{context: Context, state: State, task: import("./model.js").StateTask,
 *     phase: "running" | "finished" | "cancelled", listener?: () => void, aborter?: AbortController}} Run
 */

/**
 * The game's handle on a run.
 * @implements {Api}
 */
class Task {
    _run;

    /** @param {Run} run */
    constructor(run) {
        this._run = run;
    }

    get isRunning() {
        return this._run.phase === "running";
    }

    get signal() {
        const aborter = (this._run.aborter ??= new AbortController());
        if (this._run.phase === "cancelled") {
            aborter.abort();
        }
        return aborter.signal;
    }

    succeed() {
        finish(this._run, true);
    }

    fail() {
        finish(this._run, false);
    }

    /** @type {Api["onCancel"]} */
    onCancel(listener) {
        this._run.listener = listener;
    }
}

/** @type {(run: Run, succeeded: boolean) => void} */
export function finish(run, succeeded) {
    const { context, state, task } = run;
    if (run.phase !== "running") {
        return;
    }
    context.recorder?.input(`${succeeded ? "finish" : "fail"} ${task.routine.name} in ${writtenName(state.path)}`);
    run.phase = "finished";
    context.editOngoing().tasks.delete(state);
    context.scheduler.post(succeeded ? task.done : task.failed, NONE, context.self);
    if (!succeeded) {
        context.scheduler.warn(warningAboutFailure(context.definition, task.routine));
    }
    context.scheduler.conclude();
}

/**
 * No call of the game's is there to throw from, so the error is a fault.
 * @type {(run: Run, error: unknown) => void}
 */
function reject(run, error) {
    const { context, state, task } = run;
    if (run.phase !== "cancelled") {
        context.scheduler.tellGame(() => {
            const reason = quote(error instanceof Error ? error.message : String(error));
            const finding = `the task ${quote(task.routine.name)} threw ${reason}`;
            context.report(`${finding}, in 'task' of ${state.describe()}`, false);
            finish(run, false);
        });
        context.scheduler.conclude();
    }
}

/**
 * One whose arguments fault does not start.
 * @type {(context: Context, state: State) => void}
 */
export function startTask(context, state) {
    const task = state.task;
    const values = task && context.run(task.values);
    if (!task || !values) {
        return;
    }
    /** @type {Run} */
    const run = { context, state, task, phase: "running", listener: undefined, aborter: undefined };
    context.editOngoing().tasks.set(state, run);
    try {
        const result = context.callHost(task.routine, [...values, new Task(run)]);
        if (typeof result === "boolean") {
            finish(run, result);
        } else if (typeof result?.then === "function") {
            Promise.resolve(result).then((outcome) => finish(run, outcome !== false), (error) => reject(run, error));
        }
    } catch (error) {
        context.keepThrown(error);
        finish(run, false);
    }
}

/**
 * Cancels a state's task if it is running, and voids its outcome if that is waiting.
 * @type {(context: Context, state: State) => void}
 */
export function cancelTask(context, state) {
    context.withdraw(({ event }) => event.state === state);
    const run = context.ongoing?.tasks.get(state);
    if (run) {
        context.editOngoing().tasks.delete(state);
        endRun(run);
    }
}

/**
 * Tells the game that its work is not wanted any more.
 * @param {Run} run
 */
export function endRun(run) {
    run.phase = "cancelled";
    run.context.recorder?.callback(CALLBACK.cancel, run.task.routine.index);
    if (run.listener) {
        run.context.callBack({ callback: run.listener });
    }
    run.aborter?.abort();
}

/**
 * The newest goes first.
 * @param {Context} context
 */
export function cancelAllTasks(context) {
    [...context.ongoing?.tasks.keys() ?? []].reverse().forEach((state) => cancelTask(context, state));
}
