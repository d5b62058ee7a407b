/** Carries text to the editor and back. None of its methods may wait. */
export interface Transport {
    /** Begins to dial. */
    open(): void;
    /** What has come since the last call, which may be ""; or null once the connection has failed or closed. */
    read(): string | null;
    /** Returns how much of the text it took, which is 0 while it dials or is full. */
    write(text: string): number;
    close(): void;
}

export interface LinkOptions {
    /** What the editor calls the game. */
    name?: string;
    /** Where the editor listens; by default port 7945 of this computer. */
    host?: string;
    port?: number;
    /** What the editor shows, if it listens to other computers. */
    token?: string;
    /** Stops the game's own clock at a breakpoint, and lets it go on. */
    onPause?: (isPaused: boolean) => void;
}

export class Link {
    /** For a transport of your own. Throws if the game has a link already. */
    constructor(transport: Transport, options?: LinkOptions);
    readonly isConnected: boolean;
    readonly isPaused: boolean;
    /** Does the link's work for one frame. The ready links call it themselves. */
    poll(): void;
    close(): void;
}
