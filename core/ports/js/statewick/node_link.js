// The link for Node, over TCP.
import { Socket } from "node:net";
import process from "node:process";
import { TimedLink, USUAL_PORT } from "./link.js";

/** @typedef {import("./link_types.js").Transport} Transport */

const MOST_BUFFERED = 1024 * 1024;

/** @implements {Transport} */
class TcpTransport {
    _address;
    _socket = new Socket();
    _received = "";

    /** @param {{host: string, port: number}} address */
    constructor(address) {
        this._address = address;
    }

    open() {
        this._received = "";
        this._socket = new Socket().setEncoding("utf8").setNoDelay().unref();
        this._socket.on("data", (text) => {
            this._received += text;
        });
        // An error destroys the socket, which read() then tells.
        this._socket.on("error", () => {}).connect(this._address);
    }

    read() {
        const text = this._received;
        this._received = "";
        return text === "" && this._socket.destroyed ? null : text;
    }

    /** @param {string} text */
    write(text) {
        if (this._socket.readyState !== "open" || this._socket.writableLength > MOST_BUFFERED) {
            return 0;
        }
        this._socket.write(text);
        return text.length;
    }

    close() {
        this._socket.removeAllListeners("data").destroy();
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
