#include "tests/core/runtime/random_chart.h"

#include "core/base/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace statewick::test {
namespace {

class ChartDealer {
public:
    ChartDealer(RandomChart& chart, unsigned seed) : m_chart(chart), m_states(chart.states), m_random(seed) {}

    void deal() {
        addState(-1, oneIn(4) ? StateKind::Parallel : StateKind::Ordinary, 0);
        for (int state = 0; state < std::ssize(m_states); ++state) {
            const int parent = m_states[state].parent;
            if (isHistory(m_states[state].kind) && (oneIn(2) || !m_states[parent].initial.empty())) {
                m_states[state].initial = {activeOneInside(parent)};
            } else if (!m_states[state].children.empty() && oneIn(3)) {
                m_states[state].initial = targetsInside(state);
            } else if (state > 0 && !isHistory(m_states[state].kind) && oneIn(12)) {
                m_states[state].heldBy = activeOneInside(0);
            }
        }
        for (std::size_t count = 0; count < 2 * m_states.size(); ++count) {
            m_chart.transitions.push_back(transition());
        }
    }

private:
    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    bool oneIn(int count) { return below(count) == 0; }

    void addState(int parent, StateKind kind, int depth) {
        const auto state = static_cast<int>(m_states.size());
        m_states.push_back({kind, parent});
        if (parent >= 0) {
            m_states[parent].children.push_back(state);
        }
        if (kind == StateKind::Parallel || (kind == StateKind::Ordinary && below(4) >= depth)) {
            addChildren(state, depth);
        }
    }

    void addChildren(int state, int depth) {
        const bool holdsRegions = m_states[state].kind == StateKind::Parallel;
        if (depth > 0 && oneIn(3)) {
            addState(state, oneIn(2) ? StateKind::History : StateKind::DeepHistory, depth + 1);
        }
        for (int left = 1 + below(2) + (depth < 2 ? 1 : 0); left > 0; --left) {
            addState(state, depth < 3 && oneIn(4) ? StateKind::Parallel : StateKind::Ordinary, depth + 1);
        }
        if (!holdsRegions && oneIn(depth == 0 ? 8 : 2)) {
            addState(state, StateKind::Final, depth + 1);
        }
    }

    int anyInside(int scope) {
        int state = 0;
        while (!m_chart.isDescendant(state, scope)) {
            state = below(m_states.size());
        }
        return state;
    }

    /// Not a history.
    int activeOneInside(int scope) {
        const int state = anyInside(scope);
        return isHistory(m_states[state].kind) ? activeOneInside(scope) : state;
    }

    /// One state, or a fork.
    std::vector<int> targetsInside(int scope) {
        const int target = anyInside(scope);
        if (m_states[target].kind != StateKind::Parallel || oneIn(3)) {
            return {target};
        }
        std::vector<int> fork;
        for (const int region : m_chart.childStates(target)) {
            if (fork.empty() || !oneIn(4)) {
                fork.insert(fork.begin(), m_states[region].children.empty() ? region : anyInside(region));
            }
        }
        return fork;
    }

    RandomChart::Transition transition() {
        RandomChart::Transition made;
        do {
            made.source = below(m_states.size());
        } while (m_states[made.source].kind > StateKind::Parallel);
        made.wildcard = made.source == 0 || (!m_states[made.source].children.empty() && oneIn(4));
        made.pop = oneIn(8);
        if (!made.pop && !oneIn(6)) {
            // Near targets keep regions apart, so that microsteps take several transitions.
            int scope = made.source;
            while (scope > 0 && (m_states[scope].children.empty() || oneIn(3))) {
                scope = m_states[scope].parent;
            }
            made.targets = targetsInside(scope);
        }
        const std::vector<std::string> repeating{"", "*", "@done"};
        made.burnsFuel = oneIn(4);
        made.on = made.burnsFuel ? repeating[below(3)] : RandomChart::events[below(4)];
        if (oneIn(8)) {
            made.raises = RandomChart::events[below(4)];
            made.burnsFuel = true;
        }
        made.onlyIn = oneIn(6) ? activeOneInside(0) : 0;
        made.except = made.wildcard && oneIn(3) ? activeOneInside(0) : 0;
        made.first = oneIn(10);
        made.internal = oneIn(3);
        made.reenter = oneIn(4);
        made.force = oneIn(4);
        made.push = oneIn(6);
        made.forget = oneIn(12);
        return made;
    }

