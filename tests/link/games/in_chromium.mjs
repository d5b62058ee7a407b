// Serves the game as a page of this computer, opens it in Chromium, and prints what the page prints.
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const { STATEWICK_PORT: port, STATEWICK_TOKEN: token } = process.env;
const page = `<!doctype html><script type="module">
import { play } from "./enemies.mjs";
import { link } from "./statewick/browser_link.js";

let printed = Promise.resolve();
const print = (line) => {
    printed = printed.then(() => fetch("print", { method: "POST", body: line }));
};
console.error = print;
const exportText = await (await fetch("enemy.json")).text();
play({ exportText, link, port: ${Number(port)}, token: ${JSON.stringify(token)}, print });
</script>`;

const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    if (pathname === "/print") {
        console.log(await text(request));
    }
    response.setHeader("Content-Type", pathname === "/" ? "text/html" : "text/javascript");
    response.end(pathname === "/" ? page : await readFile(`.${pathname}`).catch(() => ""));
});
server.listen(0, "127.0.0.1", () => spawn("chromium", [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", `--user-data-dir=${process.cwd()}/profile`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    // Without this a headless Chromium leaves once the page has loaded.
    "--remote-debugging-port=0", `http://localhost:${server.address().port}/`,
], { stdio: "ignore" }));
