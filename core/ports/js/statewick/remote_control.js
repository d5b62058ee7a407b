// Does to the watched machine what the editor asks.
import { finish } from "./tasks.js";

/** @typedef {import("./context.js").Context} Context */

/**
 * The machine refuses a wrong value as it would the game's. A message of an unknown type does nothing.
 * @type {(context: Context, message: any) => void}
 */
export function actOn(context, message) {
    const { machine, definition } = context;
    const state = definition.stateWithId(message.state);
    const run = state && context.ongoing?.tasks.get(state);
    switch (message.type) {
        case "send":
            machine.send(message.event, message.params);
            break;
        case "set":
            machine.set(message.variable, message.value);
            break;
        case "step":
            machine.step();
            break;
        case "jump":
            if (state) {
                machine.jump(state.path);
            }
            break;
        case "finish":
            if (run) {
                finish(run, message.succeeded === true);
            }
            break;
        case "override":
            context.overrides = new Map(Object.entries(message.answers));
            break;
        case "resync":
            context.recorder?.resync();
            break;
        default:
    }
}
