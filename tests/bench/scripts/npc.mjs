import { readFileSync } from "node:fs";
import { Chart, Machine } from "../../../core/ports/js/statewick/index.js";
import { report } from "./timing.mjs";

const machine = new Machine(new Chart(readFileSync("npc.json", "utf8")));
machine.start();
report((name) => name, (name) => machine.send(name), () => machine.get("sum"));
