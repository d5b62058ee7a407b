// Plays trials in the JavaScript runtime. See ../README.md.
import { readFileSync, writeFileSync } from "node:fs";
import { Chart, Machine, StatewickError } from "../../../core/ports/js/statewick/index.js";

class Thrown extends Error {}

function end(task, succeeds) {
    task?.[succeeds ? "succeed" : "fail"]();
}

class Player {
    lines = [];
    calls = [];
    faults = [];
    rolls = [];
    stubs = new Map();
    removers = new Map();
    /** All that were started, oldest first. */
    tasks = [];
    instantOutcomes = new Map();

    constructor(trial) {
        const host = Object.fromEntries([
            ...trial.commands.map((name) => [name, (...values) => this.calls.push([name, ...values])]),
            ...trial.tasks.map((name) => [name, (...values) => this.begin(name, values.pop(), values)]),
            ...Object.keys(trial.queries).map((name) => [name, (...values) => this.answer(name, values)]),
        ]);
        const dice = {
            random: () => this.takeRoll("number", "an int"),
            chance: () => this.takeRoll("boolean", "a bool"),
        };
        this.trial = trial;
        const chart = new Chart(readFileSync(trial.export, "utf8"));
        this.chart = trial.variant === undefined ? chart : chart.variant(trial.variant);
        this.machine = new Machine(this.chart, host, { dice });
        this.machine.onWarning(() => {});
        this.machine.onFault((message) => this.faults.push(message));
        this.machine.onMessage((event, recipient, params) =>
            this.calls.push(["@send", event, recipient, ...trial.eventParams[event].map((name) => params[name])]));
    }

    begin(name, task, values) {
        this.calls.push([name, ...values]);
        this.tasks.push({ name, task });
        task.onCancel(() => this.calls.push(["@cancel", name]));
        if (this.instantOutcomes.has(name)) {
            end(task, this.instantOutcomes.get(name));
            this.instantOutcomes.delete(name);
        }
    }

    finish(name, older, succeeds) {
        end(this.tasks.filter((each) => each.name === name && each.task.isRunning)[older]?.task, succeeds);
    }

    constant(name) {
        return this.chart.definition.constantsByName.has(name) ? this.chart.constant(name) : null;
    }

    answer(name, values) {
        const stub = this.stubs.get(name)?.find((each) => each.values.every((value, at) => value === values[at]));
        return stub ? stub.answer : this.trial.queries[name];
    }

    takeRoll(type, withArticle) {
        const roll = this.rolls.shift();
        if (roll === undefined || typeof roll === type) {
            return roll;
        }
        this.faults.push(`the roll ${roll} was not used, because this draw needs ${withArticle}`);
        return undefined;
    }

    addHook(name, kind, state, target, reaction) {
        let reactionsLeft = 3;
        const react = (...told) => {
            this.calls.push([name, ...told]);
            if (reaction === "throw") {
                throw new Thrown();
            }
            if (Array.isArray(reaction) && reactionsLeft-- > 0) {
                this.perform(reaction);
            }
            return reaction !== "veto";
        };
        const hook = (change) => react(change.state, change.source, change.target, change.event, change.params);
        const adders = {
            leave: () => this.machine.onLeave(state, hook),
            enter: () => this.machine.onEnter(state, hook),
            change: () => this.machine.onChange(state, target, hook),
            rest: () => this.machine.subscribe(() => react()),
            log: () => this.machine.onLog(react),
            fault: () => this.machine.onFault(react),
            warning: () => this.machine.onWarning(react),
        };
        this.removers.set(name, adders[kind]());
    }

    /** Returns what the call adds to the line of `run --json`, if it has one. */
    perform([name, ...values]) {
        const { machine, lines } = this;
        const [first, second, third] = values;
        const quiet = {
            set: () => machine.set(first, second),
            seed: () => machine.seed(first),
            roll: () => this.rolls.push(first),
            stub: () => this.stubs.set(first, [{ values: second, answer: third }, ...(this.stubs.get(first) ?? [])]),
            hook: () => this.addHook(...values),
            unhook: () => this.removers.get(first)(),
            save: () => lines.push({ save: machine.save() }),
            can: () => lines.push({ answer: machine.can(first, second) }),
            isActive: () => lines.push({ answer: machine.isActive(first) }),
            data: () => lines.push({ answer: this.chart.data(first) ?? null }),
            constant: () => lines.push({ answer: this.constant(first) }),
            reset: () => machine.reset(),
            record: () => machine.record(first),
            recording: () => lines.push({ recording: machine.recording() }),
            translate: () => machine.setTranslator((text) => (Object.hasOwn(first, text) ? first[text] : "")),
            instantly: () => this.instantOutcomes.set(first, second),
            late: () => this.tasks.filter(({ task }) => !task.isRunning).forEach(({ task }) => end(task, first)),
        };
        try {
            if (name in quiet) {
                quiet[name]();
                return undefined;
            }
            if (name === "finish") {
                this.finish(...values);
                return {};
            }
            if (name === "reload") {
                lines.push({ losses: this.chart.reload(first) });
                Object.assign(this.trial, second);
                return {};
            }
            const result = machine[name === "seconds" ? "advanceSeconds" : name](...values);
            if (name === "restore") {
                lines.push({ losses: result });
            }
            return name === "step" || (name === "send" && !this.trial.isStepped) ? { accepted: result } : {};
        } catch (error) {
            return this.survive(error);
        }
    }

    survive(error) {
        if (error instanceof Thrown) {
            this.calls.push(["@thrown"]);
            return {};
        }
        this.lines.push(refusal(error));
        return undefined;
    }

    play() {
        const { machine, trial } = this;
        for (const call of trial.calls) {
            const outcome = this.perform(call);
            if (outcome) {
                const vars = Object.fromEntries(trial.variables.map((name) => [name, machine.get(name)]));
                this.lines.push({
                    time: machine.time, status: machine.status, active: machine.activeLeaves(), vars, ...outcome,
                    calls: this.calls.splice(0), faults: this.faults.splice(0),
                });
            }
        }
        return this.lines;
    }
}

function refusal(error) {
    if (!(error instanceof StatewickError)) {
        throw error;
    }
    return { error: error.message };
}

function play(line) {
    try {
        return new Player(JSON.parse(line)).play();
    } catch (error) {
        return [refusal(error)];
    }
}

const trials = readFileSync(process.argv[2], "utf8").trimEnd().split("\n");
writeFileSync(process.argv[3], trials.map((line) => `${JSON.stringify(play(line))}\n`).join(""));
