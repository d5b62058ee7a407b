// Times the link in each runtime: node compare.mjs STATEWICK_CLI CPP_GAME [NAME...]
//
// A game runs in a folder with enemy.json, and plays the frames of crowd.mjs as fast as it can. It links to the port
// in STATEWICK_PORT, if there is one. After every 20 frames it prints two numbers: the microseconds that a frame
// spent in the machines, and in the link's poll. This program is the editor, and changes what it asks for.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const ROUNDS = 5;
const PHASE_MILLISECONDS = 3000;

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const runtimes = beside("../../../core/ports");
const unpackedGodot = beside("../../../build-godot/godot");
const [cli, cppGame, ...wanted] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "statewick-bench-"));
const games = {
    "C++": [resolve(cppGame)],
    JavaScript: [process.execPath, beside("crowd.mjs")],
    "C#": ["mono", "crowd.exe"],
    LuaJIT: ["luajit", beside("crowd.lua")],
    GDScript: [existsSync(unpackedGodot) ? unpackedGodot : "godot", "--headless", "--script", beside("crowd.gd")],
};

function median(numbers) {
    return numbers.slice().sort((a, b) => a - b)[numbers.length >> 1];
}

function prepare(names) {
    const run = (program, ...options) => execFileSync(program, options, { cwd: folder });
    const chart = readFileSync(beside("../../link/enemy.fsm.json"), "utf8");
    writeFileSync(join(folder, "enemy.fsm.json"), chart);
    writeFileSync(join(folder, "edited.fsm.json"), chart.replace("28.0", "29.0"));
    writeFileSync(join(folder, "project.godot"), "config_version=5\n");
    run(resolve(cli), "export", "enemy.fsm.json", "--runtime", "godot", "-o", ".");
    run(resolve(cli), "export", "edited.fsm.json", "-o", "edited.json");
    if (names.includes("C#")) {
        run("mcs", "-optimize", "-out:crowd.exe", `-recurse:${runtimes}/csharp/Statewick/*.cs`, beside("Crowd.cs"));
    }
}

/** The mean frame of a phase, which includes the collecting of garbage. The first batches still are of the last. */
async function phase(printed) {
    const batches = [];
    for (const end = Date.now() + PHASE_MILLISECONDS; Date.now() < end || batches.length < 4;) {
        const numbers = (await printed.next()).value.match(/^(\d+) (\d+)$/);
        if (numbers) {
            batches.push(numbers.slice(1).map(Number));
        }
    }
    const kept = batches.slice(2);
    const [machines, poll] = [0, 1].map((at) => kept.reduce((sum, batch) => sum + batch[at], 0) / kept.length);
    return { machines, poll };
}

async function measure(name) {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const env = {
        ...process.env, STATEWICK_PORT: server.address().port, LUA_PATH: `${runtimes}/lua/?.lua;;`,
        XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder, XDG_CACHE_HOME: folder,
    };
    const [program, ...options] = games[name];
    const game = spawn(program, options, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
    const printed = createInterface(game.stdout)[Symbol.asyncIterator]();
    const [socket] = await once(server, "connection");
    const heard = createInterface(socket.setNoDelay().on("error", () => {}));
    const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
    heard.on("line", (line) => line.includes('"reloaded"') && heard.emit("reloaded", JSON.parse(line)));
    await once(heard, "line");
    send({ type: "welcome", version: 1 });
    send({ type: "watch", machine: 1 });
    const pings = setInterval(() => send({ type: "ping" }), 1000);
    await phase(printed);

    const rounds = [];
    for (let round = 0; round < ROUNDS; ++round) {
        send({ type: "record", all: false });
        const watched = await phase(printed);
        const began = performance.now();
        const text = readFileSync(join(folder, round % 2 ? "enemy.json" : "edited.json"), "utf8");
        send({ type: "reload", chart: "r5vz8qr8", name: "Enemy", export: text });
        const [{ error }] = await once(heard, "reloaded");
        const edit = performance.now() - began;
        if (error) {
            throw new Error(error);
        }
        send({ type: "record", all: true });
        const all = await phase(printed);
        rounds.push([
            watched.machines / 1000, 100 * watched.poll / watched.machines,
            100 * ((all.machines + all.poll) / watched.machines - 1), edit,
        ]);
    }
    clearInterval(pings);
    game.kill("SIGKILL");
    socket.destroy();
    server.close();
    const [frame, ...others] = rounds[0].map((_, at) => median(rounds.map((round) => round[at])));
    console.log(`| ${name} | ${frame.toFixed(2)} | ${others.map((figure) => figure.toFixed(0)).join(" | ")} |`);
}

try {
    const names = wanted.length > 0 ? wanted : Object.keys(games);
    prepare(names);
    console.log("| Runtime | The machines' frame, ms | One watched, % more | All recorded, % more | An edit, ms |");
    for (const name of names) {
        await measure(name);
    }
} finally {
    rmSync(folder, { recursive: true });
}
