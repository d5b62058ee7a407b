#include "core/import/model/invocations.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/import/model/words.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace statewick::importing {
namespace {

bool readsAParam(const ForeignCode& code) {
    return code.kind == CodeShape::EventField && code.name != "name" && code.name != "sender";
}

bool anyPartOf(const ForeignCode& code, bool (*fits)(const ForeignCode&)) {
    return fits(code) || std::ranges::any_of(
                             code.children, [&](const ForeignCode& child) { return anyPartOf(child, fits); });
}

class TaskMaker {
public:
    explicit TaskMaker(ForeignMachine& machine) : m_machine(machine), m_children(machine.children()) {
        for (int number = 0; number < std::ssize(machine.transitions); ++number) {
            const ForeignTransition& transition = machine.transitions[number];
            m_awaited.insert(transition.doneOf.begin(), transition.doneOf.end());
            for (const std::string& pattern :
                 transition.from.empty() ? std::vector<std::string>() : transition.on) {
                m_listeners[pattern].push_back(number);
                m_ownListeners[{transition.from[0], pattern}].push_back(number);
            }
        }
    }

    void add(const ForeignInvocation& invocation) {
        if (const std::string obstacle = obstacleAt(invocation.state); !obstacle.empty()) {
            addAsCommands(m_machine, invocation);
            m_machine.events.insert(m_machine.events.end(),
                                    {doneEventOf(invocation), errorEventOf(invocation)});
            m_hasOutcomeEvents = true;
            return m_machine.lose({invocation.state}, invocation.call.offset,
                                  phrase("{}, so this invoke is no task: the game gets {} and {}, and must "
                                         "send {} or {}; give it a state of its own",
                                         obstacle, prefixedName("start", invocation.call.name),
                                         prefixedName("stop", invocation.call.name),
                                         quote(doneEventOf(invocation)), quote(errorEventOf(invocation))),
                                  invocation.call.written);
        }
        m_machine.states[invocation.state].task = invocation.call;
        connect(invocation, doneEventOf(invocation), false);
        connect(invocation, errorEventOf(invocation), true);
    }

    /// Where only tasks could have sent it, nothing sends `done.invoke` any more.
    void finish() {
        for (const int number : m_connected) {
            ForeignTransition& transition = m_machine.transitions[number];
            if (!m_hasOutcomeEvents) {
                std::erase(transition.on, "done.invoke");
                std::erase(transition.on, "error.invoke");
            }
        }
    }

private:
    bool canFinish(StateNumber state) const {
        const std::vector<StateNumber>& children = m_children[state];
        const auto isFinal = [&](StateNumber child) {
            return m_machine.states[child].kind == StateKind::Final;
        };
        if (m_machine.states[state].kind != StateKind::Parallel) {
            return std::ranges::any_of(children, isFinal);
        }
        return std::ranges::all_of(children, [&](StateNumber child) {
            return isFinal(child) || isHistory(m_machine.states[child].kind) || canFinish(child);
        });
    }

    /// Why the state can have no task; empty if it can.
    std::string obstacleAt(StateNumber number) const {
        const ForeignState& state = m_machine.states[number];
        if (number == topState || (state.kind != StateKind::Ordinary && state.kind != StateKind::Parallel)) {
            return phrase("only a state that can be left has a task");
        }
        if (state.task) {
            return phrase("a state has only one task");
        }
        return m_awaited.contains(number) || canFinish(number)
                   ? phrase("@done already means that this state's children have finished")
                   : std::string();
    }

    /// An export by Statewick has listed the wider patterns, and comes back as the chart that it was.
    std::vector<std::string> patternsFor(const std::string& event) const {
        return m_machine.own ? std::vector{event} : patternsCovering(event);
    }

    bool mayBeActiveTogether(StateNumber one, StateNumber other) const {
        return m_machine.isInside(one, other) || m_machine.isInside(other, one) ||
               m_machine.states[m_machine.holderOf(one, other)].kind == StateKind::Parallel;
    }

    static bool takes(const ForeignTransition& listener, const std::string& pattern,
                      const std::string& event) {
        return !listener.isExact || pattern == event;
    }

    /// Whether a state other than its own may take the outcome, or code asks for the event's name.
    bool mustBeAnEvent(StateNumber state, const std::string& event) {
        // An event is always right, so a huge machine is not searched to its end.
        constexpr int mostCompared = 1'000'000;
        const auto readsName = [](const ForeignCode& code) {
            return code.kind == CodeShape::EventField && code.name == "name";
        };
        for (const std::string& pattern : patternsFor(event)) {
            for (const int number : m_listeners[pattern]) {
                const ForeignTransition& listener = m_machine.transitions[number];
                const bool needsEvent = listener.from[0] == state
                                            ? !m_machine.own && (anyPartOf(listener.guard, readsName) ||
                                                                 anyPartOf(listener.action, readsName))
                                            : mayBeActiveTogether(listener.from[0], state);
                if (++m_compared > mostCompared || (needsEvent && takes(listener, pattern, event))) {
                    return true;
                }
            }
        }
        return false;
    }

