// A tiny game. Run it in a folder that holds the exports quest-giver.json and chop-wood.json.
import { readFileSync } from "node:fs";
import { Chart, Machine } from "../statewick/index.js";

/** @typedef {import("../statewick/index.js").Task} Task */

const FRAME_SECONDS = 1 / 60;

function talkToTheQuestGiver() {
    const chart = new Chart(readFileSync("quest-giver.json", "utf8"));
    const giver = new Machine(chart, { say: (/** @type {string} */ text) => console.log(`Giver: ${text}`) });
    giver.onEnter("ty", ({ state }) => console.log(`You get ${chart.data(state).reward} gold.`));
    giver.start();
    for (const event of ["query", "query", "query", "received", "query"]) {
        giver.send(event);
    }
}

class Woodcutter {
    distance = 40;
    swingsLeft = 3;
    framesLeft = 0;
    /** @type {Task | undefined} */
    walk;
    /** @type {Task | undefined} */
    swing;
    machine = new Machine(new Chart(readFileSync("chop-wood.json", "utf8")), this);

    distanceSquared() {
        return this.distance * this.distance;
    }

    /** @param {Task} walk */
    moveToTree(walk) {
        console.log("The woodcutter walks to the tree.");
        this.walk = walk;
    }

    /** @param {Task} swing */
    chopWood(swing) {
        console.log(`Chop, at ${this.machine.time} ms.`);
        swing.onCancel(() => console.log("The axe is put away."));
        this.swing = swing;
        this.framesLeft = 60;
    }

    /** The last blow fells the tree, and the chart then cancels the swing. */
    land() {
        if (--this.swingsLeft === 0) {
            this.machine.send("TREE_CHOPPED_DOWN");
        } else {
            this.swing?.succeed();
        }
    }

    update() {
        if (this.walk?.isRunning && --this.distance === 10) {
            this.walk.succeed();
        }
        if (this.swing?.isRunning && --this.framesLeft === 0) {
            this.land();
        }
        this.machine.advanceSeconds(FRAME_SECONDS);
        this.machine.step();
    }
}

function fellATree() {
    const woodcutter = new Woodcutter();
    woodcutter.machine.start();
    woodcutter.machine.send("TASK_STARTED");
    while (woodcutter.machine.status === "running") {
        woodcutter.update();
    }
    console.log(`The task ends in ${woodcutter.machine.status}.`);
}

talkToTheQuestGiver();
fellATree();
