// Picks the transitions that an event takes.
import { EntryPlan } from "./entry_plan.js";
import { endsOf, hooksAllowLeaving } from "./hooks.js";
import { NONE, removeIf, roomyList, truncate, withPushed } from "./lists.js";
import { Move } from "./model.js";
import { END, play } from "./stages.js";
import { stackAround, staged } from "./staging.js";
import { INT_MAX } from "./values.js";

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./model.js").Event} Event */
/** @typedef {import("./model.js").State} State */
/** @typedef {import("./model.js").Transition} Transition */

/**
 * Fills `context.chosen`, and returns whether it holds any.
 * @type {(context: Context, event: Event) => boolean}
 */
export function select(context, event) {
    if (event.transition) {
        return isEnabled(context, event.transition) && selectOnly(context, event.transition);
    }
    context.chosen = NONE;
    truncate(context.judged, 0);
    for (const state of context.active) {
        if (state.isLeaf) {
            selectAt(context, event, state);
        }
    }
    return context.chosen !== NONE && sift(context);
}

/**
 * The same for one transition that is known to be enabled.
 * @type {(context: Context, transition: Transition) => boolean}
 */
export function selectOnly(context, transition) {
    context.chosen = NONE;
    choose(context, transition);
    return sift(context);
}

/** @param {Context} context */
function sift(context) {
    if (context.definition.hasLeaveIf || context.listeners.leave.length > 0) {
        dropVetoed(context);
    }
    if (context.chosen.length > 1) {
        resolveConflicts(context.chosen);
    }
    return context.chosen.length > 0;
}

/** @type {(context: Context, event: Event, leaf: State) => void} */
function selectAt(context, event, leaf) {
    const stages = (event.stages[leaf.index] ??= stagesAt(context, event, leaf));
    if (stages === false) {
        selectAmong(context, event.candidatesAt(leaf));
        return;
    }
    const enabled = stages === END ? undefined : play(context, stages);
    if (enabled) {
        choose(context, enabled);
    }
}

/**
 * Stages cannot draw lots or share a verdict, and would not pay for an open event, which is made anew each time.
 * @type {(context: Context, event: Event, leaf: State) => import("./stages.js").Stage | false}
 */
function stagesAt({ definition }, event, leaf) {
    const candidates = event.candidatesAt(leaf);
    return !event.isOpen && !candidates.some(({ weight, source }) => weight || source.holdsParallel) &&
        staged(definition, [], candidates);
}

/** @type {(context: Context, candidates: Transition[]) => void} */
function selectAmong(context, candidates) {
    for (let position = 0; position < candidates.length; ++position) {
        const transition = candidates[position];
        if (transition.weight) {
            if (!candidates[position - 1]?.weight && drawAmong(context, candidates)) {
                return;
            }
        } else if (transition.source.holdsParallel) {
            if (tryShared(context, transition)) {
                return;
            }
        } else if (tryTransition(context, transition)) {
            return;
        }
    }
}

/** @type {(context: Context, candidates: Transition[]) => boolean} */
function drawAmong(context, candidates) {
    const weighted = candidates.filter((transition) => transition.weight);
    const shares = [];
    let total = 0;
    for (const transition of weighted) {
        const weight = transition.weight && isEnabled(context, transition) ? context.run(transition.weight) : 0;
        if (weight > 0) {
            total = Math.min(total + weight, INT_MAX);
            shares.push({ transition, upTo: total });
        }
    }
    const drawn = total > 0 && context.run({ run: () => context.draw(1, total), key: "weight", owner: weighted[0] });
    const winner = drawn && shares.find(({ upTo }) => upTo >= drawn);
    if (winner) {
        choose(context, winner.transition);
    }
    return Boolean(winner);
}

/**
 * Its guard is evaluated once, however many leaves reach it.
 * @type {(context: Context, transition: Transition) => boolean}
 */
function tryShared(context, transition) {
    if (context.judged.includes(transition)) {
        return context.chosen.some((move) => move.transition === transition);
    }
    context.judged = withPushed(context.judged, transition);
    return tryTransition(context, transition);
}

/** @type {(context: Context, transition: Transition) => boolean} */
function tryTransition(context, transition) {
    const enabled = isEnabled(context, transition);
    if (enabled) {
        choose(context, transition);
    }
    return enabled;
}

/** @type {(context: Context, transition: Transition) => boolean} */
function isEnabled(context, transition) {
    if (!transition.guard && !transition.hasConditions) {
        return true;
    }
    return play(context, transition.stages ??= staged(context.definition, [], [transition])) !== undefined;
}

/** @type {(context: Context, transition: Transition) => void} */
function choose(context, transition) {
    const move = transition.move ?? moveFromMemory(context, transition);
    if (context.chosen === NONE) {
        context.chosen = move.alone;
    } else {
        editChosen(context).push(move);
    }
}

/**
 * One move has a list that all machines share, so a change needs the machine's own.
 * @param {Context} context
 */
function editChosen(context) {
    const own = (context.ownChosen ??= roomyList());
    if (context.chosen !== own) {
        truncate(own, 0);
        own.push(context.chosen[0]);
        context.chosen = own;
    }
    return own;
}

/** @type {(context: Context, transition: Transition) => Move} */
function moveFromMemory(context, transition) {
    const stack = stackAround(context, transition.source);
    const records = transition.pop && stack && context.stacks.get(stack);
    const targets = records ? records[records.length - 1] : transition.targets;
    const domain = targets[0] && transition.domainFor(new EntryPlan(context.memories).effective(targets));
    return new Move(transition, targets, domain, stack);
}

/** @param {Context} context */
function dropVetoed(context) {
    removeIf(editChosen(context), (move) => {
        const { domain, transition } = move;
        if (!domain || transition.force) {
            return false;
        }
        const left = context.active.filter((state) => domain.holds(state)).reverse();
        const ends = endsOf(context, move);
        return left.some(({ leaveIf }) => leaveIf && !context.run(leaveIf)) ||
            left.some((state) => !hooksAllowLeaving(context, state, ends));
    });
}

/** @type {(first: Move, second: Move) => boolean} */
function conflict({ domain: first }, { domain: second }) {
    return first !== undefined && second !== undefined && (first.isOrHolds(second) || second.holds(first));
}

/**
 * Of two moves that would leave the same state the earlier wins, unless the later starts inside its source.
 * @param {Move[]} chosen
 */
function resolveConflicts(chosen) {
    let kept = 1;
    for (let next = 1; next < chosen.length; ++next) {
        const move = chosen[next];
        let loses = false;
        for (let earlier = 0; earlier < kept && !loses; ++earlier) {
            const rival = chosen[earlier];
            loses = conflict(rival, move) && !rival.transition.source.holds(move.transition.source);
        }
        if (!loses) {
            const rivals = kept;
            kept = 0;
            for (let earlier = 0; earlier < rivals; ++earlier) {
                if (!conflict(chosen[earlier], move)) {
                    chosen[kept++] = chosen[earlier];
                }
            }
            chosen[kept++] = move;
        }
    }
    truncate(chosen, kept);
}
