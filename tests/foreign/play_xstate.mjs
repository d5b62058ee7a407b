// Plays the bouts of standard input in XState, and prints the lines of each. bout.h describes both.
import { readFileSync } from 'node:fs';
import { SimulatedClock, createActor, createMachine } from 'xstate';

const xstateUrl = new URL('../node_modules/xstate/dist/xstate.cjs.mjs', import.meta.url).href;

/** XState's own SimulatedClock jumps to the end of a wait, and so starts the timers within it too late. */
class SteppingClock extends SimulatedClock {
  #dueTimes = [];

  setTimeout(callback, delay) {
    this.#dueTimes.push(this.now() + delay);
    return super.setTimeout(callback, delay);
  }

  advance(milliseconds) {
    const end = this.now() + milliseconds;
    for (let due = Math.min(...this.#dueTimes); due <= end; due = Math.min(...this.#dueTimes)) {
      this.#dueTimes = this.#dueTimes.filter((time) => time !== due);
      this.set(due);
    }
    this.set(end);
  }
}

function leavesOf(value, prefix = '') {
  if (typeof value === 'string') {
    return [prefix + value];
  }
  const entries = Object.entries(value);
  if (entries.length === 0) {
    return [prefix.slice(0, -1)];
  }
  return entries.flatMap(([key, inner]) => leavesOf(inner, `${prefix}${key}/`));
}

async function machineOf(bout, game) {
  if (bout.module) {
    const source = bout.module.replace("from 'xstate'", `from '${xstateUrl}'`);
    return (await import(`data:text/javascript,${encodeURIComponent(source)}`)).machineFor(game);
  }
  const callerOf = (name) => (_, params) => game[name](...Object.values(params ?? {}));
  const functions = Object.fromEntries(Object.keys(game).map((name) => [name, callerOf(name)]));
  return createMachine(JSON.parse(bout.json), { actions: functions, guards: functions });
}

async function play(bout) {
  let answers = bout.steps[0]?.answers ?? {};
  const calls = [];
  const game = {};
  for (const name of [...bout.host, 'sendTo']) {
    game[name] = (...given) => (name in answers ? answers[name] : calls.push([name, ...given]));
  }
  const clock = new SteppingClock();
  const actor = createActor(await machineOf(bout, game), { clock, logger: () => {} });
  actor.subscribe({ error: (error) => calls.push(String(error)) });
  return bout.steps.map((step) => {
    answers = step.answers;
    if (step.send === undefined && step.wait === undefined) {
      actor.start();
    } else if (step.send !== undefined && actor.getSnapshot().status === 'active') {
      actor.send({ type: step.send, ...step.params });
    }
    clock.advance(step.wait ?? 0);
    const { value, context, status } = actor.getSnapshot();
    return { active: leavesOf(value), vars: context, calls: calls.splice(0), ended: status === 'done' };
  });
}

const results = [];
for (const bout of JSON.parse(readFileSync(0, 'utf8'))) {
  results.push(await play(bout).catch((error) => [String(error)]));
}
console.log(JSON.stringify(results));
