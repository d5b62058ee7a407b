#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/diagram/label_reader.h"
#include "core/import/model/any_states.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"
#include "core/import/table/code_in_tables.h"
#include "core/import/xstate/xstate_tree.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>
#include <set>

namespace statewick::importing {
namespace {

const Json::Object& membersUnder(const Json& object, std::string_view key) {
    const Json& value = valueUnder(object, key);
    return (codeOfTable(value) ? valueUnder(value, {}) : value).members();
}

/// Reads both shapes: by states, and by events.
class PlainTableReader {
public:
    PlainTableReader(const Json& root, std::string_view text) : m_root(root), m_text(text) {}

    Result<ForeignMachine> read(const Json& outside) {
        if (const Json* version = m_root.find("statewickTable"); version && version->toDouble() > 1) {
            return errorAt(m_text, version->offset(),
                           phrase("this table has a newer format version than 1; update Statewick"));
        }
        m_machine.name = textUnder(m_root, "name");
        m_machine.pacing = fromWord<Pacing>(textUnder(m_root, "pacing")).value_or(Pacing::Immediate);
        readNamedCode();
        readVariables();
        for (const auto& [name, state, offset] : membersUnder(m_root, "states")) {
            stateNamed(name, offset);
        }
        const Json& start = valueUnder(m_root, m_root.find("initialState") ? "initialState"
                                               : m_root.find("init")       ? "init"
                                                                           : "initial");
        const Json& initial = start.find("state") ? *start.find("state") : start;
        const Json& rows = valueUnder(m_root, m_root.find("transitions") ? "transitions" : "events");
        if (codeOfTable(rows) || (rows.isArray() && rows.items().empty() && !m_root.find("statewickTable") &&
                                  !m_root.find("states"))) {
            return errorAt(m_text, rows.offset(),
                           phrase("these rows are made by code, which is never run; write them out here"));
        }
        const bool isOfLibrary =
            !rows.items().empty() && rows.items()[0].find("name") && !rows.items()[0].find("event");
        if (const std::string name = nameIn(initial); !name.empty() && !valueUnder(start, "defer").isTrue()) {
            m_machine.states[topState].initial = {stateNamed(name, initial.offset())};
        } else if (isOfLibrary && !codeOfTable(initial)) {
            startInNone(start, name);
        } else {
            m_machine.lose({}, m_root.offset(),
                           phrase("no state is the initial one here, so the first is; choose one"));
        }
        for (const auto& [name, state, offset] : membersUnder(m_root, "states")) {
            readState(state, stateNamed(name, offset));
        }
        for (const Json& row : oneOrMany(&rows)) {
            readEventRow(row);
        }
        if (isOfLibrary) {
            listStartWithNoWayOut(initial);
            letLaterRowsWin();
        }
        readLegend();
        if (!m_root.find("statewickTable")) {
            addCallbacks(m_machine, valueUnder(m_root, m_root.find("methods") ? "methods" : "callbacks"),
                         outside);
            turnAnyStatesIntoWildcards(m_machine);
        }
        return std::move(m_machine);
    }

private:
    StateNumber stateNamed(const std::string& name, std::size_t offset) {
        const auto [state, isNew] = m_machine.keys.try_emplace(name);
        if (isNew) {
            state->second = m_machine.addState(name, topState, offset);
        }
        return state->second;
    }

    /// A constant from another file is taken by its own name, which is listed.
    std::string nameIn(const Json& value) {
        const std::string guess = guessOfTable(value);
        const std::string written = codeOfTable(value).value_or("");
        if (const std::string source = written.substr(0, written.find('.'));
            !guess.empty() && m_guessed.insert(source).second) {
            m_machine.lose({}, value.offset(), takenByItsWords(source), written);
        }
        return guess.empty() ? value.text() : m_guesses.nameFor(written, guess);
    }

    /// Without an initial state, or with one that is deferred, these libraries start in one called `none`.
    void startInNone(const Json& start, const std::string& deferred) {
        const StateNumber none = stateNamed("none", m_root.offset());
        m_machine.states[topState].initial = {none};
        if (!deferred.empty()) {
            const StateNumber target = stateNamed(deferred, start.offset());
            ForeignTransition& transition = m_machine.addTransition(none, start.offset());
            transition.on = {start.find("event") ? nameIn(*start.find("event")) : "startup"};
            transition.to = {target};
        }
    }

    void listStartWithNoWayOut(const Json& initial) {
        const StateNumber none = m_machine.stateWithKey("none");
        const auto leavesIt = [none](const ForeignTransition& row) {
            return row.from[0] == topState || std::ranges::count(row.from, none) > 0;
        };
        if (initial.isNull() && std::ranges::none_of(m_machine.transitions, leavesIt)) {
            m_machine.lose({none}, m_root.offset(),
                           phrase("with no 'initial' this starts in 'none', which no row leaves; choose the "
                                  "initial state"));
        }
    }

