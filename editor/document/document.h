#pragma once

#include "core/chart/chart_diff.h"
#include "core/chart/chart_reader.h"

#include <QObject>
#include <QUndoStack>

#include <unordered_set>

namespace statewick {

/// One open chart: its current value, its undo history, its file, and what is selected in it.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(ChartFile file, QObject* parent = nullptr);

    /// References from these two are good until the next change.
    const Chart& chart() const { return m_index->chart(); }
    const ChartIndex& index() const { return *m_index; }
    /// For what outlasts the next change, such as work on another thread.
    const std::shared_ptr<const ChartIndex>& sharedIndex() const { return m_index; }

    /// Makes `next` the chart, as one undo step called `label`. An equal chart makes no step.
    /// Steps in a row that have the same `mergeKey`, such as the keystrokes in one field, become one.
    void apply(const QString& label, Chart next, const QString& mergeKey = {});
    /// As apply(), for an edit that may have been refused: then it emits refused() and returns false.
    bool tryApply(const QString& label, const Result<Chart>& next, const QString& mergeKey = {});
    /// Keeps the next step from merging with the last.
    void closeStep() { m_isStepOpen = false; }
    /// Lets it merge after all, whoever has closed the step since.
    void reopenStep() { m_isStepOpen = true; }

    QUndoStack& undoStack() { return m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }

    /// Empty until the chart has a file.
    const std::string& path() const { return m_path; }
    /// Writes the chart to `path`, which becomes its file. Returns the failure, if any.
    [[nodiscard]] std::optional<Error> saveAs(const std::string& path);

    /// Takes what its file now holds, as a step that can be undone.
    void reload(ChartFile file);

    /// Empty when the chart itself is what is selected.
    const std::vector<Element>& selection() const { return m_selection; }
    /// Of the selected states, transitions and notes.
    std::unordered_set<Id> selectedIds() const;
    void select(std::vector<Element> elements);

signals:
    void changed(const statewick::ChartDiff& diff);
    void selectionChanged();
    void saved();
    void refused(const QString& reason);
    /// Something that the user should know, though nothing failed.
    void noticed(const QString& notice);

private:
    class Step;

    void setChart(const Chart& chart);
    bool contains(const Element& element) const;

    std::shared_ptr<const ChartIndex> m_index;
    std::string m_path;
    bool m_fileHasComments;
    std::vector<Element> m_selection;
    bool m_isStepOpen = false;
    QUndoStack m_undoStack;
};

} // namespace statewick
