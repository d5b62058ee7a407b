/** @typedef {import("./model.js").State} State */
/** @typedef {import("./values.js").Field} Field */
/** @typedef {import("./values.js").Value} Value */
/** @typedef {Field & {value: Value, valueId?: string}} SavedField */

/**
 * The event, param or enum value with the saved identity, or else the one with the saved name.
 * @type {<Item extends {id?: string, name: string}>(items: Item[], id: string | undefined, name: unknown) =>
 *     Item | undefined}
 */
export function findRenamed(items, id, name) {
    return items.find((item) => (item.id || item.name) === (id || name)) ?? items.find((item) => item.name === name);
}

/** @type {(saved: Field, wanted: Field) => boolean} */
export function converts(saved, wanted) {
    return saved.type === wanted.type || (saved.type === "int" && wanted.type === "float");
}

/**
 * The saved value, under its new name if it is an enum's. Nothing if the field cannot hold it.
 * @type {(saved: SavedField, field: Field) => Value | undefined}
 */
export function valueFor(saved, field) {
    if (!converts(saved, field)) {
        return undefined;
    }
    return field.enumeration ? findRenamed(field.enumeration.values, saved.valueId, saved.value)?.name : saved.value;
}

/** Finds what a save's ids mean in a chart that may have been edited since. */
export class SaveMatcher {
    _definition;
    _save;

    /**
     * @param {import("./definition.js").Definition} definition
     * @param {any} save
     */
    constructor(definition, save) {
        this._definition = definition;
        this._save = save;
    }

    /** @param {string | undefined} id */
    state(id) {
        if (!id) {
            return this._definition.root;
        }
        // Of several states that were given one id, the path tells which the save means.
        return this._definition.stateWithId(id) ?? this._definition.states.find(({ isRoot, path, formerIds }) =>
            !isRoot && path === this._save.paths?.[id] && formerIds?.includes(id));
    }

    /**
     * Its index, or -1.
     * @param {SavedField} saved
     */
    variable({ id, name }) {
        const { variables, variableIndices } = this._definition;
        const namesake = variableIndices.get(name) ?? -1;
        if (!id || variables[namesake]?.id === id || variables[namesake]?.formerIds?.includes(id)) {
            return namesake;
        }
        return variables.findIndex((variable) => variable.id === id);
    }

    /** @type {(source: State, id: string) => import("./model.js").Transition | undefined} */
    timer({ timers }, id) {
        const former = timers.filter(({ formerIds }) => formerIds?.includes(id));
        // Format 1 gave a repeated id to the first that had it.
        const isClear = former.length === 1 || this._save.statewickSave === 1;
        return timers.find((transition) => transition.id === id) ?? (isClear ? former[0] : undefined);
    }
}
