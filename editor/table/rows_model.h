#pragma once

#include "core/chart/edits/transition_cells.h"
#include "core/compile/problem.h"
#include "editor/document/chart_document.h"
#include "editor/table/resizing_model.h"

namespace statewick {

/// A row for each transition that passes the filter, in order of priority. Cells are read from the document.
class TransitionRowsModel : public ResizingTableModel {
    Q_OBJECT

public:
    /// The first column has the row's number; those of the cells follow it.
    static constexpr int numberColumn = 0;
    static constexpr int lastColumn = 5;
    static int columnOf(TransitionCell cell) { return static_cast<int>(cell) + 1; }
    static TransitionCell cellAt(int column) { return static_cast<TransitionCell>(column - 1); }

    explicit TransitionRowsModel(const ChartDocument& document) : m_document(document) {}

    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    void setFilter(const QStringList& words);
    bool isFiltered() const { return !m_words.isEmpty(); }
    /// Catches up with an edit; `diff` is null if anything may have changed. An edited row stays shown.
    void follow(const ChartDiff* diff);
    /// Lets a transition through the current filter, from the next edit on.
    void admit(const Id& transition) { m_admitted.insert(transition); }
    void setProblems(const std::vector<Problem>& problems);

    /// Null if there is no such row.
    const Transition* transitionAt(int row) const;
    /// The row's place in the chart's list. Past the last row, the place after it.
    int positionAt(int row) const;
    /// -1 if it is not shown.
    int rowOf(const Id& transition) const;

private:
    struct Mark {
        int column;
        Severity severity;
        QString message;
    };

    void admitIfItMatches(const Transition& transition);
    /// The problems of a cell, worst first. The number column has those of the whole row.
    std::vector<const Mark*> marksAt(const Transition& transition, int column) const;
    QString toolTipAt(const Transition& transition, const QModelIndex& index) const;

    const ChartDocument& m_document;
    QStringList m_words;
    // These two are in use only while there is a filter.
    std::unordered_set<Id> m_admitted;
    std::vector<int> m_positions;
    std::unordered_map<Id, std::vector<Mark>> m_marks;
};

} // namespace statewick