    /// These libraries keep one target for each event and state.
    void letLaterRowsWin() {
        std::set<std::pair<std::string, StateNumber>> taken;
        for (std::size_t number = m_machine.transitions.size(); number-- > 0;) {
            ForeignTransition& transition = m_machine.transitions[number];
            std::erase_if(transition.from, [&](StateNumber source) {
                const bool isReplaced = !transition.guard && !transition.on.empty() &&
                                        !taken.insert({transition.on[0], source}).second;
                if (isReplaced) {
                    m_machine.lose(
                        {source}, transition.offset,
                        phrase("a later row for {} from the same state replaces this one; remove one of them",
                               quote(transition.on[0])));
                }
                return isReplaced;
            });
        }
    }

    void loseOtherKeys(const Json& object, NoteOwner owner, std::initializer_list<std::string_view> known) {
        if (const std::optional<std::string> code = codeOfTable(object)) {
            return m_machine.lose(owner, object.offset(), madeByCode(*code), *code);
        }
        for (const auto& [key, value, offset] : object.members()) {
            const bool isUnread =
                codeOfTable(value) && isOneOf(key, {"states", "on", "variables", "constants", "guards",
                                                    "actions", "data", "outcomes"});
            if (isUnread) {
                loseOtherKeys(value, owner, {});
            } else if (std::ranges::find(known, key) == known.end() && !value.isNull()) {
                m_machine.loseKey(owner, offset, key, codeOfTable(value) ? Json(*codeOfTable(value)) : value);
            }
        }
    }

    /// An export lists what each name stands for. A name that stands for itself is the game's.
    void readNamedCode() {
        for (const bool areGuards : {true, false}) {
            for (const auto& [name, text, offset] : membersUnder(m_root, areGuards ? "guards" : "actions")) {
                const std::string_view code = trimmed(text.text());
                if (!code.empty() && code != name && code != name + "()") {
                    (areGuards ? m_machine.guards : m_machine.actions)
                        .push_back({name, (areGuards ? readGuardText : readActionText)(code, offset)});
                }
            }
        }
    }

    void readVariables() {
        for (const auto& [name, json, offset] : membersUnder(m_root, "variables")) {
            const auto field = [&declaration = json](const char* key) {
                const Json* value = declaration.find(key);
                return value ? std::optional(*value) : std::nullopt;
            };
            const std::optional<Type> type = fromWord<Type>(textUnder(json, "type"));
            m_machine.variables.push_back(
                {name, offset, type ? field("value") : json, toText(json), type, field("min"), field("max")});
            if (const Json* input = type ? json.find("input") : nullptr) {
                m_machine.variables.back().input = input->isTrue()            ? InputKind::Always
                                                   : input->text() == "start" ? InputKind::Start
                                                                              : InputKind::None;
            }
        }
        for (const auto& [name, value, offset] : membersUnder(m_root, "constants")) {
            m_machine.variables.push_back({.name = name,
                                           .offset = offset,
                                           .value = value,
                                           .written = toText(value),
                                           .isConstant = true});
        }
    }

    static ForeignCode actionsUnder(const Json& object, std::string_view key) {
        ForeignCode block;
        for (const Json& name : oneOrMany(object.find(key))) {
            block.append(name.isString() ? readActionText(name.text(), name.offset())
                                         : ForeignCode::unreadable(codeOfTable(name).value_or(toText(name)),
                                                                   name.offset()));
        }
        return block;
    }

    void readState(const Json& json, StateNumber state) {
        if (const Json* isFinal = json.find("is_final"); isFinal && isFinal->isTrue()) {
            m_machine.states[state].kind = StateKind::Final;
        }
        m_machine.states[state].entry = actionsUnder(json, "entry");
        m_machine.states[state].exit = actionsUnder(json, "exit");
        m_machine.states[state].note = textUnder(json, "description");
        for (const auto& [event, choices, offset] : membersUnder(json, "on")) {
            for (const Json& choice : oneOrMany(&choices)) {
                addTransition({state}, event, choice, choice.isObject() ? choice.find("target") : &choice);
                loseOtherKeys(choice, m_machine.lastTransition(), {"target", "guard", "action"});
            }
        }
        loseOtherKeys(json, {state}, {"on", "is_final", "entry", "exit", "description"});
    }

    static bool isWildcard(const Json& value) {
        return value.text() == "*" || guessOfTable(value) == "WILDCARD";
    }

