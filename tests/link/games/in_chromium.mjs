// Plays the game as a page in Chromium, and prints what the page prints.
import { openInChromium } from "./chromium.mjs";

const { STATEWICK_PORT: port, STATEWICK_TOKEN: token } = process.env;
openInChromium(`<!doctype html><script type="module">
import { play } from "./enemies.mjs";
import { link } from "./statewick/browser_link.js";

const exportText = await (await fetch("enemy.json")).text();
play({ exportText, link, port: ${Number(port)}, token: ${JSON.stringify(token)}, print });
</script>`, console.log);
