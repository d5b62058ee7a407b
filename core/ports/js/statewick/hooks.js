// Calls the game's hooks for leaving, changing and entering.
import { CALLBACK } from "./recorder.js";
import { byName } from "./values.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").State} State */
/** @typedef {{source: State, target: State}} Ends */

/**
 * Ask before anything is left.
 * @type {(context: Context, move: import("./model.js").Move) => Ends}
 */
export function endsOf(context, { transition, targets }) {
    const { source, wildcard } = transition;
    const leaf = wildcard ? context.active.find((state) => state.isLeaf && source.isOrHolds(state)) : undefined;
    return { source: leaf ?? source, target: targets[0] };
}

/** @type {(context: Context, state: State, ends?: Ends) => import("./index.js").Change} */
function changeOf({ event, params }, state, ends) {
    return {
        state: state.path,
        source: ends?.source.path ?? "",
        target: ends?.target.path ?? "",
        event: event.name,
        params: byName(event.params, params),
    };
}

/** @type {(context: Context, state: State, ends: Ends) => boolean} */
export function hooksAllowLeaving(context, state, ends) {
    const hooks = context.listeners.leave;
    context.recorder?.callback(CALLBACK.leave, state.index);
    const isAllowed = [undefined, state].every((wanted) => hooks.every((hook) =>
        hook.state !== wanted || context.callBack(hook, changeOf(context, state, ends)) !== false));
    if (!isAllowed) {
        context.recorder?.input("veto");
    }
    return isAllowed;
}

/** @type {(context: Context, ends: Ends) => void} */
export function tellChange(context, ends) {
    context.recorder?.callback(CALLBACK.change, ends.target.index);
    for (const hook of context.listeners.change) {
        if ((hook.state?.isOrHolds(ends.source) ?? true) && (hook.target?.isOrHolds(ends.target) ?? true)) {
            context.callBack(hook, changeOf(context, ends.target, ends));
        }
    }
}

/** @type {(context: Context, entered: State[], ends?: Ends) => void} */
export function tellEntered(context, entered, ends = undefined) {
    for (const state of entered) {
        const hooks = context.listeners.enter;
        context.recorder?.callback(CALLBACK.enter, state.index);
        if (hooks.length > 0) {
            callEnterHooks(context, hooks, state, ends);
        }
    }
}

/** @type {(context: Context, hooks: readonly import("./context.js").Listener[], state: State, ends?: Ends) => void} */
function callEnterHooks(context, hooks, state, ends) {
    for (const wanted of [state, undefined]) {
        for (const hook of hooks.filter((each) => each.state === wanted)) {
            context.callBack(hook, changeOf(context, state, ends));
        }
    }
}
