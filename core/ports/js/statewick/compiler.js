// Turns the trees of an export into closures, and checks every index and type on the way.
import { CodeFault, damagedExport, demand, quote } from "./errors.js";
import { OPERATIONS } from "./operations.js";
import { translated } from "./translation.js";
import { ZERO, clamped, hasRange, initialValue, saturate, suits } from "./values.js";

/** @typedef {import("./model.js").Closure} Closure */
/** @typedef {import("./values.js").Field} Field */
/** @typedef {import("./values.js").Type} Type */
/** @typedef {{run: Closure, height: number, size: number}} Compiled */

const MOST_LEVELS = 1024;
const MOST_OPERATIONS = 1000000;
/** The type of a statement. */
export const NOTHING = "nothing";
/** The type of a state's task, whose closure gives the arguments. */
export const TASK = "task";

/** @type {(operands: Closure[]) => Closure} */
function listOf(operands) {
    return (context) => operands.map((operand) => operand(context));
}

export class Compiler {
    #definition;
    /** @type {Map<object, Compiled | undefined>} Named code; undefined while it is being compiled. */
    #named = new Map();
    #text = "";
    #depth = 0;
    #deepest = 0;
    #size = 0;

    /** @param {import("./definition.js").Definition} definition */
    constructor(definition) {
        this.#definition = definition;
    }

    /**
     * @param {{text: string, tree: any}} code
     * @param {string} type
     * @returns {Compiled}
     */
    compile(code, type) {
        const outer = { text: this.#text, deepest: this.#deepest, size: this.#size };
        [this.#text, this.#deepest, this.#size] = [code.text, this.#depth, 0];
        const run = this.#node(code.tree, type);
        const compiled = { run, height: this.#deepest - this.#depth, size: this.#size };
        [this.#text, this.#deepest, this.#size] = [outer.text, outer.deepest, outer.size];
        return compiled;
    }

    /**
     * @param {{name: string, code: any}} named A guard or an action.
     * @param {string} type
     */
    compileNamed(named, type) {
        let compiled = this.#named.get(named);
        if (!compiled) {
            demand(!this.#named.has(named), `${quote(named.name)} uses itself, directly or through others`);
            this.#named.set(named, undefined);
            compiled = this.compile(named.code, type);
            this.#named.set(named, compiled);
        }
        return compiled;
    }

    /** @param {unknown} holds */
    #demand(holds) {
        if (!holds) {
            throw damagedExport(`the tree of ${quote(this.#text)} is wrong`);
        }
    }

    /** @type {<Item>(items: Item[], index: any) => Item} */
    #at(items, index) {
        this.#demand(suits(index, "int") && items[Number(index)] !== undefined);
        return items[index];
    }

    /** @type {(height: number, size: number) => void} */
    #count(height, size) {
        this.#deepest = Math.max(this.#deepest, this.#depth + height);
        this.#size += size;
        demand(this.#deepest <= MOST_LEVELS && this.#size <= MOST_OPERATIONS,
            "some code is past the limit of 1,024 levels or 1,000,000 operations");
    }

    /** @type {(tree: any, type: string) => Closure} */
    #node(tree, type) {
        this.#demand(Array.isArray(tree) && typeof tree[0] === "string");
        this.#demand(type === NOTHING || type === TASK || tree[1] === type);
        this.#count(1, 1);
        ++this.#depth;
        let run;
        if (type === NOTHING) {
            run = this.#statement(tree[0], tree.slice(1));
        } else {
            run = type === TASK ? this.#task(tree) : this.#expression(tree[0], tree[1], tree.slice(2));
        }
        --this.#depth;
        return run;
    }

    /** @type {(tree: any[]) => Closure} */
    #task([op, index, ...trees]) {
        const routine = this.#at(this.#definition.host, index);
        this.#demand(op === "command" && routine.task && !routine.returns);
        return listOf(this.#operands(trees, routine.params));
    }

    /** @type {(tree: any) => string} */
    #typeOf(tree) {
        this.#demand(Object.keys(ZERO).includes(tree?.[1]));
        return tree[1];
    }

    /** @type {(trees: any[], fields: {type: string}[]) => Closure[]} */
    #operands(trees, fields) {
        this.#demand(trees.length === fields.length);
        return trees.map((tree, position) => this.#node(tree, fields[position].type));
    }

