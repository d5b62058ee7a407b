// Serves this folder as a site of this computer, and opens it in Chromium.
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Gives the page a function `print`, whose lines `hear` gets. It returns a function that ends it all. */
export function openInChromium(page, hear) {
    const printing = `<script>
        let printed = Promise.resolve();
        window.print = console.error = (line) => {
            printed = printed.then(() => fetch("print", { method: "POST", body: line }));
        };
        addEventListener("error", ({ message }) => print(message));
    </script>`;
    const server = createServer(async (request, response) => {
        const { pathname } = new URL(request.url, "http://localhost");
        if (pathname === "/print") {
            hear(await text(request));
        }
        response.setHeader("Content-Type", pathname === "/" ? "text/html" : "text/javascript");
        response.end(pathname === "/" ? page + printing : await readFile(`.${pathname}`).catch(() => ""));
    });
    let browser;
    server.listen(0, "127.0.0.1", () => {
        browser = spawn("chromium", [
            "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
            "--disable-component-update", "--disable-sync", `--user-data-dir=${process.cwd()}/profile`,
            ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
            // Without this a headless Chromium leaves once the page has loaded.
            "--remote-debugging-port=0", `http://localhost:${server.address().port}/`,
        ], { stdio: "ignore" });
    });
    return () => browser.on("exit", () => process.exit()).kill();
}
