export { Chart } from "./chart.js";
export { StatewickError } from "./errors.js";
export { Machine } from "./machine.js";
