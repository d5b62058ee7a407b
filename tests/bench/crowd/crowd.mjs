// 2,000 enemies that close in, fight, flee, die and come back. See games.mjs.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import { Chart, Machine } from "../../../core/ports/js/statewick/index.js";
import { link } from "../../../core/ports/js/statewick/node_link.js";
import { ByHand } from "./by_hand.mjs";

const COUNT = 2000;
const BATCH = 20;
const HIT = { damage: 2 };

class Enemy {
    isGone = false;

    constructor(chart, index) {
        this.index = index;
        this.away = 200 + index % 200;
        const isByHand = process.env.STATEWICK_BY_HAND;
        this.machine = isByHand ? new ByHand(this, index) : new Machine(chart, this, { seed: index });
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
            this.machine.send("hit", HIT);
        }
    }
}

const port = Number(process.env.STATEWICK_PORT);
const linked = port ? link({ port }) : undefined;
const chart = new Chart(readFileSync("enemy.json", "utf8"));
const enemies = Array.from({ length: COUNT }, (_, index) => new Enemy(chart, index));

function playAll(frame) {
    for (const enemy of enemies) {
        enemy.play(frame);
    }
}

async function playForEver() {
    for (let frame = 0; ;) {
        let inMachines = 0;
        let inPoll = 0;
        const heap = getHeapStatistics().used_heap_size;
        for (let left = BATCH; left > 0; --left, ++frame) {
            const began = performance.now();
            playAll(frame);
            const played = performance.now();
            inMachines += played - began;
            if (linked) {
                linked.poll();
                inPoll += performance.now() - played;
                await setImmediate();
            }
        }
        const sums = [inMachines * 1e6, inPoll * 1e6, getHeapStatistics().used_heap_size - heap];
        const distances = enemies.reduce((sum, enemy) => sum + enemy.away, 0);
        console.log([...sums.map((sum) => sum / BATCH), distances * 1000].map(Math.round).join(" "));
        await setImmediate();
    }
}

playForEver();