    /** @type {(named: any, type: string) => Closure} */
    #use(named, type) {
        const { run, height, size } = this.compileNamed(named, type);
        this.#count(height, size);
        return run;
    }

    /** @type {(op: string, type: Type, parts: any[]) => Closure} */
    #expression(op, type, parts) {
        switch (op) {
            case "lit":
            case "var":
            case "const":
            case "param":
            case "in":
            case "elapsed":
            case "count":
            case "guard":
                this.#demand(parts.length === 1);
                return this.#reading(op, type, parts[0]);
            case "item":
                return this.#item(type, parts);
            case "query": {
                const query = this.#at(this.#definition.host, parts[0]);
                this.#demand(query.returns?.type === type);
                const values = listOf(this.#operands(parts.slice(1), query.params));
                const returns = /** @type {Field} */ (query.returns);
                return (context) => context.ask(query, returns, values(context));
            }
            case "translate": {
                this.#demand(type === "string" && parts.length > 0);
                const [text] = parts.map((part) => this.#node(part, type));
                this.#demand(parts.slice(1).every((prefix) => prefix[0] === "lit"));
                const prefixes = [...parts.slice(1).map((prefix) => prefix[2]), ""];
                return (context) => translated(context, text(context), prefixes);
            }
            case "and":
            case "or":
                this.#demand(type === "bool" && parts.length >= 2);
                return this.#junction(op === "or", parts.map((part) => this.#node(part, type)));
            default: {
                const make = OPERATIONS.get([op, type, ...parts.map((part) => this.#typeOf(part))].join(" "));
                this.#demand(make && !op.includes(" "));
                return /** @type {Function} */ (make)(...parts.map((part) => this.#node(part, part[1])));
            }
        }
    }

    /** @type {(decisive: boolean, operands: Closure[]) => Closure} */
    #junction(decisive, operands) {
        return (context) => {
            for (const operand of operands) {
                if (operand(context) === decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }

    /** @type {(op: string, type: Type, subject: any) => Closure} */
    #reading(op, type, subject) {
        const definition = this.#definition;
        switch (op) {
            case "lit":
                this.#demand(suits(subject, type));
                return () => subject;
            case "var":
                this.#demand(this.#at(definition.variables, subject).type === type);
                return (context) => context.values[subject];
            case "const": {
                const { type: declared, value } = this.#at(definition.constants, subject);
                this.#demand(declared === type && !Array.isArray(value));
                return () => value;
            }
            case "param": {
                const declared = this.#at(definition.params, subject);
                const isWanted = (/** @type {Field} */ param) => param.name === declared.name;
                const standIn = initialValue(declared);
                this.#demand(declared.type === type);
                return (context) => {
                    const position = context.event.params.findIndex(isWanted);
                    return position < 0 ? standIn : context.params[position];
                };
            }
            case "elapsed": {
                const state = this.#at(definition.states, subject);
                this.#demand(type === "int");
                return (context) => saturate(context.elapsed(state));
            }
            case "count": {
                const count = [this.#at(definition.constants, subject).value].flat().length;
                this.#demand(type === "int");
                return () => count;
            }
            case "in": {
                const state = this.#at(definition.states, subject);
                this.#demand(type === "bool");
                return (context) => context.active.includes(state);
            }
            default:
                this.#demand(type === "bool");
                return this.#use(this.#at(definition.guards, subject), type);
        }
    }

    /** @type {(type: Type, parts: any[]) => Closure} */
    #item(type, parts) {
        const { name, type: declared, value: list } = this.#at(this.#definition.constants, parts[0]);
        this.#demand(declared === type && Array.isArray(list));
        const [position] = this.#operands(parts.slice(1), [{ type: "int" }]);
        return (context) => {
            const index = position(context);
            if (index < 0 || index >= list.length) {
                const subject = `the list ${quote(name)}, whose length is ${list.length}`;
                throw new CodeFault(`index ${index} is outside ${subject}`);
            }
            return list[index];
        };
    }

    /** @type {(op: string, parts: any[]) => Closure} */
    #statement(op, parts) {
        const [subject, ...rest] = parts;
        switch (op) {
            case "block":
                return this.#block(parts.map((part) => this.#node(part, NOTHING)));
            case "assign":
                return this.#assignment(subject, rest);
            case "command": {
                const command = this.#at(this.#definition.host, subject);
                this.#demand(!command.returns && !command.task);
                const values = listOf(this.#operands(rest, command.params));
                return (context) => context.callHost(command, values(context));
            }
            case "action":
                this.#demand(rest.length === 0);
                return this.#use(this.#at(this.#definition.actions, subject), NOTHING);
            case "raise": {
                const event = this.#at(this.#definition.events, subject);
                const values = listOf(this.#operands(rest, event.params));
                return (context) => context.raise(event, values(context));
            }
            case "send":
                return this.#send(subject, rest);
            case "cancel":
                this.#demand(typeof subject === "string" && rest.length === 0);
                return (context) => context.cancel(subject);
            case "if":
                return this.#branches(parts);
            default: {
                this.#demand(op === "log" && rest.length === 0);
                const value = this.#node(subject, this.#typeOf(subject));
                return (context) => context.log(value(context));
            }
        }
    }

    /** @type {(statements: Closure[]) => Closure} */
    #block(statements) {
        if (statements.length === 1) {
            return statements[0];
        }
        return (context) => {
            for (const statement of statements) {
                statement(context);
            }
        };
    }

    /** @type {(index: number, trees: any[]) => Closure} */
    #assignment(index, trees) {
        const variable = this.#at(this.#definition.variables, index);
        const [value] = this.#operands(trees, [variable]);
        if (!hasRange(variable)) {
            return (context) => (context.values[index] = value(context));
        }
        return (context) => (context.values[index] = clamped(variable, value(context)));
    }

    /** @type {(index: number, parts: any[]) => Closure} */
    #send(index, [label, ...trees]) {
        const event = this.#at(this.#definition.events, index);
        this.#demand(typeof label === "string" && trees.length >= 2);
        const values = listOf(this.#operands(trees.slice(0, -2), event.params));
        const [delay, recipient] = trees.slice(-2).map((tree, position) =>
            (tree === null ? undefined : this.#node(tree, position === 0 ? "int" : "agent")));
        return (context) => context.send(event, label, values(context), delay?.(context), recipient?.(context));
    }

    /** @type {(parts: any[]) => Closure} */
    #branches(parts) {
        this.#demand(parts.length >= 2);
        const last = parts.length - 1;
        const closures = parts.map((part, position) =>
            this.#node(part, position % 2 === 0 && position < last ? "bool" : NOTHING));
        return (context) => {
            let next = 0;
            while (next < last && !closures[next](context)) {
                next += 2;
            }
            if (next <= last) {
                closures[Math.min(next + 1, last)](context);
            }
        };
    }
}
