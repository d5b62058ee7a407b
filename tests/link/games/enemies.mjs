// The game of README.md, for Node and for a page.
import { Chart, Machine } from "./statewick/index.js";

export function play({ exportText, link, port, token, print }) {
    const onPause = (isPaused) => print(isPaused ? "paused" : "resumed");
    const linked = link({ name: "Enemies", port, token, onPause });
    const chart = new Chart(exportText);
    const nothing = () => {};
    const machines = ["e1", "e2", "e3"].map((self) => {
        const machine = new Machine(chart, {
            distance: () => 999, anim: (clip) => print(`${self} anim ${clip}`),
            wander: nothing, approach: nothing, retreat: nothing, strike: nothing, despawn: nothing,
        }, { self });
        machine.onEnter("Alert", () => print(`${self} is alert`));
        machine.start();
        return machine;
    });
    let frames = 0;
    setInterval(() => {
        if (!linked.isPaused) {
            machines.forEach((machine) => machine.advance(16));
            if (++frames % 10 === 0) {
                print("frame");
            }
        }
    }, 16);
}
