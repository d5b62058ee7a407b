#pragma once

#include "core/layout/route_memo.h"
#include "core/layout/work_progress.h"
#include "editor/canvas/chart_scene.h"
#include "editor/document/document.h"

#include <QFutureWatcher>
#include <QTimer>

namespace statewick {

/// Keeps a scene's drawing that of a document. A large chart gets a draft at once, and its edges are routed
/// off the UI thread. A result that an edit has overtaken is dropped.
class LiveDrawing : public QObject {
    Q_OBJECT

public:
    LiveDrawing(Document& document, ChartScene& scene, QWidget& view);
    ~LiveDrawing() override;

    /// Draws the document as it is now.
    void redraw();

    /// The state whose inside is shown. Empty for the whole chart.
    const Id& page() const { return m_page; }
    /// On a large chart, the user may cancel this.
    void setPage(const Id& page);

    /// Null unless the scene has a draft that is waiting for its routes.
    const WorkProgress* routing() const { return m_progress.get(); }
    /// Leaves the draft as it is, until the next edit.
    void stopRouting();

signals:
    void redrawn();
    void pageChanged();
    void routingChanged();

private:
    Drafter drafterFor(const Id& page) const;
    /// Without a draft, it makes one if the chart needs one.
    void show(std::shared_ptr<const Drawing> draft);
    void launch();
    void collect();

    Document& m_document;
    ChartScene& m_scene;
    QWidget& m_view;
    Id m_page;
    /// A running search has it to itself.
    std::shared_ptr<RouteMemo> m_memo = std::make_shared<RouteMemo>();
    std::shared_ptr<WorkProgress> m_progress;
    std::shared_ptr<WorkProgress> m_runningProgress;
    QFutureWatcher<std::shared_ptr<const Drawing>> m_watcher;
    QTimer m_pause;
    QTimer m_retry;
};

} // namespace statewick
