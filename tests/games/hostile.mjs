import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { stdout } from "node:process";
import { Events, Host_2 as Names, States, Variables } from "./hostile_bindings.mjs";
import { Chart, Machine } from "./statewick/index.js";

const print = (line) => stdout.write(`${line}\n`);

for (const text of [States, Events, Variables, Names].flatMap(Object.values)) {
    print(Buffer.from(text).toString("hex"));
}

new Machine(new Chart(readFileSync("hostile.json", "utf8")), {
    class: (first, second) => first - second,
    new: (text) => text,
    Größe: (size) => size * 2,
    function: (agent) => agent,
    delete: (flag) => !flag,
    enum: (given) => (given === Names.Pi ? "idle" : given),
    await: (given) => void print(given),
    end: print,
    End: () => print("over"),
}).start();
