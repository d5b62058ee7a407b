export { Chart } from "./chart.js";
export { StatewickError } from "./errors.js";
export { Link } from "./link.js";
export { Machine } from "./machine.js";
