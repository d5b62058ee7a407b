// The same game in each runtime: 2,000 enemies that close in, fight, flee, die and come back.
//
// A game runs in a folder with enemy.json, and plays frames as fast as it can. It links to the port in STATEWICK_PORT,
// if there is one. With STATEWICK_BY_HAND set, it uses the same logic written by hand. After every 20 frames it prints
// four numbers: the nanoseconds that a frame spent in the machines, and in the link's poll; the bytes that a frame
// allocated; and the sum of the enemies' distances, in thousandths.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const runtimes = beside("../../../core/ports");
const unpackedGodot = beside("../../../build-godot/godot");
const [cli, cppGame, ...wanted] = process.argv.slice(2);
export const folder = mkdtempSync(join(tmpdir(), "statewick-bench-"));
export const godot = [existsSync(unpackedGodot) ? unpackedGodot : "godot", "--headless"];
// A young generation this large is seldom collected, so its growth shows the garbage.
const node = [process.execPath, "--min-semi-space-size=64", "--max-semi-space-size=64"];
const games = {
    "C++": [resolve(cppGame)],
    JavaScript: [...node, beside("crowd.mjs")],
    Bundled: [...node, "bundled.mjs"],
    "C#": ["mono", "crowd.exe"],
    LuaJIT: ["luajit", beside("crowd.lua")],
    Lua: ["lua5.4", beside("crowd.lua")],
    GDScript: [...godot, "--script", beside("crowd.gd")],
};

export function median(numbers) {
    return numbers.slice().sort((a, b) => a - b)[numbers.length >> 1];
}

function prepare(names) {
    const run = (program, ...options) => execFileSync(program, options, { cwd: folder });
    const chart = readFileSync(beside("../../link/enemy.fsm.json"), "utf8");
    writeFileSync(join(folder, "enemy.fsm.json"), chart);
    writeFileSync(join(folder, "edited.fsm.json"), chart.replace("28.0", "29.0"));
    writeFileSync(join(folder, "project.godot"), "config_version=5\n");
    run(resolve(cli), "export", "enemy.fsm.json", "-o", "enemy.json");
    run(resolve(cli), "export", "edited.fsm.json", "-o", "edited.json");
    run("cp", "-r", `${runtimes}/godot/addons`, ".");
    if (names.includes("C#")) {
        run("mcs", "-optimize", "-out:crowd.exe", `-recurse:${runtimes}/csharp/Statewick/*.cs`, beside("Crowd.cs"));
    }
    if (names.includes("Bundled")) {
        // Vite 5 gives esbuild these targets.
        run(beside("../../node_modules/.bin/esbuild"), beside("crowd.mjs"), "--bundle", "--minify", "--format=esm",
            "--platform=node", "--target=es2020,edge88,firefox78,chrome87,safari14", "--outfile=bundled.mjs",
            "--log-level=error");
    }
}

/** `game` is a name above, or a command. What it returns gives the next batch, and stops the game. */
export function play(game, variables) {
    const env = {
        ...process.env, ...variables, LUA_PATH: `${runtimes}/lua/?.lua;${beside("./")}?.lua;;`,
        XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder, XDG_CACHE_HOME: folder,
    };
    const [program, ...options] = games[game] ?? game;
    const running = spawn(program, options, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
    const printed = createInterface(running.stdout)[Symbol.asyncIterator]();
    return {
        async next() {
            let numbers;
            while (!numbers) {
                numbers = (await printed.next()).value.match(/^(\d+) (\d+) (-?\d+) (-?\d+)$/);
            }
            const [machines, poll, bytes, distances] = numbers.slice(1).map(Number);
            return { machines, poll, bytes, distances };
        },
        stop: () => running.kill("SIGKILL"),
    };
}

/** Measures the games that the command line names, or else the usual ones. */
export async function measureEach(usual, heading, measure) {
    try {
        const names = wanted.length > 0 ? wanted : usual;
        prepare(names);
        console.log(heading);
        for (const name of names) {
            await measure(name);
        }
    } finally {
        rmSync(folder, { recursive: true });
    }
}
