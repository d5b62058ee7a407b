export { Link } from "./link_types.js";
export type { LinkOptions, Transport } from "./link_types.js";

/** An agent is its name, and nobody is null. */
export type Value = boolean | number | string | null;
export type Values = Record<string, Value>;
export type Status = "not started" | "running" | "success" | "failure";
/** Whether an event was accepted; undefined if it waits in the queue. */
export type Reply = boolean | undefined;
/** Removes a hook or a listener. */
export type Remover = () => void;

/** What a hook is told. States are full paths. */
export interface Change {
    state: string;
    source: string;
    target: string;
    event: string;
    params: Values;
}

/** Replaces the machine's generator. A draw of undefined is left to the machine. */
export interface Dice {
    random(low: number, high: number): number | undefined;
    chance(probability: number): boolean | undefined;
}

/** Gives the player's language for a text. Where it gives nothing, or "", the text stays as it is. */
export type Translator = (text: string) => string | undefined;

/** The handle that a task's function gets after the chart's arguments. */
export interface Task {
    readonly isRunning: boolean;
    /** Aborts when the task is cancelled. */
    readonly signal: AbortSignal;
    /** Each of these three is ignored unless the task is running. */
    succeed(): void;
    fail(): void;
    /** The listener replaces an earlier one. */
    onCancel(listener: () => void): void;
}

export interface Options {
    /** The agent's name; by default the chart's. */
    self?: string;
    seed?: number;
    dice?: Dice;
}

/** The names and types of one chart. Its bindings have them; without those, anything goes. */
export interface ChartTypes {
    host: object;
    /** The params of each event that the game may send. */
    events: object;
    variables: object;
    state: string;
}

interface Untyped {
    host: object;
    events: Record<string, Values>;
    variables: Values;
    state: string;
}

/** The params may be left out if none is needed. */
type ParamsOf<Params, Rest extends unknown[] = []> = {} extends Params
    ? [params?: keyof Params extends never ? Record<string, never> : Params, ...rest: Rest]
    : [params: Params, ...rest: Rest];

export class StatewickError extends Error {}

export class Chart<Types extends ChartTypes = Untyped> {
    /** Throws a StatewickError unless the text is a sound export. */
    constructor(text: string);
    readonly id: string;
    readonly name: string;
    data(state: Types["state"]): any;
    /** The same chart with a variant's values. Both of these throw for a name that the chart lacks. */
    variant(name: string): Chart<Types>;
    constant(name: string): Value | Value[];
    /**
     * Moves the chart, its variants and all their machines to a newer export. Returns what they had to drop, as
     * sentences. If it throws a StatewickError, nothing has changed.
     */
    reload(text: string): string[];
}

export class Machine<Types extends ChartTypes = Untyped> {
    /** The host has a method for each host function. Throws if some are missing. */
    constructor(chart: Chart<Types>, ...rest: {} extends Types["host"]
        ? [host?: Types["host"], options?: Options]
        : [host: Types["host"], options?: Options]);
    readonly status: Status;
    readonly time: number;

    seed(seed: number): void;
    setTranslator(translator: Translator | undefined): void;
    start(setup?: string extends keyof Types["variables"] ? Values : Partial<Types["variables"]>): boolean;
    send<Event extends keyof Types["events"] & string>(
        event: Event, ...rest: ParamsOf<Types["events"][Event], [sender?: string | null]>): Reply;
    step(): Reply;
    advance(milliseconds: number): void;
    advanceSeconds(seconds: number): void;
    set<Name extends keyof Types["variables"] & string>(variable: Name, value: Types["variables"][Name]): boolean;
    jump(state: Types["state"]): boolean;
    /** Cancels its tasks, and makes it as new. It keeps its host, options, hooks and translator. */
    reset(): boolean;

    get<Name extends keyof Types["variables"] & string>(variable: Name): Types["variables"][Name];
    can<Event extends keyof Types["events"] & string>(event: Event, ...rest: ParamsOf<Types["events"][Event]>): boolean;
    isActive(state: Types["state"]): boolean;
    activeLeaves(): string[];

    /** A hook that returns false vetoes. */
    onLeave(state: Types["state"] | "*", hook: (change: Change) => boolean | void): Remover;
    onEnter(state: Types["state"] | "*", hook: (change: Change) => void): Remover;
    onChange(source: Types["state"] | "*", target: Types["state"] | "*", hook: (change: Change) => void): Remover;
    subscribe(listener: (machine: Machine<Types>) => void): Remover;
    onFault(listener: (message: string) => void): Remover;
    onWarning(listener: (message: string) => void): Remover;
    onLog(listener: (value: Value) => void): Remover;
    onMessage(listener: (event: string, recipient: string | null, params: Values) => void): Remover;

    save(): string;
    /** Returns what it had to drop, as sentences. */
    restore(text: string): string[];

    /** Keeps the recent past, in about this many lines at most: by default 10,000. With 0 it stops. */
    record(limit?: number): void;
    /** That past as a scenario, or "" if none is kept. */
    recording(): string;
}
