// Carries lines of JSON to the editor and back. It dials again whenever the editor is gone, and never waits.

/** @typedef {import("./link_types.js").Transport} Transport */

const LONGEST_MESSAGE = 16 * 1024 * 1024;
const MOST_UNSENT = 2 * LONGEST_MESSAGE;
const REDIAL_MILLISECONDS = 1000;
/** The editor speaks every second. */
const LONGEST_SILENCE = 5000;
/** The game's own stall is not the editor's silence. */
const LONGEST_GAP = 1000;

export class Channel {
    isWelcome = false;
    _transport;
    _hello;
    _onLost;
    _isOpen = false;
    _unsent = "";
    _unfinished = "";
    _polledAt = Date.now();
    /** Since the editor last spoke; or while closed, since it was lost. */
    _silence = REDIAL_MILLISECONDS;
    _lastComplaint = "";

    /**
     * @param {Transport} transport
     * @param {object} hello
     * @param {() => void} onLost
     */
    constructor(transport, hello, onLost) {
        this._transport = transport;
        this._hello = hello;
        this._onLost = onLost;
    }

    get isBehind() {
        return this.isWelcome && !this.flush();
    }

    /** @param {object} message It is dropped unless the editor is there. */
    send(message) {
        if (this.isWelcome) {
            this._unsent += `${JSON.stringify(message)}\n`;
        }
    }

    /** Returns whether all has gone out. */
    flush() {
        if (this._unsent !== "") {
            this._unsent = this._unsent.slice(this._transport.write(this._unsent));
        }
        return this._unsent === "";
    }

    /** @param {(message: any) => void} obey */
    receive(obey) {
        const now = Date.now();
        this._silence += Math.min(Math.max(now - this._polledAt, 0), LONGEST_GAP);
        this._polledAt = now;
        if (!this._isOpen) {
            this._redialIfDue();
            return;
        }
        const text = this._transport.read();
        if (text) {
            this._silence = 0;
            this._take(text, obey);
        }
        if (this._unfinished.length > LONGEST_MESSAGE) {
            this._giveUp("the editor sent a message of more than 16 MiB");
        } else if (this._silence > LONGEST_SILENCE || this._unsent.length > MOST_UNSENT) {
            this._giveUp(this.isWelcome ? "the editor does not answer, so the game goes on without it" : "");
        } else if (text === null) {
            this.close();
        }
    }

    close() {
        const wasWelcome = this.isWelcome;
        if (this._isOpen) {
            this._transport.close();
        }
        this._isOpen = this.isWelcome = false;
        this._unsent = this._unfinished = "";
        this._silence = 0;
        if (wasWelcome) {
            this._onLost();
        }
    }

    _redialIfDue() {
        if (this._silence >= REDIAL_MILLISECONDS) {
            this._silence = 0;
            this._isOpen = true;
            this._transport.open();
            this._unsent = `${JSON.stringify(this._hello)}\n`;
        }
    }

    /** @type {(text: string, obey: (message: any) => void) => void} */
    _take(text, obey) {
        const lines = text.split("\n");
        lines[0] = this._unfinished + lines[0];
        this._unfinished = lines.pop() ?? "";
        for (const line of lines) {
            if (!this._isOpen) {
                return;
            }
            const message = parsed(line);
            if (!message) {
                this._giveUp("the editor sent what is no message");
            } else if (message.type === "refused") {
                this._giveUp(`the editor refused the game: ${message.message}`);
            } else if (message.type === "welcome" || this.isWelcome) {
                this.isWelcome = true;
                this._lastComplaint = "";
                this._tryTo(obey, message);
            }
        }
    }

    /**
     * Nothing that the editor asks for may end the game.
     * @type {(obey: (message: any) => void, message: any) => void}
     */
    _tryTo(obey, message) {
        try {
            obey(message);
        } catch (error) {
            console.error(`Statewick's link: the editor's '${message.type}' failed:`, error);
        }
    }

    /** @param {string} complaint It is printed once, however often the link is dialled again. */
    _giveUp(complaint) {
        if (complaint !== "" && complaint !== this._lastComplaint) {
            this._lastComplaint = complaint;
            console.error(`Statewick's link: ${complaint}`);
        }
        this.close();
    }
}

/** @param {string} line */
function parsed(line) {
    try {
        const message = line.length > LONGEST_MESSAGE ? undefined : JSON.parse(line);
        return typeof message?.type === "string" ? message : undefined;
    } catch {
        return undefined;
    }
}
