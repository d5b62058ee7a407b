#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/diagram/label_reader.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"
#include "core/import/xstate/xstate_tree.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>

namespace statewick::importing {
namespace {

const Json::Object& membersUnder(const Json& object, std::string_view key) {
    static const Json absent;
    const Json* value = object.find(key);
    return (value ? *value : absent).members();
}

/// Reads both shapes: by states, and by events.
class PlainTableReader {
public:
    PlainTableReader(const Json& root, std::string_view text) : m_root(root), m_text(text) {}

    Result<ForeignMachine> read() {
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
        const Json* initial = m_root.find(m_root.find("initialState") ? "initialState" : "initial");
        initial = initial && initial->isObject() ? initial->find("state") : initial;
        if (initial && !initial->text().empty()) {
            m_machine.states[topState].initial = {stateNamed(initial->text(), initial->offset())};
        } else {
            m_machine.lose({}, m_root.offset(),
                           phrase("no state is the initial one here, so the first is; choose one"));
        }
        for (const auto& [name, state, offset] : membersUnder(m_root, "states")) {
            readState(state, stateNamed(name, offset));
        }
        for (const Json& row : oneOrMany(m_root.find("events"))) {
            readEventRow(row);
        }
        readLegend();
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

    void loseOtherKeys(const Json& object, NoteOwner owner, std::initializer_list<std::string_view> known) {
        for (const auto& [key, value, offset] : object.members()) {
            if (std::ranges::find(known, key) == known.end() && !value.isNull()) {
                m_machine.loseKey(owner, offset, key, value);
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
                                         : ForeignCode::unreadable(toText(name), name.offset()));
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

    void readEventRow(const Json& row) {
        const std::string& event = textUnder(row, row.find("event") ? "event" : "name");
        if (event.empty()) {
            return m_machine.lose({}, row.offset(),
                                  phrase("this row has no 'event', and is left out; name one"), toText(row));
        }
        std::vector<StateNumber> sources;
        bool isFromAny = false;
        for (const Json& source : oneOrMany(row.find("from"))) {
            isFromAny = isFromAny || source.text() == "*";
            if (source.text() != "*") {
                sources.push_back(stateNamed(source.text(), source.offset()));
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
            transition.on = {event != "*" && isBuiltInEvent(event) ? identifierFrom(event) : event};
            transition.isExact = event != "*";
        }
        if (target && !target->text().empty()) {
            if (!membersUnder(m_root, "states").empty() && !m_machine.keys.contains(target->text())) {
                m_machine.lose(
                    m_machine.lastTransition(), target->offset(),
                    phrase("{} is not among the states, so it is added; correct the name if it is misspelt",
                           quote(target->text())));
            }
            transition.to = {stateNamed(target->text(), target->offset())};
        } else if (target && !target->isNull() && !target->isString()) {
            m_machine.lose(
                m_machine.lastTransition(), target->offset(),
                phrase("the target is {}, so this stays where it is; name a state", target->kindName()),
                toText(*target));
        }
        if (const Json* guard = row.find("guard"); guard && !guard->isNull()) {
            transition.guard = guard->isString() ? readGuardText(guard->text(), guard->offset())
                                                 : ForeignCode::unreadable(toText(*guard), guard->offset());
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
                       "events", "data", "outcomes", "pacing", "variables", "constants", "guards",
                       "actions"});
    }

    const Json& m_root;
    std::string_view m_text;
    ForeignMachine m_machine;
};

} // namespace

bool isPlainTable(const Json& root) {
    const Json* events = root.find("events");
    const bool hasRows = events && !events->items().empty() && events->items().front().isObject();
    return root.find("statewickTable") || root.find("initialState") || (hasRows && !root.find("states"));
}

Result<ForeignMachine> readPlainTable(const Json& root, std::string_view text) {
    return PlainTableReader(root, text).read();
}

} // namespace statewick::importing