    static void listenToOutcome(ForeignTransition& transition, bool isFailure) {
        if (isFailure) {
            transition.isExact = transition.isExact && !transition.on.empty();
            transition.on.emplace_back(failedEventName);
        } else {
            transition.doneOf.push_back(transition.from[0]);
        }
    }

    void connect(const ForeignInvocation& invocation, const std::string& event, bool isFailure) {
        std::set<int> own;
        for (const std::string& pattern : patternsFor(event)) {
            std::ranges::copy_if(
                m_ownListeners[{invocation.state, pattern}], std::inserter(own, own.end()),
                [&](int number) { return takes(m_machine.transitions[number], pattern, event); });
        }
        const bool isRelayed = mustBeAnEvent(invocation.state, event);
        for (const int number : own) {
            askForResult(invocation, event, number);
        }
        for (const std::string& pattern : isRelayed ? patternsFor(event) : std::vector<std::string>()) {
            if (m_relayedPatterns.insert(pattern).second && pattern != "*") {
                for (const int number : m_listeners[pattern]) {
                    askForResult(invocation, event, number);
                }
            }
        }
        if (isRelayed) {
            m_hasOutcomeEvents = true;
            ForeignTransition& relay = m_machine.addTransition(invocation.state, invocation.call.offset);
            listenToOutcome(relay, isFailure);
            relay.action.append({CodeShape::Raise, event});
            relay.note = phrase("Only this state hears of its task, so it tells the others.");
            return;
        }
        for (const int number : own) {
            std::erase(m_machine.transitions[number].on, event);
            listenToOutcome(m_machine.transitions[number], isFailure);
            m_connected.insert(number);
        }
    }

    /// A task only succeeds or fails, so what it would have handed over becomes a question to the game.
    void askForResult(const ForeignInvocation& invocation, const std::string& event, int number) {
        if (m_machine.own || !m_askedForResult.insert(number).second) {
            return;
        }
        ForeignTransition& listener = m_machine.transitions[number];
        const bool takesNothingElse = listener.on.size() == 1 && listener.doneOf.empty() &&
                                      (listener.on[0] == event || listener.on[0].ends_with(".invoke"));
        bool isLeftEmpty = std::ranges::any_of(listener.to, [&](StateNumber target) {
            return anyPartOf(m_machine.states[target].entry, readsAParam);
        });
        std::set<std::string> questions;
        for (ForeignCode* code : {&listener.guard, &listener.action}) {
            forEachPart(*code, [&](ForeignCode& part) {
                isLeftEmpty = isLeftEmpty || (readsAParam(part) && !takesNothingElse);
                if (readsAParam(part) && takesNothingElse) {
                    part.kind = CodeShape::Call;
                    part.name = *questions.insert(prefixedName(invocation.call.name, part.name)).first;
                }
            });
        }
        for (const std::string& question : questions) {
            m_machine.lose(
                {number, true}, listener.offset,
                phrase(
                    "a task only succeeds or fails, so the game is asked {} for its result; supply that call",
                    question));
        }
        if (isLeftEmpty) {
            m_machine.lose({number, true}, listener.offset,
                           phrase("a task only succeeds or fails, so the event's params are empty after {}; "
                                  "ask the game for the result",
                                  quote(invocation.call.name)));
        }
    }

    ForeignMachine& m_machine;
    std::vector<std::vector<StateNumber>> m_children;
    /// The states whose done event some transition listens to.
    std::set<StateNumber> m_awaited;
    // Transitions, by the events that the file has them listen to.
    std::unordered_map<std::string, std::vector<int>> m_listeners;
    std::map<std::pair<StateNumber, std::string>, std::vector<int>> m_ownListeners;
    std::set<int> m_connected;
    std::set<int> m_askedForResult;
    std::set<std::string> m_relayedPatterns;
    bool m_hasOutcomeEvents = false;
    int m_compared = 0;
};

} // namespace

std::string doneEventOf(const ForeignInvocation& invocation) {
    return "done.invoke." + invocation.id;
}

std::string errorEventOf(const ForeignInvocation& invocation) {
    return "error.invoke." + invocation.id;
}

void addAsCommands(ForeignMachine& machine, const ForeignInvocation& invocation) {
    ForeignState& state = machine.states[invocation.state];
    ForeignCode start = invocation.call;
    start.name = prefixedName("start", invocation.call.name);
    state.entry.append(std::move(start));
    if (invocation.state != topState) {
        state.exit.append({CodeShape::Call, prefixedName("stop", invocation.call.name)});
    }
}

void addAsTasks(ForeignMachine& machine, const std::vector<ForeignInvocation>& invocations) {
    if (invocations.empty()) {
        return;
    }
    TaskMaker maker(machine);
    for (const ForeignInvocation& invocation : invocations) {
        maker.add(invocation);
    }
    maker.finish();
}

} // namespace statewick::importing
