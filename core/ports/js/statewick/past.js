// Remembers the names of a chart's earlier versions, which the game's code goes on using after a reload.
import { State } from "./model.js";
import { initialValue } from "./values.js";

/** @typedef {import("./values.js").Field} Field */

/** @type {(variable: Field) => string} */
const identityOf = ({ id, name }) => id || name;

/** Of the versions that had a name, the latest says what it means. It keeps none of them alive. */
export class Past {
    /** @type {Map<string, string>} By every path and tail that has meant one state. */
    stateIds = new Map();
    /** @type {Map<string, State>} By id, what takes a state's place while it is gone. It is in no tree. */
    standIns = new Map();
    /** @type {Map<string, string>} */
    _variableIds = new Map();
    /** @type {Map<string, Map<string, import("./values.js").Value>>} By id, and then by variant. */
    _declaredValues = new Map();

    /** @param {State[]} states Without the root. */
    rememberStates(states) {
        /** @type {Map<string, State | undefined>} Nothing for a tail that fits several. */
        const meanings = new Map();
        for (const state of states) {
            for (let slash = state.path.indexOf("/"); slash >= 0; slash = state.path.indexOf("/", slash + 1)) {
                const tail = state.path.slice(slash + 1);
                meanings.set(tail, meanings.has(tail) ? undefined : state);
            }
        }
        for (const state of states.slice().reverse()) {
            const { id, path, data } = state;
            meanings.set(path, state);
            this.standIns.set(id, Object.assign(new State({ id, data }, -1, undefined), { path }));
        }
        meanings.forEach((state, name) => state && this.stateIds.set(name, state.id));
    }

    /** @param {[string, Field[]][]} lists The variables of each variant, after the chart's own under "". */
    rememberVariables(lists) {
        lists[0][1].forEach((variable, index) => {
            this._variableIds.set(variable.name, identityOf(variable));
            this._declaredValues.set(identityOf(variable),
                new Map(lists.map(([variant, variables]) => [variant, initialValue(variables[index])])));
        });
    }

    /** @type {(name: string, variables: Field[]) => number | undefined} */
    variableIndex(name, variables) {
        const id = this._variableIds.get(name);
        const index = variables.findIndex((variable) => identityOf(variable) === id);
        return index < 0 ? undefined : index;
    }

    /** @type {(name: string, variant: string) => import("./values.js").Value | undefined} */
    declaredValue(name, variant) {
        const id = this._variableIds.get(name);
        const values = id === undefined ? undefined : this._declaredValues.get(id);
        return values?.get(values.has(variant) ? variant : "");
    }
}
