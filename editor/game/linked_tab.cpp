#include "editor/game/linked_tab.h"

#include "core/runtime/definition/engine_json.h"
#include "editor/debugger/debugger.h"
#include "editor/document/live_check.h"

#include <QApplication>
#include <QPlainTextEdit>

namespace statewick {

LinkedTab::LinkedTab(Debugger& debugger)
    : m_debugger(debugger), m_marks(debugger.canvas()), m_names{debugger.document().chart().name} {
    connect(&debugger.check(), &LiveCheck::finished, this, [this] {
        m_hasNewCheck = true;
        if (!m_isLinked || !m_hasBeenChecked) {
            followCheck();
        }
    });
}

void LinkedTab::followEdits() {
    // A game would take a new transition before it has its label, and `after 3` on the way to `after 3s`.
    const QWidget* focus = QApplication::focusWidget();
    const bool isBeingTyped =
        qobject_cast<const QPlainTextEdit*>(focus) && m_debugger.document().isStepOpen();
    if (m_hasNewCheck && m_debugger.check().isCurrent() && !isBeingTyped) {
        followCheck();
    }
}

bool LinkedTab::hasIdOf(const Definition& chart) const {
    return chart.id == m_debugger.document().chart().id;
}

bool LinkedTab::isChartOf(const Definition& chart) const {
    return hasIdOf(chart) && m_names.contains(chart.name);
}

void LinkedTab::setLinked(bool isLinked) {
    m_isLinked = isLinked;
    m_hasBeenChecked = false;
    m_export.clear();
    followCheck();
    follow({});
}

void LinkedTab::followCheck() {
    m_hasNewCheck = false;
    const Compilation& checked = m_debugger.check().latest();
    if (!checked.canRun()) {
        // The mending of a chart that was wrong from the start is an edit too.
        m_hasBeenChecked = m_hasBeenChecked || !checked.files.empty();
        return;
    }
    m_names.insert(checked.definition.name);
    if (!m_isLinked) {
        return;
    }
    // Many a check finds the same machine: after a save, or an edit to a note.
    if (const std::string before = std::exchange(m_export, writeEngineJson(checked.definition));
        before != m_export) {
        m_comparisons.clear();
        if (std::exchange(m_hasBeenChecked, true)) {
            emit edited();
        }
    }
}

void LinkedTab::sendTo(LinkedGame& game) const {
    for (const std::string& name : m_names) {
        game.reload(m_debugger.document().chart().id, name, m_export);
    }
}

bool LinkedTab::isRunIn(const LinkedGame& game) const {
    return std::ranges::any_of(game.machines(),
                               [this](const auto& entry) { return isChartOf(entry.second.definition()); });
}

bool LinkedTab::runsAlike(const std::shared_ptr<const LinkedChart>& chart) {
    const auto [comparison, isNew] = m_comparisons.try_emplace(chart);
    if (isNew) {
        // As we would write it, since git may have changed its line ends.
        comparison->second = writeEngineJson(chart->program->definition()) == m_export;
    }
    return comparison->second;
}

void LinkedTab::follow(const std::vector<LinkedGame*>& games) {
    std::map<std::shared_ptr<const LinkedChart>, std::vector<int>> byChart;
    for (const LinkedGame* game : games) {
        for (const auto& [number, machine] : game->machines()) {
            if (!hasIdOf(machine.definition())) {
                continue;
            }
            const StateTree& tree = machine.definition().tree;
            std::vector<int>& counts = byChart.try_emplace(machine.chart, tree.size()).first->second;
            // The leaves are in order, so a parent that holds the one before has been counted.
            StateIndex before = rootState;
            for (const StateIndex leaf : machine.leaves) {
                for (StateIndex state = leaf; state != rootState && !tree.isAtOrInside(before, state);
                     state = tree.parent(state)) {
                    ++counts[state];
                }
                before = leaf;
            }
        }
    }
    const bool isAnyOwn = std::ranges::any_of(
        byChart, [this](const auto& entry) { return isChartOf(entry.first->program->definition()); });
    CrowdMarks::Counts shown;
    m_differs = false;
    m_countedNames.clear();
    for (const auto& [chart, counts] : byChart) {
        const Definition& definition = chart->program->definition();
        if (isAnyOwn && !isChartOf(definition)) {
            continue;
        }
        m_countedNames.insert(definition.name);
        m_differs = m_differs || (m_debugger.check().latest().canRun() && !runsAlike(chart));
        for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
            if (counts[state] > 0) {
                shown[definition.states[state].id] += counts[state];
            }
        }
    }
    std::erase_if(m_comparisons, [&byChart](const auto& entry) { return !byChart.contains(entry.first); });
    m_marks.setCounts(std::move(shown));
}

} // namespace statewick
