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
    #transport;
    #hello;
    #onLost;
    #isOpen = false;
    #unsent = "";
    #unfinished = "";
    #polledAt = Date.now();
    /** Since the editor last spoke; or while closed, since it was lost. */
    #silence = REDIAL_MILLISECONDS;
    #lastComplaint = "";

    /**
     * @param {Transport} transport
     * @param {object} hello
     * @param {() => void} onLost
     */
    constructor(transport, hello, onLost) {
        this.#transport = transport;
        this.#hello = hello;
        this.#onLost = onLost;
    }

    get isBehind() {
        return this.isWelcome && !this.flush();
    }

    /** @param {object} message It is dropped unless the editor is there. */
    send(message) {
        if (this.isWelcome) {
            this.#unsent += `${JSON.stringify(message)}\n`;
        }
    }

    /** Returns whether all has gone out. */
    flush() {
        if (this.#unsent !== "") {
            this.#unsent = this.#unsent.slice(this.#transport.write(this.#unsent));
        }
        return this.#unsent === "";
    }

    /** @param {(message: any) => void} obey */
    receive(obey) {
        const now = Date.now();
        this.#silence += Math.min(Math.max(now - this.#polledAt, 0), LONGEST_GAP);
        this.#polledAt = now;
        if (!this.#isOpen) {
            this.#redialIfDue();
            return;
        }
        const text = this.#transport.read();
        if (text) {
            this.#silence = 0;
            this.#take(text, obey);
        }
        if (this.#unfinished.length > LONGEST_MESSAGE) {
            this.#giveUp("the editor sent a message of more than 16 MiB");
        } else if (this.#silence > LONGEST_SILENCE || this.#unsent.length > MOST_UNSENT) {
            this.#giveUp(this.isWelcome ? "the editor does not answer, so the game goes on without it" : "");
        } else if (text === null) {
            this.close();
        }
    }

    close() {
        const wasWelcome = this.isWelcome;
        if (this.#isOpen) {
            this.#transport.close();
        }
        this.#isOpen = this.isWelcome = false;
        this.#unsent = this.#unfinished = "";
        this.#silence = 0;
        if (wasWelcome) {
            this.#onLost();
        }
    }

    #redialIfDue() {
        if (this.#silence >= REDIAL_MILLISECONDS) {
            this.#silence = 0;
            this.#isOpen = true;
            this.#transport.open();
            this.#unsent = `${JSON.stringify(this.#hello)}\n`;
        }
    }

    /** @type {(text: string, obey: (message: any) => void) => void} */
    #take(text, obey) {
        const lines = text.split("\n");
        lines[0] = this.#unfinished + lines[0];
        this.#unfinished = lines.pop() ?? "";
        for (const line of lines) {
            if (!this.#isOpen) {
                return;
            }
            const message = parsed(line);
            if (!message) {
                this.#giveUp("the editor sent what is no message");
            } else if (message.type === "refused") {
                this.#giveUp(`the editor refused the game: ${message.message}`);
            } else if (message.type === "welcome") {
                this.isWelcome = true;
                this.#lastComplaint = "";
            } else if (this.isWelcome) {
                this.#tryTo(obey, message);
            }
        }
    }

    /**
     * Nothing that the editor asks for may end the game.
     * @type {(obey: (message: any) => void, message: any) => void}
     */
    #tryTo(obey, message) {
        try {
            obey(message);
        } catch (error) {
            console.error(`Statewick's link: the editor's '${message.type}' failed:`, error);
        }
    }

    /** @param {string} complaint It is printed once, however often the link is dialled again. */
    #giveUp(complaint) {
        if (complaint !== "" && complaint !== this.#lastComplaint) {
            this.#lastComplaint = complaint;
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
