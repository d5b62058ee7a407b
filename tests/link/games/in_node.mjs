import { readFileSync } from "node:fs";
import { play } from "./enemies.mjs";
import { link } from "./statewick/node_link.js";

const { STATEWICK_PORT: port, STATEWICK_TOKEN: token } = process.env;
play({ exportText: readFileSync("enemy.json", "utf8"), link, port: Number(port), token, print: console.log });
