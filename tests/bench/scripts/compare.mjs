// Times the workload npc in each script runtime, beside XState: node compare.mjs STATEWICK_CLI [NAME...]
//
// A contender runs in a folder with npc.json and events.txt, which holds an event's name on each line. It
// sends them all and prints the variable `sum`. Then it sends them again in slices, and prints the
// nanoseconds that an event took in each.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const EVENT_COUNT = 100000;
const CHECKSUM = 907411;
const ROUNDS = 5;

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const runtimes = beside("../../../core/ports");
const unpackedGodot = beside("../../../build-godot/godot");
const chartPath = beside("../npc.fsm.json");
const contenders = {
    XState: [process.execPath, beside("xstate.mjs"), chartPath],
    JavaScript: [process.execPath, beside("npc.mjs")],
    "C#": ["mono", "npc.exe"],
    LuaJIT: ["luajit", beside("npc.lua")],
    Lua: ["lua5.4", beside("npc.lua")],
    GDScript: [existsSync(unpackedGodot) ? unpackedGodot : "godot", "--headless", "--script", beside("npc.gd")],
};

/** The same as in the benchmark of C++: xorshift32 from 12345. */
function eventStream() {
    const { events } = JSON.parse(readFileSync(chartPath, "utf8"));
    let state = 12345;
    return Array.from({ length: EVENT_COUNT }, () => {
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        return `${events[(state >>> 29) % events.length]}\n`;
    }).join("");
}

function run([program, ...options], folder) {
    const env = {
        ...process.env,
        NODE_ENV: "production",
        LUA_PATH: `${runtimes}/lua/?.lua`,
        XDG_DATA_HOME: folder,
        XDG_CONFIG_HOME: folder,
        XDG_CACHE_HOME: folder,
    };
    return execFileSync(program, options, { cwd: folder, env, encoding: "utf8" });
}

function timesOf(name, folder) {
    const [checksum, ...times] = run(contenders[name], folder).match(/^\d+$/gm).map(Number);
    if (checksum !== CHECKSUM) {
        throw new Error(`${name} reached the checksum ${checksum}, not ${CHECKSUM}`);
    }
    return times;
}

function median(numbers) {
    return numbers.slice().sort((a, b) => a - b)[numbers.length >> 1];
}

function compare(cli, names, folder) {
    run([cli, "export", chartPath, "--runtime", "godot", "-o", "."], folder);
    writeFileSync(join(folder, "project.godot"), "config_version=5\n");
    writeFileSync(join(folder, "events.txt"), eventStream());
    run(["mcs", "-optimize", "-out:npc.exe", `-recurse:${runtimes}/csharp/Statewick/*.cs`, beside("Npc.cs")], folder);
    const times = new Map(names.map((name) => [name, []]));
    for (let round = 0; round < ROUNDS; ++round) {
        times.forEach((list, name) => list.push(...timesOf(name, folder)));
    }
    console.log("            ns/event  fastest slice  speed against XState");
    for (const [name, list] of times) {
        const speed = (median(times.get("XState")) / median(list)).toFixed(2);
        const [usual, fastest] = [median(list), Math.min(...list)].map(String);
        console.log(name.padEnd(10), usual.padStart(9), fastest.padStart(14), speed.padStart(21));
    }
}

const [cli, ...wanted] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "statewick-bench-"));
try {
    compare(resolve(cli), wanted.length > 0 ? ["XState", ...wanted] : Object.keys(contenders), folder);
} finally {
    rmSync(folder, { recursive: true });
}
