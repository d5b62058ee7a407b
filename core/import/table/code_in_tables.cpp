#include "core/import/table/code_in_tables.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/words.h"

#include <algorithm>

namespace statewick::importing {
namespace {

constexpr const char* tableCodeKey = "statewick.code";

/// In the order in which the libraries call them.
enum class Moment : std::uint8_t { Before, Leave, During, Enter, After };

struct Callback {
    const Json::Member* member;
    Moment moment;
    /// The plain spelling of its state or event; empty if it is for all.
    std::string subject;
};

class CallbackAdder {
public:
    explicit CallbackAdder(ForeignMachine& machine) : m_machine(machine) {
        for (StateNumber state = topState + 1; state < machine.stateCount(); ++state) {
            m_states[plainSpelling(machine.states[state].name)].push_back(&machine.states[state]);
            m_states[""].push_back(&machine.states[state]);
        }
        for (ForeignTransition& transition : machine.transitions) {
            if (!transition.on.empty()) {
                m_events[plainSpelling(transition.on[0])].push_back(&transition);
                m_events[""].push_back(&transition);
            }
        }
    }

    /// Returns whether its name is that of a callback.
    bool note(const Json::Member& member) {
        const std::string name = plainSpelling(member.key);
        if (!m_names.insert(name).second) {
            return true;
        }
        constexpr std::pair<std::string_view, Moment> general[] = {
            {"onbeforeevent", Moment::Before},   {"onbeforetransition", Moment::Before},
            {"onleavestate", Moment::Leave},     {"ontransition", Moment::During},
            {"onenterstate", Moment::Enter},     {"onstate", Moment::Enter},
            {"onchangestate", Moment::Enter},    {"onstatechange", Moment::Enter},
            {"onafterevent", Moment::After},     {"onevent", Moment::After},
            {"onaftertransition", Moment::After}};
        constexpr std::pair<std::string_view, Moment> starts[] = {
            {"onbefore", Moment::Before}, {"onleave", Moment::Leave}, {"onenter", Moment::Enter},
            {"onafter", Moment::After},   {"on", Moment::Enter},      {"on", Moment::After}};
        const std::size_t count = m_callbacks.size();
        for (const auto& [whole, moment] : general) {
            if (name == whole) {
                m_callbacks.push_back({&member, moment, {}});
            }
        }
        for (const auto& [start, moment] : starts) {
            const std::string subject = name.starts_with(start) ? name.substr(start.size()) : "";
            if (!subject.empty() &&
                (isOfState(moment) ? m_states.contains(subject) : m_events.contains(subject))) {
                m_callbacks.push_back({&member, moment, subject});
            }
        }
        return m_callbacks.size() > count;
    }

    void addAll() {
        std::ranges::stable_sort(m_callbacks, {}, &Callback::moment);
        for (const Callback& callback : m_callbacks) {
            add(callback);
        }
        listWaysToTheSameState();
    }

private:
    static bool isOfState(Moment moment) { return moment == Moment::Leave || moment == Moment::Enter; }

    void add(const Callback& callback) {
        const auto& [name, value, offset] = *callback.member;
        const std::string written = codeOfTable(value).value_or(toText(value));
        const ForeignCode call{CodeShape::Call, name};
        const bool mayCancel =
            callback.moment <= Moment::Leave && written.find("return") != std::string::npos;
        if (isOfState(callback.moment)) {
            for (ForeignState* state : m_states[callback.subject]) {
                (callback.moment == Moment::Enter ? state->entry : state->exit).append(call);
            }
        } else {
            for (ForeignTransition* transition : m_events[callback.subject]) {
                mayCancel ? transition->guard.require(call) : transition->action.append(call);
            }
        }
        const std::string difference =
            mayCancel
                ? (callback.moment == Moment::Before ? phrase(", which must answer true to go on")
                                                     : phrase(", which cannot stop or delay the leaving"))
            : callback.moment == Moment::Before ? phrase(", which comes after the state's exit")
            : callback.moment == Moment::After  ? phrase(", which comes before the next state's entry")
                                                : "";
        m_machine.lose(
            {}, offset,
            phrase("the code of the callback {} is left out, so it is a call of the game{}; supply that call",
                   quote(name), difference),
            written);
    }

    /// The libraries differ in this.
    void listWaysToTheSameState() {
        for (ForeignTransition& transition : m_machine.transitions) {
            const StateNumber target = transition.to.empty() ? topState : transition.to[0];
            const bool mayStay =
                transition.from == std::vector{topState} || std::ranges::count(transition.from, target) > 0;
            if (!m_callbacks.empty() && mayStay &&
                (m_machine.states[target].entry || m_machine.states[target].exit) && target != topState) {
                transition.losses.push_back(phrase("while {} is active, this leaves and enters it, for which "
                                                   "most such libraries call no callback; "
                                                   "check that against yours",
                                                   quote(m_machine.states[target].name)));
            }
        }
    }

    ForeignMachine& m_machine;
    // By their plain spellings, and all of them under the empty one.
    std::unordered_map<std::string, std::vector<ForeignState*>> m_states;
    std::unordered_map<std::string, std::vector<ForeignTransition*>> m_events;
    std::unordered_set<std::string> m_names;
    std::vector<Callback> m_callbacks;
};

} // namespace

Json codeInTable(std::string_view written, const std::string& guess, std::size_t offset) {
    Json json = Json::Object{{tableCodeKey, written}, {"guess", guess}};
    json.setOffset(offset);
    return json;
}

std::optional<std::string> codeOfTable(const Json& value) {
    // Only the first key is looked at, since this is asked of the table of all states for each transition.
    const bool isCode = !value.members().empty() && value.members().front().key == tableCodeKey;
    return isCode ? std::optional(value.members().front().value.text()) : std::nullopt;
}

std::string guessOfTable(const Json& value) {
    return codeOfTable(value) ? textUnder(value, "guess") : std::string();
}

void addCallbacks(ForeignMachine& machine, const Json& own, const Json& outside) {
    CallbackAdder adder(machine);
    if (const std::optional<std::string> code = codeOfTable(own)) {
        machine.lose({}, own.offset(), madeByCode(*code), *code);
    }
    for (const Json::Member& member : own.members()) {
        if (!codeOfTable(own) && !adder.note(member)) {
            machine.loseKey({}, member.keyOffset, member.key,
                            codeOfTable(member.value).value_or(toText(member.value)));
        }
    }
    for (const Json::Member& member : outside.members()) {
        adder.note(member);
    }
    adder.addAll();
}

} // namespace statewick::importing
