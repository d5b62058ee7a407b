import { readFileSync } from "node:fs";

const SLICES = 10;

/** Does a contender's part; see compare.mjs. `prepare` turns a name into what `send` takes. */
export function report(prepare, send, sum) {
    const names = readFileSync("events.txt", "utf8").trimEnd().split("\n");
    const prepared = new Map(names.map((name) => [name, prepare(name)]));
    const events = names.map((name) => prepared.get(name));
    const feed = (from, count) => {
        for (let position = from; position < from + count; ++position) {
            send(events[position]);
        }
    };
    feed(0, events.length);
    console.log(String(sum()));
    const count = events.length / SLICES;
    for (let slice = 0; slice < SLICES; ++slice) {
        const start = performance.now();
        feed(slice * count, count);
        console.log((((performance.now() - start) * 1e6) / count).toFixed(0));
    }
}