    void readEventRow(const Json& row) {
        const std::string event = nameIn(valueUnder(row, row.find("event") ? "event" : "name"));
        if (const std::optional<std::string> code = codeOfTable(row)) {
            return m_machine.lose({}, row.offset(), madeByCode(*code), *code);
        }
        if (event.empty()) {
            return m_machine.lose({}, row.offset(),
                                  phrase("this row has no 'event', and is left out; name one"), toText(row));
        }
        std::vector<StateNumber> sources;
        bool isFromAny = false;
        for (const Json& source : oneOrMany(row.find("from"))) {
            const std::string name = isWildcard(source) ? "*" : nameIn(source);
            isFromAny = isFromAny || name == "*";
            if (name.empty()) {
                return m_machine.lose(
                    {}, row.offset(),
                    phrase("this row leaves from no state, and is left out; fill in 'from'"), toText(row));
            }
            if (name != "*") {
                sources.push_back(stateNamed(name, source.offset()));
            }
        }
        addTransition(isFromAny || sources.empty() ? std::vector{topState} : sources, event, row,
                      row.find("to"));
        loseOtherKeys(row, m_machine.lastTransition(), {"event", "name", "from", "to", "guard", "action"});
    }

    void addTransition(std::vector<StateNumber> sources, const std::string& event, const Json& row,
                       const Json* target) {
        ForeignTransition& transition = m_machine.transitions.emplace_back();
        transition.from = std::move(sources);
        transition.offset = row.offset();
        if (!event.empty()) {
            transition.on = {event};
            transition.isExact = event != "*";
        }
        if (const std::string name = target && !isWildcard(*target) ? nameIn(*target) : ""; !name.empty()) {
            if (!membersUnder(m_root, "states").empty() && !m_machine.keys.contains(name)) {
                m_machine.lose(
                    m_machine.lastTransition(), target->offset(),
                    phrase("{} is not among the states, so it is added; correct the name if it is misspelt",
                           quote(name)));
            }
            transition.to = {stateNamed(name, target->offset())};
        } else if (target && !target->isNull() && !target->isString() && !isWildcard(*target)) {
            const std::optional<std::string> code = codeOfTable(*target);
            m_machine.lose(m_machine.lastTransition(), target->offset(),
                           phrase("the target is {}, so this stays where it is; name a state",
                                  code ? phrase("code") : std::string(target->kindName())),
                           code.value_or(toText(*target)));
        }
        if (const Json* guard = row.find("guard"); guard && !guard->isNull()) {
            transition.guard =
                guard->isString()
                    ? readGuardText(guard->text(), guard->offset())
                    : ForeignCode::unreadable(codeOfTable(*guard).value_or(toText(*guard)), guard->offset());
        }
        transition.action = actionsUnder(row, "action");
    }

    void readLegend() {
        m_machine.states[topState].entry = actionsUnder(m_root, "initialAction");
        for (const auto& [name, outcome, offset] : membersUnder(m_root, "outcomes")) {
            ForeignState& state = m_machine.states[stateNamed(name, offset)];
            state.kind = StateKind::Final;
            state.outcome = fromWord<Outcome>(outcome.text());
        }
        for (const auto& [name, data, offset] : membersUnder(m_root, "data")) {
            if (const StateNumber state = m_machine.stateWithKey(name); state != noSuchState) {
                m_machine.states[state].data = data;
            } else {
                m_machine.lose(
                    {}, offset,
                    phrase("{} has data but is no state of the table, so that is left out; correct the name",
                           quote(name)),
                    toText(data));
            }
        }
        loseOtherKeys(m_root, {},
                      {"statewickTable", "name", "initial", "initialState", "initialAction", "states",
                       "events", "data", "outcomes", "pacing", "variables", "constants", "guards", "actions",
                       "init", "transitions", "callbacks", "methods"});
    }

    const Json& m_root;
    std::string_view m_text;
    ForeignMachine m_machine;
    NamesOfTexts m_guesses;
    std::unordered_set<std::string> m_guessed;
};

} // namespace

bool isPlainTable(const Json& root) {
    const Json* events = root.find(root.find("events") ? "events" : "transitions");
    const bool hasRows = events && !events->items().empty() && events->items().front().isObject();
    return root.find("statewickTable") || root.find("initialState") || (hasRows && !root.find("states"));
}

Result<ForeignMachine> readPlainTable(const Json& root, std::string_view text) {
    return readTableOfLibrary(root, {}, text);
}

Result<ForeignMachine> readTableOfLibrary(const Json& root, const Json& outside, std::string_view text) {
    return PlainTableReader(root, text).read(outside);
}

} // namespace statewick::importing
