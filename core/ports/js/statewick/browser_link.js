// The link for a page, over a WebSocket.
import { TimedLink, USUAL_PORT } from "./link.js";

/** @typedef {import("./link_types.js").Transport} Transport */

const MOST_BUFFERED = 1024 * 1024;

/** @implements {Transport} */
class WebSocketTransport {
    #address;
    /** @type {any} */
    #socket;
    #received = "";

    /** @param {string} address */
    constructor(address) {
        this.#address = address;
    }

    open() {
        this.#received = "";
        this.#socket = new (Reflect.get(globalThis, "WebSocket"))(this.#address);
        this.#socket.onmessage = (/** @type {{data: string}} */ { data }) => {
            this.#received += data;
        };
    }

    read() {
        const text = this.#received;
        this.#received = "";
        return text === "" && this.#socket.readyState > this.#socket.OPEN ? null : text;
    }

    /** @param {string} text */
    write(text) {
        if (this.#socket.readyState !== this.#socket.OPEN || this.#socket.bufferedAmount > MOST_BUFFERED) {
            return 0;
        }
        this.#socket.send(text);
        return text.length;
    }

    close() {
        this.#socket.onmessage = null;
        this.#socket.close();
    }
}

/** @param {import("./link_types.js").LinkOptions} options */
export function link(options = {}) {
    const { host = "127.0.0.1", port = USUAL_PORT } = options;
    const name = options.name ?? (Reflect.get(globalThis, "document")?.title || undefined);
    return new TimedLink(new WebSocketTransport(`ws://${host}:${port}`), { ...options, name });
}
