// The link for a page, over a WebSocket.
import { TimedLink, USUAL_PORT } from "./link.js";

/** @typedef {import("./link_types.js").Transport} Transport */

const MOST_BUFFERED = 1024 * 1024;

/** @implements {Transport} */
class WebSocketTransport {
    _address;
    /** @type {any} */
    _socket;
    _received = "";

    /** @param {string} address */
    constructor(address) {
        this._address = address;
    }

    open() {
        this._received = "";
        this._socket = new (Reflect.get(globalThis, "WebSocket"))(this._address);
        this._socket.onmessage = (/** @type {{data: string}} */ { data }) => {
            this._received += data;
        };
    }

    read() {
        const text = this._received;
        this._received = "";
        return text === "" && this._socket.readyState > this._socket.OPEN ? null : text;
    }

    /** @param {string} text */
    write(text) {
        if (this._socket.readyState !== this._socket.OPEN || this._socket.bufferedAmount > MOST_BUFFERED) {
            return 0;
        }
        this._socket.send(text);
        return text.length;
    }

    close() {
        this._socket.onmessage = null;
        this._socket.close();
    }
}

/** @param {import("./link_types.js").LinkOptions} options */
export function link(options = {}) {
    const { host = "127.0.0.1", port = USUAL_PORT } = options;
    const name = options.name ?? (Reflect.get(globalThis, "document")?.title || undefined);
    return new TimedLink(new WebSocketTransport(`ws://${host}:${port}`), { ...options, name });
}
