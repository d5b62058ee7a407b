// What it takes to run an XState machine step by step.
import { SimulatedClock } from 'xstate';

/** XState's own SimulatedClock jumps to the end of a wait, and so starts the timers within it too late. */
export class SteppingClock extends SimulatedClock {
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

export function leavesOf(value, prefix = '') {
  if (typeof value === 'string') {
    return [prefix + value];
  }
  const entries = Object.entries(value);
  if (entries.length === 0) {
    return [prefix.slice(0, -1)];
  }
  return entries.flatMap(([key, inner]) => leavesOf(inner, `${prefix}${key}/`));
}
