// Plays the bouts of standard input in XState, and prints the lines of each. bout.h describes both.
import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { createActor, createMachine, fromPromise } from 'xstate';
import { SteppingClock, leavesOf } from './watch_xstate.mjs';

const xstateUrl = new URL('../node_modules/xstate/dist/xstate.cjs.mjs', import.meta.url).href;

/** The tasks that the machine has asked the game for. */
class Tasks {
  #all = [];

  start(call, signal) {
    return new Promise((resolve) => this.#all.push({ call, signal, resolve, isNew: true }));
  }

  #running() {
    const textOf = (task) => JSON.stringify(task.call);
    return this.#all.filter((task) => !task.signal.aborted).sort((a, b) => (textOf(a) < textOf(b) ? -1 : 1));
  }

  /** Those that were cancelled end too, which must change nothing. */
  finish(place, succeeds) {
    const running = this.#running();
    const chosen = running[place % running.length];
    for (const task of this.#all.filter((each) => each.signal.aborted || each === chosen)) {
      task.resolve(succeeds);
    }
    this.#all = running.filter((task) => task !== chosen);
  }

  report() {
    const lines = this.#running().map((task) => [...task.call, task.isNew]);
    this.#all.forEach((task) => Object.assign(task, { isNew: false }));
    return lines;
  }
}

async function machineOf(bout, game) {
  if (bout.module) {
    const source = bout.module.replace("from 'xstate'", `from '${xstateUrl}'`);
    return (await import(`data:text/javascript,${encodeURIComponent(source)}`)).machineFor(game, bout.variant);
  }
  const callerOf = (name) => (_, params) => game[name](...Object.values(params ?? {}));
  const functions = Object.fromEntries(Object.keys(game).map((name) => [name, callerOf(name)]));
  const actorOf = (name) =>
    fromPromise(async ({ input, signal }) =>
        (await game[name](...Object.values(input ?? {}), signal)) || Promise.reject());
  const actors = Object.fromEntries(bout.tasks.map((name) => [name, actorOf(name)]));
  return createMachine(JSON.parse(bout.json), { actions: functions, guards: functions, actors });
}

async function play(bout) {
  let answers = bout.steps[0]?.answers ?? {};
  const calls = [];
  const tasks = new Tasks();
  const game = { translateText: (text) => `<${text}>` };
  for (const name of [...bout.host, 'sendTo']) {
    game[name] = (...given) => (name in answers ? answers[name] : calls.push([name, ...given]));
  }
  for (const name of bout.tasks) {
    game[name] = (...given) => tasks.start([name, ...given.slice(0, -1)], given.at(-1));
  }
  const clock = new SteppingClock();
  const actor = createActor(await machineOf(bout, game), { clock, logger: () => {} });
  actor.subscribe({ error: (error) => calls.push(String(error)) });
  const lines = [];
  for (const step of bout.steps) {
    answers = step.answers;
    if (lines.length === 0) {
      actor.start();
    } else if (step.send !== undefined && actor.getSnapshot().status === 'active') {
      actor.send({ type: step.send, ...step.params });
    } else if (step.finish !== undefined) {
      tasks.finish(step.finish, step.succeeds);
      await setImmediate();
    }
    clock.advance(step.wait ?? 0);
    const { value, context, status } = actor.getSnapshot();
    const ended = status === 'done';
    lines.push({ active: leavesOf(value), vars: context, calls: calls.splice(0), tasks: tasks.report(), ended });
  }
  return lines;
}

const results = [];
for (const bout of JSON.parse(readFileSync(0, 'utf8'))) {
  results.push(await play(bout).catch((error) => [String(error)]));
}
console.log(JSON.stringify(results));
