// Usage: node walk_xstate.mjs VERSION source|json COUNT
// Walks random machines in the real XState, and prints the text, steps and lines of each. bout.h describes those.
import { createRequire } from 'node:module';
import { drawsOf, events, randomMachine } from './random_xstate.mjs';
import { SteppingClock, leavesOf } from './watch_xstate.mjs';

const [version, form, count] = [Number(process.argv[2]), process.argv[3], Number(process.argv[4])];
// Version 4 warns of whatever it finds odd.
process.env.NODE_ENV = 'production';
const xstate = createRequire(import.meta.url)(version === 4 ? 'xstate4' : 'xstate');

function machineOf(text) {
  if (form === 'json') {
    return xstate.createMachine(JSON.parse(text));
  }
  const body = text.replace(/^import (.*) from 'xstate'/, 'const $1 = xstate').replace('export default', 'return');
  return new Function('xstate', body)(xstate);
}

function walk(seed) {
  const draws = drawsOf(seed);
  const { text, calls: names } = randomMachine(draws, version, form === 'source');
  // An import knows only the events that its file names, and takes any other `a.b` for an `a`.
  const known = events.filter((event) =>
    !event.includes('.') || text.includes(event) || (version === 5 && text.includes('a.*')));
  const calls = [];
  let answers = {};
  const callOf = (name) => (_, params) => calls.push([name, ...(version === 5 ? Object.values(params ?? {}) : [])]);
  const game = {
    actions: Object.fromEntries(names.map((name) => [name, callOf(name)])),
    guards: { p: () => answers.p, q: () => answers.q },
  };
  const clock = new SteppingClock();
  const steps = [];
  const lines = [];
  let actor;
  for (let number = 0; number < 40; ++number) {
    answers = { p: draws.oneIn(2), q: draws.oneIn(2) };
    const event = { send: draws.oneOf([...known, ...known, 'other']), params: { v: draws.below(5) } };
    const step = { answers, ...(number === 0 ? {} : draws.oneIn(5) ? { wait: draws.below(2500) } : event) };
    if (number === 0) {
      const machine = machineOf(text);
      actor = version === 4
        ? xstate.interpret(machine.withConfig(game), { clock })
        : xstate.createActor(machine.provide(game), { clock });
      actor.start();
    } else if (step.send) {
      actor.send({ type: step.send, ...step.params });
    }
    clock.advance(step.wait ?? 0);
    const { value, context, status, done } = actor.getSnapshot();
    const { box, ...vars } = context ?? {};
    steps.push(step);
    const ended = status === 'done' || done === true;
    const line = { active: leavesOf(value), vars: { ...vars, boxSize: box?.size }, calls: calls.splice(0) };
    lines.push({ ...line, tasks: [], ended });
    if (ended) {
      break;
    }
  }
  return { text, steps, lines };
}

const walks = [];
for (let seed = 1; seed <= count; ++seed) {
  try {
    walks.push(walk(seed));
  } catch (error) {
    // Version 4 overflows its stack on a few machines, which then have no run to compare with.
    if (!(error instanceof RangeError)) {
      throw error;
    }
  }
}
console.log(JSON.stringify(walks));