    RandomChart& m_chart;
    std::vector<RandomChart::State>& m_states;
    std::mt19937 m_random;
};

std::string nameOfRandomState(int state) {
    return fmt::format("S{}", state);
}

Json namesOfRandomStates(const std::vector<int>& states) {
    Json names = Json::Array();
    for (const int state : states) {
        names.append(nameOfRandomState(state));
    }
    return names;
}

Json randomStateToJson(const RandomChart& chart, int index) {
    const RandomChart::State& state = chart.states[index];
    Json json = Json::Object{{"name", nameOfRandomState(index)}, {"kind", wordFor(state.kind)}};
    json.add(isHistory(state.kind) ? "default" : "initial", namesOfRandomStates(state.initial));
    if (index > 0 && !isHistory(state.kind)) {
        json.add("entry", fmt::format("note({})", RandomChart::entryNote + index));
        json.add("exit", fmt::format("note({})", RandomChart::exitNote + index));
    }
    if (state.heldBy != 0) {
        json.add("leaveIf", fmt::format("not in(S{})", state.heldBy));
    }
    Json children = Json::Array();
    for (const int child : state.children) {
        children.append(randomStateToJson(chart, child));
    }
    json.add("states", std::move(children));
    return json;
}

Json randomTransitionToJson(const RandomChart::Transition& transition, int index) {
    const std::string source = nameOfRandomState(transition.source) + (transition.wildcard ? "/*" : "");
    std::string guard = transition.burnsFuel ? "fuel > 0" : "true";
    guard += transition.onlyIn == 0 ? "" : fmt::format(" and in(S{})", transition.onlyIn);
    std::string action = fmt::format("note({})", RandomChart::actionNote + index);
    action += transition.burnsFuel ? "; fuel -= 1" : "";
    action += transition.raises.empty() ? "" : "; raise " + transition.raises;
    return Json::Object{
        {"from", transition.source == 0 ? "*" : source},
        {"to", namesOfRandomStates(transition.targets)},
        {"on", transition.on.empty() ? Json() : Json(transition.on)},
        {"except", transition.except == 0 ? Json() : namesOfRandomStates({transition.except})},
        {"if", guard},
        {"do", action},
        {"first", transition.first},
        {"internal", transition.internal},
        {"reenter", transition.reenter},
        {"force", transition.force},
        {"push", transition.push},
        {"pop", transition.pop},
        {"forget", transition.forget}};
}

} // namespace

RandomChart::RandomChart(unsigned seed) {
    ChartDealer(*this, seed).deal();
}

bool RandomChart::isDescendant(int state, int ancestor) const {
    return state > 0 && (states[state].parent == ancestor || isDescendant(states[state].parent, ancestor));
}

std::vector<int> RandomChart::childStates(int state) const {
    std::vector<int> children = states[state].children;
    std::erase_if(children, [this](int child) { return isHistory(states[child].kind); });
    return children;
}

std::string RandomChart::toFileText() const {
    const Json note = Json::Object{{"name", "note"},
                                   {"params", Json::Array{Json::Object{{"name", "what"}, {"type", "int"}}}}};
    Json json = randomStateToJson(*this, 0);
    json.add("statewick", 1);
    json.add("variables", Json::Array{Json::Object{{"name", "fuel"}, {"value", 3}}});
    json.add("events", Json::strings(events));
    json.add("host", Json::Array{note});
    Json list = Json::Array();
    for (int index = 0; index < std::ssize(transitions); ++index) {
        list.append(randomTransitionToJson(transitions[index], index));
    }
    json.add("transitions", std::move(list));
    return toText(json);
}

} // namespace statewick::test
