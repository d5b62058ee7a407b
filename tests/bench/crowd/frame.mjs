// Times a game's frame beside the same logic written by hand: node frame.mjs STATEWICK_CLI CPP_GAME [NAME...]
//
// With GODOT_STATE_CHARTS set to that addon's folder, the name Nodes compares the two in a scene.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { beside, folder, godot, measureEach, median, play } from "./games.mjs";

const ROUNDS = 5;
const SLOW = ["Lua", "GDScript", "Nodes"];

/** The first half lets the compilers warm up, and the enemies fall out of step. */
async function run(game, count, variables) {
    const playing = play(game, variables);
    const batches = [];
    while (batches.length < count) {
        batches.push(await playing.next());
    }
    playing.stop();
    const kept = batches.slice(count / 2);
    return {
        milliseconds: kept.reduce((sum, { machines }) => sum + machines, 0) / kept.length / 1e6,
        bytes: median(kept.map(({ bytes }) => bytes)),
        distances: batches.map(({ distances }) => distances).join(),
    };
}

async function measureNodes() {
    cpSync(process.env.GODOT_STATE_CHARTS, join(folder, "addons/godot_state_charts"), { recursive: true });
    execFileSync(godot[0], [godot[1], "--import"], { cwd: folder, stdio: "ignore" });
    const game = [...godot, "--fixed-fps", "50", "--script", beside("nodes.gd")];
    const ours = await run(game, 30, {});
    for (const guards of ["chart", "script"]) {
        const theirs = await run(game, 30, { STATEWICK_PEER: guards });
        // That addon rounds its delays to frames, so the two play nearly the same game.
        const [first, second] = [ours, theirs].map(({ distances }) => median(distances.split(",").map(Number)));
        if (Math.abs(first / second - 1) > 0.25) {
            throw new Error(`the nodes play another game: the distances add up to ${first} and ${second}`);
        }
        const times = [ours.milliseconds, theirs.milliseconds, ours.milliseconds / theirs.milliseconds];
        console.log(`| Nodes, beside guards in the ${guards} | ${times.map((time) => time.toFixed(2)).join(" | ")} |`);
    }
}

async function measure(name) {
    if (name === "Nodes") {
        return measureNodes();
    }
    const count = SLOW.includes(name) ? 40 : 600;
    const rounds = [];
    for (let round = 0; round < ROUNDS; ++round) {
        const [ours, byHand] = [await run(name, count, {}), await run(name, count, { STATEWICK_BY_HAND: "1" })];
        if (ours.distances !== byHand.distances) {
            throw new Error(`in ${name}, the enemies that are written by hand play another game`);
        }
        rounds.push([ours.milliseconds, byHand.milliseconds, ours.bytes]);
    }
    // Other work on the computer only ever adds time.
    const [ours, byHand] = [0, 1].map((at) => Math.min(...rounds.map((round) => round[at])));
    const ratios = rounds.map(([first, second]) => first / second);
    const range = [Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(1)).join(" to ");
    const cells = [name, ours.toFixed(3), byHand.toFixed(4), (ours / byHand).toFixed(1), range];
    console.log(`| ${cells.join(" | ")} | ${median(rounds.map((round) => round[2]))} |`);
}

const usual = ["C++", "JavaScript", "Bundled", "C#", "LuaJIT", "Lua", "GDScript"];
await measureEach(process.env.GODOT_STATE_CHARTS ? [...usual, "Nodes"] : usual,
    "| Runtime | A frame, ms | By hand, ms | Times as long | In single rounds | Bytes allocated a frame |", measure);
