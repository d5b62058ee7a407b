// Plays the Phaser sample in Chromium through its keys, as fast as it can.
import { readFileSync } from "node:fs";
import { openInChromium } from "./chromium.mjs";

async function playInThePage() {
    const { game, sentry } = await import("./game.js");
    const { machine, player } = sentry;
    const { KeyboardEvent, print } = globalThis;
    while (!game.scene.getScenes().length) {
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    game.loop.stop();
    let now = 0;
    const hold = (keyCode, isDown) =>
        globalThis.dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", { keyCode }));
    const step = () => game.headlessStep(now += 1000 / 60, 1000 / 60);
    const press = (keyCode) => [true, false].forEach((isDown) => [hold(keyCode, isDown), step()]);
    const playUntil = (isDone, chases) => {
        for (let frame = 0; frame < 5000 && !isDone(); ++frame) {
            const [x, y] = [sentry.x - player.x, sentry.y - player.y];
            [-x, -y, x, y].forEach((push, arrow) => hold(37 + arrow, chases && push > 15));
            step();
        }
    };
    playUntil(() => machine.get("post") > 0);
    print(`at the gate: ${sentry.distanceTo({ x: 120, y: 110 }) < 1}`);
    playUntil(() => player.health < 100, true);
    print(`${sentry.speech} You have ${player.health}`);
    press(83);
    print(machine.activeLeaves()[0]);
    [32, 32, 32, 32, 32].forEach(press);
    playUntil(() => sentry.speech.startsWith("Only"), true);
    print(sentry.speech);
    [32, 32].forEach(press);
    playUntil(() => machine.status !== "running");
    print(machine.activeLeaves()[0]);
}

const script = `<script type="module">(${playInThePage})().catch(print).finally(() => print("over"));</script>`;
const page = readFileSync("index.html") + script;
const end = openInChromium(page, (line) => (line === "over" ? end() : console.log(line)));
