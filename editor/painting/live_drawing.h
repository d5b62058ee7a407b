#pragma once

#include "editor/document/background_job.h"
#include "editor/document/chart_document.h"
#include "editor/document/included_page.h"
#include "editor/painting/chart_scene.h"

#include <QTimer>

namespace statewick {

/// Keeps a scene's drawing that of a document. A large chart gets a draft at once, and its edges are routed
/// off the UI thread. A result that an edit has overtaken is dropped.
class LiveDrawing : public QObject {
    Q_OBJECT

public:
    LiveDrawing(ChartDocument& document, ChartScene& scene, QWidget& view);
    ~LiveDrawing() override;

    /// Draws the document as it is now.
    void redraw();

    /// The state whose inside is shown. Empty for the whole chart.
    const Id& page() const { return m_page; }
    /// On a large chart, the user may cancel this. An included chart that cannot be shown is refused.
    void setPage(const Id& page);

    /// The chart that is drawn: the document's, with any included chart on the page copied into it.
    const std::shared_ptr<const ChartIndex>& index() const {
        return m_included.index ? m_included.index : m_document.sharedIndex();
    }
    /// Where the states on the page come from. Empty if they are the document's own.
    const std::string& includedFile() const { return m_included.path; }
    /// For when an included chart may have changed.
    void rereadIncluded();

    /// The progress of routing the edges. Null unless the scene has a draft that waits for its routes.
    const WorkProgress* routing() const;
    /// Leaves the draft as it is, until the next edit.
    void stopRouting();

signals:
    void redrawn();
    void pageChanged();
    void routingChanged();

private:
    Drafter drafterFor(const Id& page) const;
    /// Reads the included charts that a page needs. Nothing if cancelled, or if the document has changed.
    std::optional<Result<IncludedPage>> readPage(const Id& page);
    /// Without a draft, it makes one if the chart needs one.
    void show(std::shared_ptr<const Drawing> draft);
    void startRouting();
    void showRoutes();
    void takeIncluded(Result<IncludedPage> included);

    ChartDocument& m_document;
    ChartScene& m_scene;
    QWidget& m_view;
    Id m_page;
    IncludedPage m_included;
    BackgroundJob<Result<IncludedPage>> m_rereading{std::bind_front(&LiveDrawing::takeIncluded, this)};
    /// The last drawing of this page that had all its routes. An edit keeps those that are far from it.
    std::shared_ptr<const Drawing> m_finished = std::make_shared<Drawing>();
    BackgroundJob<std::shared_ptr<const Drawing>> m_routing;
    /// Whether the scene has a draft that is waiting for its routes.
    bool m_wantsRoutes = false;
    /// A finished drawing, held back until the user lets go of the mouse.
    std::shared_ptr<const Drawing> m_routed;
    QTimer m_pause;
    QTimer m_retry;
};

} // namespace statewick
