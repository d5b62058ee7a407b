// A tiny game. Run it in a folder that holds the exports quest-giver.json and chop-wood.json.
import { readFileSync } from "node:fs";
import { Chart, Machine } from "../statewick/index.js";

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
    isWalking = false;
    swingsLeft = 3;
    task = new Machine(new Chart(readFileSync("chop-wood.json", "utf8")), this);

    distanceSquared() {
        return this.distance * this.distance;
    }

    moveToTree() {
        console.log("The woodcutter walks to the tree.");
        this.isWalking = true;
    }

    chopWood() {
        console.log(`Chop, at ${this.task.time} ms.`);
        if (--this.swingsLeft === 0) {
            this.task.send("TREE_CHOPPED_DOWN");
        }
    }

    update() {
        if (this.isWalking && --this.distance === 10) {
            this.isWalking = false;
            this.task.send("ARRIVED_AT_TARGET");
        }
        this.task.advanceSeconds(FRAME_SECONDS);
        this.task.step();
    }
}

function fellATree() {
    const woodcutter = new Woodcutter();
    woodcutter.task.start();
    woodcutter.task.send("TASK_STARTED");
    while (woodcutter.task.status === "running") {
        woodcutter.update();
    }
    console.log(`The task ends in ${woodcutter.task.status}.`);
}

talkToTheQuestGiver();
fellATree();
