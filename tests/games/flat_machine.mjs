// A game's own flat machine. For each NAME, it plays the table NAME.json, of either shape, through NAME.scenario.
import { readFileSync } from "node:fs";
import process from "node:process";
import { createContext, runInContext } from "node:vm";

class Game {
    now = 0;
    calls = [];
    queue = [];
    timers = [];
    scope = createContext({ distanceSquared: 0 });

    constructor(chart) {
        this.chart = chart;
        this.state = chart.initialState ?? chart.initial;
        for (const name of Object.keys(chart.actions)) {
            this.scope[name] = () => this.act(name);
        }
        for (const name of ["say", "note", "moveToTree", "chopWood"]) {
            this.scope[name] = (argument) => this.calls.push(`${name}:${argument ?? ""}`);
        }
        for (const [name, variable] of Object.entries(chart.variables ?? {})) {
            this.scope[name] = variable.value;
        }
        this.act(chart.initialAction);
    }

    // Apart from chop, the texts of these charts happen to be JavaScript too.
    holds(guard) {
        return guard === undefined || runInContext(this.chart.guards[guard], this.scope);
    }

    act(action) {
        if (action === "chop") {
            this.chop();
        } else if (action) {
            runInContext(this.chart.actions[action], this.scope);
        }
    }

    chop() {
        if (this.holds("tooFar")) {
            this.queue.push("DISTANCE_INCREASED");
        } else {
            this.scope.chopWood();
            this.queue.push("CHOP_STARTED");
            this.timers.push({ due: this.now + 1000, event: "CHOP_FINISHED" });
        }
    }

    choicesFor(event) {
        if (this.chart.states) {
            return [this.chart.states[this.state].on[event] ?? []].flat();
        }
        return this.chart.events.filter((row) => row.event === event && row.from.includes(this.state));
    }

    handle(event) {
        const choice = this.choicesFor(event).find(({ guard }) => this.holds(guard));
        if (choice) {
            this.act(choice.action);
            this.state = choice.target ?? choice.to ?? this.state;
        }
        return choice !== undefined;
    }

    play(verb, argument) {
        if (verb === "wait") {
            this.now += parseInt(argument);
            while (this.timers[0]?.due <= this.now) {
                this.queue.push(this.timers.shift().event);
            }
        } else if (verb === "step") {
            return this.handle(this.queue.shift());
        } else if (this.chart.pacing === "stepped") {
            this.queue.push(argument);
        } else {
            return this.handle(argument);
        }
        return false;
    }

    report(accepted) {
        process.stdout.write(`${this.state} ${accepted ? "accepted" : "-"} ${this.calls.splice(0)}\n`);
    }
}

for (const name of process.argv.slice(2)) {
    const game = new Game(JSON.parse(readFileSync(`${name}.json`, "utf8")));
    game.report(false);
    for (const line of readFileSync(`${name}.scenario`, "utf8").trim().split("\n")) {
        const [verb, ...words] = line.split(" ");
        if (verb === "stub") {
            game.scope.distanceSquared = Number(words.at(-1));
        } else {
            game.report(game.play(verb, words[0]));
        }
    }
}
