#pragma once

#include "core/chart/handling_matrix.h"
#include "editor/document/chart_document.h"
#include "editor/table/resizing_model.h"

namespace statewick {

/// A row for each state and a column for each event. A cell says what the state does about the event.
class MatrixModel : public ResizingTableModel {
    Q_OBJECT

public:
    explicit MatrixModel(const ChartDocument& document) : m_document(document) {}

    /// What the marks in the cells mean.
    static QString legend();

    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// Words that name events narrow the columns, and the others narrow the rows.
    void setFilter(const QStringList& words);
    bool isFiltered() const { return !m_words.isEmpty(); }
    /// Sets the events that used and included files declare. Returns whether they have changed.
    bool setSharedEvents(std::vector<std::string> events);
    /// Rebuilds the matrix. After an edit, the cells are empty until this is called.
    void follow();
    bool isCurrent() const;

    StateIndex stateAt(int row) const { return m_states[row]; }
    /// -1 if it is not shown.
    int rowOf(StateIndex state) const;
    const MatrixColumn& columnAt(int column) const { return m_columns[column]; }
    std::vector<MatrixHandler> handlersAt(const QModelIndex& index) const;
    const Transition& transitionOf(const MatrixHandler& handler) const;

private:
    static QString titleOf(const MatrixColumn& column);
    QString cellSummary(const std::vector<MatrixHandler>& handlers) const;
    QString explanation(const QModelIndex& index) const;
    QVariant rowHeader(StateIndex state, int role) const;

    const ChartDocument& m_document;
    QStringList m_words;
    std::vector<std::string> m_sharedEvents;
    std::optional<HandlingMatrix> m_matrix;
    /// What the matrix was made from.
    Shared<State> m_root;
    Shared<std::vector<Shared<Transition>>> m_transitions;
    std::vector<StateIndex> m_states;
    std::vector<MatrixColumn> m_columns;
};

} // namespace statewick
