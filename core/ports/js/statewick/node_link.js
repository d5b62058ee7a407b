// The link for Node, over TCP.
import { Socket } from "node:net";
import process from "node:process";
import { TimedLink, USUAL_PORT } from "./link.js";

/** @typedef {import("./link_types.js").Transport} Transport */

const MOST_BUFFERED = 1024 * 1024;

/** @implements {Transport} */
class TcpTransport {
    #address;
    #socket = new Socket();
    #received = "";

    /** @param {{host: string, port: number}} address */
    constructor(address) {
        this.#address = address;
    }

    open() {
        this.#received = "";
        this.#socket = new Socket().setEncoding("utf8").setNoDelay().unref();
        this.#socket.on("data", (text) => {
            this.#received += text;
        });
        // An error destroys the socket, which read() then tells.
        this.#socket.on("error", () => {}).connect(this.#address);
    }

    read() {
        const text = this.#received;
        this.#received = "";
        return text === "" && this.#socket.destroyed ? null : text;
    }

    /** @param {string} text */
    write(text) {
        if (this.#socket.readyState !== "open" || this.#socket.writableLength > MOST_BUFFERED) {
            return 0;
        }
        this.#socket.write(text);
        return text.length;
    }

    close() {
        this.#socket.removeAllListeners("data").destroy();
    }
}

/** @param {import("./link_types.js").LinkOptions} options */
export function link(options = {}) {
    const { host = "127.0.0.1", port = USUAL_PORT } = options;
    const made = new TimedLink(new TcpTransport({ host, port }), options);
    // A fault in the last frame is still told.
    process.once("exit", () => made.close());
    return made;
}
