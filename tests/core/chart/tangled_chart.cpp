#include "tests/core/chart/tangled_chart.h"

#include "core/chart/chart_reader.h"
#include "core/chart/edits/transition_cells.h"
#include "tests/core/runtime/random_chart.h"

#include <fmt/format.h>

#include <random>

namespace statewick::test {
namespace {

class Tangler {
public:
    explicit Tangler(unsigned seed) : m_dice(seed), m_index(widened(seed)), m_tree(m_index.tree()) {}

    Chart tangle() {
        for (const Shared<Transition>& transition : *m_index.chart().transitions) {
            if (oneIn(10)) {
                m_transitions.push_back(transition);
            }
        }
        for (int family = 2 + below(6); family > 0; --family) {
            addFamily();
        }
        addWaysIn();
        addBranches();
        Chart chart = m_index.chart();
        chart.editDeclared(DeclarationKind::Host).push_back({.name = "asks", .type = Type::Bool});
        for (const char* event : {"d", "e", "done", "jump"}) {
            chart.editDeclared(DeclarationKind::Event).push_back({event});
        }
        chart.transitions = m_transitions;
        return chart;
    }

private:
    int below(std::size_t count) { return static_cast<int>(m_dice() % count); }
    bool oneIn(int count) { return below(count) == 0; }

    Chart widened(unsigned seed) {
        Chart chart = readChart(RandomChart(seed).toFileText())->chart;
        widen(chart.root.edit());
        return chart;
    }

    void widen(State& parent) {
        for (Shared<State>& child : parent.children) {
            widen(child.edit());
        }
        if (parent.children.empty() || parent.kind != StateKind::Ordinary) {
            return;
        }
        for (int left = 1 + below(5); left > 0; --left) {
            State leaf;
            leaf.id = leaf.name = fmt::format("L{}", ++m_count);
            leaf.kind = oneIn(10) ? StateKind::Choice : StateKind::Ordinary;
            parent.children.emplace_back(std::move(leaf));
        }
    }

    /// One that is not the root.
    StateIndex anyState() { return 1 + below(m_tree.size() - 1); }

    Transition anyLabel() {
        const std::vector<std::vector<std::string>> triggers{
            {"a"}, {"a.b"},   {"b"},    {"c"},     {"d"}, {"e"}, {"b", "d"},
            {"*"}, {"@done"}, {"done"}, {"@tick"}, {},    {}};
        Transition label;
        label.on = triggers[below(triggers.size())];
        label.after = label.on.empty() && oneIn(2) ? "200" : "";
        label.action = fmt::format("note({})", ++m_count);
        label.guard = oneIn(3) ? "asks" : "true";
        if (label.isEventless() ||
            (!label.on.empty() && label.on[0].find_first_of("*@o") != std::string::npos)) {
            label.guard += " and fuel > 0";
            label.action += "; fuel -= 1";
        }
        for (bool* flag : {&label.first, &label.force, &label.pop}) {
            *flag = oneIn(8);
        }
        label.push = oneIn(3);
        label.forget = oneIn(12);
        return label;
    }

    /// Either from nearly all the leaves or children of one state, or from states here and there.
    void addFamily() {
        Transition model = anyLabel();
        const StateIndex scope = m_tree.parent(anyState());
        if (!model.pop && !oneIn(6)) {
            model.to = {
                m_tree.path(oneIn(2) ? anyState() : scope + 1 + below(m_tree.end(scope) - scope - 1))};
        }
        const bool isDense = !oneIn(4);
        const bool takesChildren = oneIn(4);
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            const bool isInScope = takesChildren ? m_tree.parent(state) == scope
                                                 : m_tree.isInside(state, scope) && m_tree.isLeaf(state);
            const bool isSource = isDense ? isInScope && !oneIn(12) : oneIn(4);
            if (isSource && canBeLeft(m_index.state(state)) &&
                m_index.state(state).kind != StateKind::Choice) {
                model.internal = oneIn(3);
                addAnywhere(model, state);
            }
        }
    }

    /// So that a run gets everywhere.
    void addWaysIn() {
        for (StateIndex state = m_tree.size() - 1; state > rootState; --state) {
            Transition jump;
            jump.from = {"*"};
            jump.on = {"jump"};
            jump.guard = fmt::format("random(1, {}) == 1", state);
            jump.to = {m_tree.path(state)};
            jump.id = fmt::format("j{}", state);
            jump.first = true;
            jump.push = oneIn(2);
            m_transitions.emplace_back(std::move(jump));
        }
    }

    void addBranches() {
        StateIndex rest = m_tree.size() - 1;
        while (m_index.state(rest).kind == StateKind::Choice) {
            --rest;
        }
        std::vector<Transition> branches(3);
        for (Transition& branch : branches) {
            branch.to = {m_tree.path(anyState())};
            branch.guard = "fuel > 0";
            branch.action = "fuel -= 1";
            branch.weight = oneIn(3) ? "" : std::to_string(1 + below(3));
        }
        branches.emplace_back().to = {m_tree.path(rest)};
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            if (m_index.state(state).kind == StateKind::Choice) {
                for (const Transition& branch : branches) {
                    addAnywhere(branch, state);
                }
            }
        }
    }

    void addAnywhere(Transition transition, StateIndex source) {
        transition.id = fmt::format("t{}", ++m_count);
        transition.from = {m_tree.path(source)};
        m_transitions.emplace(m_transitions.begin() + below(m_transitions.size() + 1), std::move(transition));
    }

    std::mt19937 m_dice;
    int m_count = 0;
    ChartIndex m_index;
    const StateTree& m_tree;
    std::vector<Shared<Transition>> m_transitions;
};

} // namespace

Chart tangledChart(unsigned seed) {
    return Tangler(seed).tangle();
}

} // namespace statewick::test
