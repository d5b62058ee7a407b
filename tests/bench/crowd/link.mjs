// Times the link in each runtime: node link.mjs STATEWICK_CLI CPP_GAME [NAME...]
//
// This program is the editor, and changes what it asks for.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { folder, measureEach, median, play } from "./games.mjs";

const ROUNDS = 5;
const PHASE_MILLISECONDS = 3000;

/** The mean frame of a phase, which includes the collecting of garbage. The first batches still are of the last. */
async function phase(game) {
    const batches = [];
    for (const end = Date.now() + PHASE_MILLISECONDS; Date.now() < end || batches.length < 4;) {
        batches.push(await game.next());
    }
    const kept = batches.slice(2);
    const mean = (key) => kept.reduce((sum, batch) => sum + batch[key], 0) / kept.length;
    return { machines: mean("machines"), poll: mean("poll") };
}

async function measure(name) {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const game = play(name, { STATEWICK_PORT: server.address().port });
    const [socket] = await once(server, "connection");
    const heard = createInterface(socket.setNoDelay().on("error", () => {}));
    const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
    heard.on("line", (line) => line.includes('"reloaded"') && heard.emit("reloaded", JSON.parse(line)));
    await once(heard, "line");
    send({ type: "welcome", version: 1 });
    send({ type: "watch", machine: 1 });
    const pings = setInterval(() => send({ type: "ping" }), 1000);
    await phase(game);

    const rounds = [];
    for (let round = 0; round < ROUNDS; ++round) {
        send({ type: "record", all: false });
        const watched = await phase(game);
        const began = performance.now();
        const text = readFileSync(join(folder, round % 2 ? "enemy.json" : "edited.json"), "utf8");
        send({ type: "reload", chart: "r5vz8qr8", name: "Enemy", export: text });
        const [{ error }] = await once(heard, "reloaded");
        const edit = performance.now() - began;
        if (error) {
            throw new Error(error);
        }
        send({ type: "record", all: true });
        const all = await phase(game);
        const added = all.machines + all.poll - watched.machines;
        rounds.push([
            watched.machines / 1e6, 100 * watched.poll / watched.machines, watched.poll / 1e3,
            100 * (added / watched.machines), added / 1e3, edit,
        ]);
    }
    clearInterval(pings);
    game.stop();
    socket.destroy();
    server.close();
    const [frame, ...others] = rounds[0].map((_, at) => median(rounds.map((round) => round[at])));
    console.log(`| ${name} | ${frame.toFixed(3)} | ${others.map((figure) => figure.toFixed(0)).join(" | ")} |`);
}

await measureEach(["C++", "JavaScript", "C#", "LuaJIT", "GDScript"],
    "| Runtime | A frame, ms | One watched, % more | µs | All recorded, % more | µs | An edit, ms |", measure);
