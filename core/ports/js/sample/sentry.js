// The sentry's body. Its chart decides what it does, and calls the methods with the chart's names.
import { Machine } from "./statewick/index.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {import("./statewick/index.js").Chart<import("./sentry_bindings.mjs").ChartTypes>} SentryChart */

export const SIGHT = 100;
/** @type {Record<string, Point>} */
export const POSTS = { gate: { x: 120, y: 110 }, tower: { x: 520, y: 110 }, well: { x: 320, y: 280 } };
const REACH = 50;
const SPEED = 80;
const BLOW = 15;

/** @type {(point: Point, x: number, y: number) => void} */
export function moveInYard(point, x, y) {
    point.x = Math.max(0, Math.min(640, point.x + x));
    point.y = Math.max(0, Math.min(400, point.y + y));
}

export class Sentry {
    x = 320;
    y = 110;
    speech = "";
    /** @type {{post: Point, task: import("./sentry_bindings.mjs").Task} | undefined} */
    walk;

    /**
     * @param {SentryChart} chart
     * @param {Point & {health: number}} player
     */
    constructor(chart, player) {
        this.player = player;
        /** @type {Machine<import("./sentry_bindings.mjs").ChartTypes>} */
        this.machine = new Machine(chart, this);
        this.machine.start();
    }

    /** @param {Point} point */
    distanceTo({ x, y }) {
        return Math.hypot(x - this.x, y - this.y);
    }

    /**
     * @param {Point} point
     * @param {number} stride Away from the point, if it is negative.
     */
    moveToward(point, stride) {
        const share = Math.min(1, stride / Math.max(this.distanceTo(point), 0.001));
        moveInYard(this, (point.x - this.x) * share, (point.y - this.y) * share);
    }

    /** @param {number} seconds */
    update(seconds) {
        this.machine.advanceSeconds(seconds);
        if (this.walk?.task.isRunning) {
            this.moveToward(this.walk.post, SPEED * seconds);
            if (this.distanceTo(this.walk.post) < 0.001) {
                this.walk.task.succeed();
            }
        } else if (this.machine.isActive("Fight") && this.distanceTo(this.player) >= REACH - 20) {
            this.moveToward(this.player, SPEED * seconds);
        } else if (this.machine.isActive("Flee")) {
            this.moveToward(this.player, -SPEED * seconds);
        }
    }

    /** @param {"blow" | "stun"} attack */
    suffer(attack) {
        if (this.player.health === 0 || this.distanceTo(this.player) >= REACH) {
            return;
        }
        if (attack === "blow") {
            this.machine.set("health", this.machine.get("health") - BLOW);
        } else {
            this.machine.send("stun");
        }
    }

    seesPlayer() {
        return this.player.health > 0 && this.distanceTo(this.player) < SIGHT;
    }

    /** @type {(place: string, task: import("./sentry_bindings.mjs").Task) => void} */
    walkTo(place, task) {
        this.walk = { post: POSTS[place], task };
    }

    /** @param {string} text */
    say(text) {
        this.speech = text;
    }

    callBackup() {
        this.speech += " To arms!";
    }

    /** @param {number} amount */
    dealDamage(amount) {
        if (this.distanceTo(this.player) < REACH) {
            this.player.health = Math.max(0, this.player.health - amount);
        }
    }
}
