// The workload as an XState machine. Its expressions are JavaScript too, so they become plain functions.
import { readFileSync } from "node:fs";
import { assign, createActor, createMachine } from "xstate";
import { report } from "./timing.mjs";

const chart = JSON.parse(readFileSync(process.argv[2], "utf8"));

function functionOf(expression) {
    return new Function("{ context }", `return ${expression};`);
}

function inContext(expression) {
    return expression.replace(/[a-z]+/g, "context.$&");
}

/** One `assign` will do, since no statement of the workload reads what an earlier one of its block wrote. */
function actionOf(block) {
    const members = block.split(";").map((statement) => {
        const [, name, operator, value] = statement.match(/(\w+) ([+-]?)= (.*)/);
        return `${name}: ${inContext(operator ? `${name} ${operator} ${value}` : value)}`;
    });
    return assign(functionOf(`{ ${members.join(", ")} }`));
}

function nodeOf({ name, kind, entry, states = [] }) {
    const on = {};
    for (const transition of chart.transitions.filter(({ from }) => from === name)) {
        (on[transition.on] ??= []).push({
            target: transition.to && `#${transition.to}`,
            guard: transition.if && functionOf(inContext(transition.if)),
            actions: transition.do && actionOf(transition.do),
        });
    }
    return {
        id: name,
        on,
        entry: entry && actionOf(entry),
        ...(kind ? { type: kind } : { initial: states[0]?.name }),
        states: Object.fromEntries(states.map((child) => [child.name, nodeOf(child)])),
    };
}

const context = Object.fromEntries(chart.variables.map(({ name, value }) => [name, value]));
const actor = createActor(createMachine({ ...nodeOf(chart), context })).start();
report((type) => ({ type }), (event) => actor.send(event), () => actor.getSnapshot().context.sum);
