// Measures Statewick's routes beside libavoid's, and its auto layout beside ELK's:
//   node compare.mjs DRAWING_BENCH [FILE...]
// The files, which are charts or anything that can be imported, are laid out along with the examples.
// With STATEWICK_EACH_CHART set, it prints a line for each of those.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { layOutWithElk } from "./elk.mjs";
import { routeWithLibavoid } from "./libavoid.mjs";
import { linesOf, measure } from "./measures.mjs";

const [program, ...files] = process.argv.slice(2);
const examples = fileURLToPath(new URL("../../../resources/examples/", import.meta.url));

const chartsFrom = (paths) =>
    execFileSync(program, paths, { encoding: "utf8", maxBuffer: 1 << 28 }).trim().split("\n").map(JSON.parse);
const own = (chart) => ({ ...measure(chart.edges.map(linesOf)), milliseconds: chart.milliseconds });

async function timed(draw) {
    const start = performance.now();
    const edges = await draw();
    const milliseconds = performance.now() - start;
    return { ...measure(edges), milliseconds };
}

function totalOf(results) {
    const sumOf = (key) => Math.round(results.reduce((sum, result) => sum + result[key], 0));
    return Object.fromEntries(Object.keys(results[0]).map((key) => [key, sumOf(key)]));
}

async function compareRouting() {
    const charts = chartsFrom([]);
    const rows = { Statewick: totalOf(charts.map(own)) };
    for (const hasSidePins of [false, true]) {
        for (const crossingPenalty of [0, 200]) {
            const results = [];
            for (const chart of charts) {
                results.push(await timed(() => routeWithLibavoid(chart, { hasSidePins, crossingPenalty })));
            }
            rows[`libavoid, ${hasSidePins ? "side pins" : "centres"}, penalty ${crossingPenalty}`] = totalOf(results);
        }
    }
    console.log(`${charts.length} hand-placed charts, ${charts.flatMap((chart) => chart.edges).length} edges`);
    console.table(rows);
    const largest = charts.filter((chart) => chart.states.length === 40);
    const steps = largest.flatMap((chart) => chart.dragSteps).sort((one, other) => one - other);
    console.log(`40 states: all routes in ${largest.map((chart) => chart.milliseconds.toFixed(1)).join(", ")} ms`);
    console.log(`A step of a drag: ${steps[steps.length >> 1].toFixed(1)} ms, at worst ${steps.at(-1).toFixed(1)}`);
}

async function compareLayout(title, paths) {
    const results = { Statewick: [], ELK: [] };
    for (const [number, chart] of chartsFrom(paths).entries()) {
        // Of its two directions, ELK gets the better.
        const going = (direction) => timed(() => layOutWithElk(chart, direction));
        const tries = [await going("RIGHT"), await going("DOWN")];
        results.ELK.push(tries.sort((one, other) => one.crossings - other.crossings || one.length - other.length)[0]);
        results.Statewick.push(own(chart));
        if (process.env.STATEWICK_EACH_CHART) {
            const summary = (list) => Object.values(totalOf(list.slice(-1))).join("\t");
            console.log(`${summary(results.Statewick)}\t| ${summary(results.ELK)}\t${basename(paths[number])}`);
        }
    }
    console.log(`${paths.length} ${title}`);
    console.table({ Statewick: totalOf(results.Statewick), ELK: totalOf(results.ELK) });
}

await compareRouting();
const exampleNames = readdirSync(examples).filter((name) => name.endsWith(".fsm.json"));
await compareLayout("examples", exampleNames.map((name) => examples + name));
if (files.length > 0) {
    await compareLayout("other files", files);
}
