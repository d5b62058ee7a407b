#pragma once

#include "core/chart/chart_reader.h"
#include "core/chart/other_charts.h"
#include "editor/document/chart_version.h"
#include "editor/document/document.h"

#include <unordered_set>

namespace statewick {

/// A chart's file and, if it is large, a first drawing that was made while it was read.
struct DraftedFile {
    DraftedFile(ChartFile file) : file(std::move(file)) {}

    ChartFile file;
    std::shared_ptr<const Drawing> draft;
};

/// One open chart: its current value, and what is selected in it.
class ChartDocument : public Document {
    Q_OBJECT

public:
    explicit ChartDocument(DraftedFile opened);

    /// References from these two are good until the next change.
    const Chart& chart() const { return m_index->chart(); }
    const ChartIndex& index() const { return *m_index; }
    /// For whatever must outlive the next change, such as work on another thread.
    const std::shared_ptr<const ChartIndex>& sharedIndex() const { return m_index; }

    /// The charts that this one uses or includes, as the last check found them.
    OtherCharts otherCharts() const { return m_otherCharts; }
    void setOtherCharts(std::vector<ChartFile> charts) { m_otherCharts = std::move(charts); }

    /// Makes `next` the chart, as one undo step called `label`. An equal chart makes no step.
    /// Steps in a row that have the same `mergeKey`, such as the keystrokes in one field, become one.
    /// On a large chart the user may cancel it, and then nothing changes.
    void apply(const QString& label, Chart next, const QString& mergeKey = {});
    /// As apply(), for an edit that may have been refused: then it emits refused() and returns false.
    bool tryApply(const QString& label, const Result<Chart>& next, const QString& mergeKey = {});
    /// As tryApply(), and the time that `edit` takes is part of what the user sees progress for.
    bool edit(const QString& label, ChartEdit edit, const QString& mergeKey = {});
    bool applyContent(const QString& label, const DocumentContent& next, const QString& mergeKey) override;
    void undo() override;
    void redo() override;
    bool isSlowToEdit() const override;
    void closeStep() override { m_isStepOpen = false; }
    /// Lets the next step merge after all, whoever has closed the step since.
    void reopenStep() { m_isStepOpen = true; }
    /// Whether more typing could still become part of the last step.
    bool isStepOpen();

    QString ending() const override { return ".fsm.json"; }
    QString fileFilter() const override { return tr("Charts (*.fsm.json)"); }
    QString suggestedName() const override { return QString::fromStdString(chart().name); }
    std::function<std::string()> snapshot() const override;

    /// Empty when the chart itself is what is selected.
    const std::vector<Element>& selection() const { return m_selection; }
    std::unordered_set<Id> selectedIds() const;
    void select(std::vector<Element> elements);

    /// The canvas that shows the chart. A large chart's next drawing is drafted for it before each change.
    struct Viewer {
        QWidget* window = nullptr;
        std::function<Drafter()> makeDrafter = {};
    };
    void setViewer(Viewer viewer) { m_viewer = std::move(viewer); }
    /// Hands over the draft drawing of the current chart. Null if none was made, or it has been taken.
    std::shared_ptr<const Drawing> takeDraft() { return std::exchange(m_draft, nullptr); }

signals:
    void changed(const statewick::ChartDiff& diff);
    /// Another tool's machine was pasted that needs a chart of its own.
    void importWanted(const QString& text);

protected:
    /// The id and the export target belong to a file, so a copy does not take those of its original.
    Result<Relocation> relocateTo(const std::string& path) override;
    Result<KnownVersion> applyFile(QWidget& window) override;

private:
    class Step;

    /// Works out the version that the next setChart() will use. False if refused or cancelled.
    bool prepare(const QString& title, ChartEdit edit);
    Step& stepAt(int position);
    void setChart(const Chart& chart);
    bool contains(const Element& element) const;

    std::shared_ptr<const ChartIndex> m_index;
    std::vector<ChartFile> m_otherCharts;
    std::shared_ptr<const Drawing> m_draft;
    std::optional<ChartVersion> m_prepared;
    Viewer m_viewer;
    std::vector<Element> m_selection;
    bool m_isStepOpen = false;
};

} // namespace statewick
