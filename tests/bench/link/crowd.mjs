// 2,000 enemies that close in, fight, flee, die and come back. See compare.mjs.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Chart, Machine } from "../../../core/ports/js/statewick/index.js";
import { link } from "../../../core/ports/js/statewick/node_link.js";

const COUNT = 2000;
const BATCH = 20;

class Enemy {
    isGone = false;

    constructor(chart, index) {
        this.index = index;
        this.away = 200 + index % 200;
        this.machine = new Machine(chart, this, { seed: index });
        this.machine.start();
    }

    distance() {
        return this.away;
    }

    wander(dt) {
        this.away -= 0.05 * dt;
    }

    approach(dt) {
        this.away = Math.max(10, this.away - 0.1 * dt);
    }

    retreat(dt) {
        this.away += 0.1 * dt;
    }

    strike() {}

    anim() {}

    despawn() {
        this.isGone = true;
    }

    play(frame) {
        this.machine.advance(16);
        if (this.isGone) {
            this.isGone = false;
            this.away = 200 + this.index % 200;
            this.machine.reset();
            this.machine.start();
        } else if (this.away < 30 && (frame + this.index) % 97 === 0) {
            this.machine.send("hit", { damage: 2 });
        }
    }
}

const port = Number(process.env.STATEWICK_PORT);
const linked = port ? link({ port }) : undefined;
const chart = new Chart(readFileSync("enemy.json", "utf8"));
const enemies = Array.from({ length: COUNT }, (_, index) => new Enemy(chart, index));
for (let frame = 0; ;) {
    let inMachines = 0;
    let inPoll = 0;
    for (let left = BATCH; left > 0; --left, ++frame) {
        const began = performance.now();
        for (const enemy of enemies) {
            enemy.play(frame);
        }
        const played = performance.now();
        linked?.poll();
        inMachines += played - began;
        inPoll += performance.now() - played;
        await setImmediate();
    }
    console.log(`${Math.round(inMachines * 1000 / BATCH)} ${Math.round(inPoll * 1000 / BATCH)}`);
}
