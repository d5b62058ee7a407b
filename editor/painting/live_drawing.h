#pragma once

#include "core/drawing/routing/route_memo.h"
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

    /// Of the chart that is drawn. On a page in an included chart, that one is written out in it.
    const std::shared_ptr<const ChartIndex>& index() const {
        return m_included.index ? m_included.index : m_document.sharedIndex();
    }
    /// Where the states on the page come from. Empty if they are the document's own.
    const std::string& includedFile() const { return m_included.path; }
    /// For when an included chart may have changed.
    void rereadIncluded();

    /// Null unless the scene has a draft that is waiting for its routes.
    const WorkProgress* routing() const;
    /// Leaves the draft as it is, until the next edit.
    void stopRouting();

signals:
    void redrawn();
    void pageChanged();
    void routingChanged();

private:
    Drafter drafterFor(const Id& page) const;
    /// Empty for a page of the document's own. Nothing if the user cancelled, or the document has changed.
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
    /// A running search has it to itself.
    std::shared_ptr<RouteMemo> m_memo = std::make_shared<RouteMemo>();
    BackgroundJob<std::shared_ptr<const Drawing>> m_routing;
    /// Whether the scene has a draft that is waiting for its routes.
    bool m_wantsRoutes = false;
    /// Ready, and kept until the user lets go of the mouse.
    std::shared_ptr<const Drawing> m_routed;
    QTimer m_pause;
    QTimer m_retry;
};

} // namespace statewick
