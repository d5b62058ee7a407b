// Turns the trees of an export into closures, and checks every index and type on the way.
import { CodeFault, damagedExport, demand, quote } from "./errors.js";
import { callOf, listOf, questionOf } from "./host_calls.js";
import { AGAINST_A_CONSTANT, FOLDED, OPERATIONS } from "./operations.js";
import { paramsOf } from "./params.js";
import { translated } from "./translation.js";
import { ZERO, clamped, hasRange, initialValue, saturate, suits } from "./values.js";

/** @typedef {import("./model.js").Closure} Closure */
/** @typedef {import("./values.js").Type} Type */
/** @typedef {{run: Closure, constant: unknown, height: number, size: number}} Compiled */

const MOST_LEVELS = 1024;
const MOST_OPERATIONS = 1000000;
/** The type of a statement. */
export const NOTHING = "nothing";
/** The type of a state's task, whose closure gives the arguments. */
export const TASK = "task";

export class Compiler {
    _definition;
    /** @type {Map<object, Compiled | undefined>} Named code; undefined while it is being compiled. */
    _named = new Map();
    /** @type {WeakMap<Closure, any>} The values of the closures that always give the same. */
    _constants = new WeakMap();
    _text = "";
    _depth = 0;
    _deepest = 0;
    _size = 0;

    /** @param {import("./definition.js").Definition} definition */
    constructor(definition) {
        this._definition = definition;
    }

    /**
     * @param {{text: string, tree: any}} code
     * @param {string} type
     * @returns {Compiled}
     */
    compile(code, type) {
        const outer = { text: this._text, deepest: this._deepest, size: this._size };
        [this._text, this._deepest, this._size] = [code.text, this._depth, 0];
        const run = this._node(code.tree, type);
        const constant = this._constants.get(run);
        const compiled = { run, constant, height: this._deepest - this._depth, size: this._size };
        [this._text, this._deepest, this._size] = [outer.text, outer.deepest, outer.size];
        return compiled;
    }

    /**
     * @param {{name: string, code: any}} named A guard or an action.
     * @param {string} type
     */
    compileNamed(named, type) {
        let compiled = this._named.get(named);
        if (!compiled) {
            demand(!this._named.has(named), `${quote(named.name)} uses itself, directly or through others`);
            this._named.set(named, undefined);
            compiled = this.compile(named.code, type);
            this._named.set(named, compiled);
        }
        return compiled;
    }

    /** @param {unknown} holds */
    _demand(holds) {
        if (!holds) {
            throw damagedExport(`the tree of ${quote(this._text)} is wrong`);
        }
    }

    /** @type {<Item>(items: Item[], index: any) => Item} */
    _at(items, index) {
        this._demand(suits(index, "int") && items[Number(index)] !== undefined);
        return items[index];
    }

    /** @type {(height: number, size: number) => void} */
    _count(height, size) {
        this._deepest = Math.max(this._deepest, this._depth + height);
        this._size += size;
        demand(this._deepest <= MOST_LEVELS && this._size <= MOST_OPERATIONS,
            "some code is past the limit of 1,024 levels or 1,000,000 operations");
    }

    /** @type {(tree: any, type: string) => Closure} */
    _node(tree, type) {
        this._demand(Array.isArray(tree) && typeof tree[0] === "string");
        this._demand(type === NOTHING || type === TASK || tree[1] === type);
        this._count(1, 1);
        ++this._depth;
        let run;
        if (type === NOTHING) {
            run = this._statement(tree[0], tree.slice(1));
        } else {
            run = type === TASK ? this._task(tree) : this._expression(tree[0], tree[1], tree.slice(2));
        }
        --this._depth;
        return run;
    }

    /** @type {(tree: any[]) => Closure} */
    _task([op, index, ...trees]) {
        const routine = this._at(this._definition.host, index);
        this._demand(op === "command" && routine.task && !routine.returns);
        return listOf(this._operands(trees, routine.params));
    }

    /** @type {(tree: any) => string} */
    _typeOf(tree) {
        this._demand(Object.keys(ZERO).includes(tree?.[1]));
        return tree[1];
    }

    /** @type {(trees: any[], fields: {type: string}[]) => Closure[]} */
    _operands(trees, fields) {
        this._demand(trees.length === fields.length);
        return trees.map((tree, position) => this._node(tree, fields[position].type));
    }

    /** @type {(named: any, type: string) => Closure} */
    _use(named, type) {
        const { run, height, size } = this.compileNamed(named, type);
        this._count(height, size);
        return run;
    }

    /** @type {(op: string, type: Type, parts: any[]) => Closure} */
    _expression(op, type, parts) {
        switch (op) {
            case "lit":
            case "var":
            case "const":
            case "param":
            case "in":
            case "elapsed":
            case "count":
            case "guard":
                this._demand(parts.length === 1);
                return this._reading(op, type, parts[0]);
            case "item":
                return this._item(type, parts);
            case "query": {
                const query = this._at(this._definition.host, parts[0]);
                this._demand(query.returns?.type === type);
                return questionOf(query, this._operands(parts.slice(1), query.params));
            }
            case "translate": {
                this._demand(type === "string" && parts.length > 0);
                const [text] = parts.map((part) => this._node(part, type));
                this._demand(parts.slice(1).every((prefix) => prefix[0] === "lit"));
                const prefixes = [...parts.slice(1).map((prefix) => prefix[2]), ""];
                return (context) => translated(context, text(context), prefixes);
            }
            case "and":
            case "or":
                this._demand(type === "bool" && parts.length >= 2);
                return this._junction(op === "or", parts.map((part) => this._node(part, type)));
            default: {
                const make = OPERATIONS.get([op, type, ...parts.map((part) => this._typeOf(part))].join(" "));
                this._demand(make && !op.includes(" "));
                const operands = parts.map((part) => this._node(part, part[1]));
                return this._simplified(op, /** @type {Function} */ (make)(...operands), operands);
            }
        }
    }

