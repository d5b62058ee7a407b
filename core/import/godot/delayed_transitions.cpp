#include "core/import/godot/delayed_transitions.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/distinct_names.h"
#include "core/import/model/words.h"

#include <algorithm>
#include <map>

namespace statewick::importing {
namespace {

/// The transition that was written only starts the wait. A new one takes the way, on an event that says it is
/// over.
class WaitMaker {
public:
    explicit WaitMaker(ForeignMachine& machine) : m_machine(machine) {
        for (const ForeignVariable& variable : machine.variables) {
            m_names.reserve(variable.name);
        }
        for (const ForeignTransition& transition : machine.transitions) {
            std::ranges::for_each(transition.on, [&](const std::string& event) { m_names.reserve(event); });
        }
    }

    void rewrite(StateNumber state, const std::vector<std::size_t>& delayed) {
        const std::string name = m_machine.states[state].name;
        m_waiting = m_names.take(prefixedName("waiting in", name), "");
        m_machine.variables.push_back({m_waiting, m_machine.states[state].offset, Json(0)});
        m_machine.states[state].exit.append({CodeShape::Cancel, m_waiting});
        m_machine.states[state].exit.append(awaiting(0));
        int number = 0;
        for (const std::size_t place : delayed) {
            ForeignTransition& written = m_machine.transitions[place];
            const std::string event =
                m_names.take(prefixedName("due", m_machine.states[written.to[0]].name), "");
            const bool isAutomatic = written.on.empty();
            if (isAutomatic && written.guard && delayed.size() > 1) {
                written.losses.push_back(phrase(
                    "this starts its delay only while {} waits for no other, where godot-statecharts lets it "
                    "take over; give each its own state",
                    quote(name)));
            }
            ForeignTransition way{.from = {state},
                                  .offset = written.offset,
                                  .to = std::exchange(written.to, {}),
                                  .on = {event}};
            way.isInternal = written.isInternal;
            way.action = std::exchange(written.action, {});
            // An unguarded one starts on entry alone, and not again after a wait that stayed inside the
            // state.
            if (way.isInternal && !(isAutomatic && !written.guard)) {
                way.action.append(awaiting(0));
            }
            startWait(written, event, ++number);
            m_machine.transitions.push_back(std::move(way));
        }
    }

private:
    ForeignCode awaiting(int number) const {
        return ForeignCode::assignment(m_waiting, ForeignCode::of(number));
    }

    ForeignCode compared(const char* sign, int number) const {
        return {CodeShape::Binary, sign, {{CodeShape::Name, m_waiting}, ForeignCode::of(number)}};
    }

    void startWait(ForeignTransition& written, const std::string& event, int number) const {
        ForeignCode start;
        start.append(awaiting(number));
        start.append({CodeShape::Send,
                      event,
                      {ForeignCode::holding(CodeShape::After, {}, std::exchange(written.after, {})),
                       {CodeShape::Label, m_waiting}}});
        if (written.on.empty()) {
            written.guard.require(compared("==", 0));
            written.action = std::move(start);
        } else {
            // Its event does not start the delay again.
            written.action = {CodeShape::If, {}, {compared("!=", number), std::move(start)}};
        }
        appendToNote(written.note, phrase("Starts the delay, after which {} takes the transition.", event));
    }

    ForeignMachine& m_machine;
    DistinctNames m_names;
    /// The variable that says which transition the state waits for, and the label of its send.
    std::string m_waiting;
};

} // namespace

void followDelaysOfGodot(ForeignMachine& machine) {
    std::map<StateNumber, std::vector<std::size_t>> delayed;
    for (std::size_t place = 0; place < machine.transitions.size(); ++place) {
        if (machine.transitions[place].after) {
            delayed[machine.transitions[place].from[0]].push_back(place);
        }
    }
    WaitMaker maker(machine);
    for (const auto& [state, places] : delayed) {
        if (const ForeignTransition& first = machine.transitions[places[0]];
            places.size() > 1 || first.guard || !first.on.empty()) {
            maker.rewrite(state, places);
        }
    }
}

} // namespace statewick::importing
