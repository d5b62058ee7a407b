// With the bindings of the enemy, each marked line is an error, and no other.
import { type ChartTypes, Events, type Host, States } from "./enemy_bindings.mjs";
import { Chart, Machine } from "./statewick/index.js";

declare const text: string;
declare const host: Host;
const chart = new Chart<ChartTypes>(text);
const m = new Machine(chart, host);

// @ts-expect-error
new Machine(chart, { distanse: () => "far" });
// @ts-expect-error
new Machine(chart);
// @ts-expect-error
m.send("hti");
// @ts-expect-error
m.send(Events.Hit, { dmg: "lots" });
// @ts-expect-error
m.send(Events.Hit);
// @ts-expect-error
m.send(Events.Noise, { damage: 1 });
// @ts-expect-error
m.send(Events.Cooled);
// @ts-expect-error
m.set("hp", "full");
// @ts-expect-error
m.start({ hp: true });
// @ts-expect-error
m.isActive("Chsae");
// @ts-expect-error
export const wrong: boolean = m.get("hp");

export const right: [number, boolean] = [m.get("hp"), m.get("ready")];
m.start({ hp: 3 });
m.send(Events.Hit, { damage: 2 }, "wolf");
m.send("noise");
m.send("noise", undefined, "wolf");
m.can("hit", { damage: 1 });
m.onChange("*", States.AliveCombatChase, () => m.isActive("Chase") && m.isActive("Combat/Chase"));
new Machine(chart.variant("rookie"), host, { seed: 1 }).subscribe((same) => same.get("hp") + 1);

// A game that uses no types compiles as before.
const plain: Machine = new Machine(new Chart(text), { anything() {} });
plain.send(text, { any: 1 }, null);
plain.send(text);
plain.set(text, plain.get(text));
plain.start({ any: "thing" });
new Machine(new Chart(text));