    /** @type {(op: string, whole: Closure, operands: Closure[]) => Closure} */
    _simplified(op, whole, operands) {
        const constants = this._constants;
        if (FOLDED.has(op) && operands.every((operand) => typeof constants.get(operand) === "number")) {
            return this._constant(whole(/** @type {any} */ (undefined)));
        }
        const compare = constants.has(operands[1]) && AGAINST_A_CONSTANT.get(op);
        return compare ? compare(operands[0], constants.get(operands[1])) : whole;
    }

    /** @type {(value: unknown) => Closure} */
    _constant(value) {
        const closure = () => value;
        this._constants.set(closure, value);
        return closure;
    }

    /** @type {(decisive: boolean, operands: Closure[]) => Closure} */
    _junction(decisive, operands) {
        const [first, second] = operands;
        if (operands.length === 2) {
            return decisive
                ? (context) => first(context) || second(context)
                : (context) => first(context) && second(context);
        }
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
    _reading(op, type, subject) {
        const definition = this._definition;
        switch (op) {
            case "lit":
                this._demand(suits(subject, type));
                return this._constant(subject);
            case "var":
                this._demand(this._at(definition.variables, subject).type === type);
                return (context) => context.values[subject];
            case "const": {
                const { type: declared, value } = this._at(definition.constants, subject);
                this._demand(declared === type && !Array.isArray(value));
                return this._constant(value);
            }
            case "param": {
                const declared = this._at(definition.params, subject);
                const { name } = declared;
                const standIn = initialValue(declared);
                this._demand(declared.type === type);
                return (context) => {
                    const position = context.event.paramNames.indexOf(name);
                    return position < 0 ? standIn : context.params[position];
                };
            }
            case "elapsed": {
                const state = this._at(definition.states, subject);
                this._demand(type === "int");
                return (context) => saturate(context.elapsed(state));
            }
            case "count": {
                const count = [this._at(definition.constants, subject).value].flat().length;
                this._demand(type === "int");
                return () => count;
            }
            case "in": {
                const state = this._at(definition.states, subject);
                this._demand(type === "bool");
                return (context) => context.active.includes(state);
            }
            default:
                this._demand(type === "bool");
                return this._use(this._at(definition.guards, subject), type);
        }
    }

    /** @type {(type: Type, parts: any[]) => Closure} */
    _item(type, parts) {
        const { name, type: declared, value: list } = this._at(this._definition.constants, parts[0]);
        this._demand(declared === type && Array.isArray(list));
        const [position] = this._operands(parts.slice(1), [{ type: "int" }]);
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
    _statement(op, parts) {
        const [subject, ...rest] = parts;
        switch (op) {
            case "block":
                return this._block(parts.map((part) => this._node(part, NOTHING)));
            case "assign":
                return this._assignment(subject, rest);
            case "command": {
                const command = this._at(this._definition.host, subject);
                this._demand(!command.returns && !command.task);
                return callOf(command, this._operands(rest, command.params));
            }
            case "action":
                this._demand(rest.length === 0);
                return this._use(this._at(this._definition.actions, subject), NOTHING);
            case "raise": {
                const event = this._at(this._definition.events, subject);
                const values = paramsOf(this._operands(rest, event.params));
                return (context) => context.raise(event, values(context));
            }
            case "send":
                return this._send(subject, rest);
            case "cancel":
                this._demand(typeof subject === "string" && rest.length === 0);
                return (context) => context.cancel(subject);
            case "if":
                return this._branches(parts);
            default: {
                this._demand(op === "log" && rest.length === 0);
                const value = this._node(subject, this._typeOf(subject));
                return (context) => context.log(value(context));
            }
        }
    }

    /** @type {(statements: Closure[]) => Closure} */
    _block(statements) {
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
    _assignment(index, trees) {
        const variable = this._at(this._definition.variables, index);
        const [value] = this._operands(trees, [variable]);
        if (!hasRange(variable)) {
            return (context) => (context.values[index] = value(context));
        }
        const range = { min: variable.min, max: variable.max };
        return (context) => (context.values[index] = clamped(range, value(context)));
    }

    /** @type {(index: number, parts: any[]) => Closure} */
    _send(index, [label, ...trees]) {
        const event = this._at(this._definition.events, index);
        this._demand(typeof label === "string" && trees.length >= 2);
        const values = paramsOf(this._operands(trees.slice(0, -2), event.params));
        const [delay, recipient] = trees.slice(-2).map((tree, position) =>
            (tree === null ? undefined : this._node(tree, position === 0 ? "int" : "agent")));
        return (context) => context.send(event, label, values(context), delay?.(context), recipient?.(context));
    }

    /** @type {(parts: any[]) => Closure} */
    _branches(parts) {
        this._demand(parts.length >= 2);
        const last = parts.length - 1;
        const closures = parts.map((part, position) =>
            this._node(part, position % 2 === 0 && position < last ? "bool" : NOTHING));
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
