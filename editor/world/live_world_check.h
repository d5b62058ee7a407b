#pragma once

#include "core/world/world_check.h"
#include "editor/document/background_job.h"
#include "editor/document/path_watch.h"
#include "editor/world/world_document.h"

class QWidget;

namespace statewick {

/// Checks a world off the UI thread, whenever it or one of its charts changes, in a tab or on disk.
class LiveWorldCheck : public QObject {
    Q_OBJECT

public:
    explicit LiveWorldCheck(const WorldDocument& document);

    /// The last result. It lags behind the world while isCurrent() is false.
    const CheckedWorld& latest() const { return *m_latest; }
    bool isCurrent() const { return !m_job.isPending(); }
    /// Checks at once, with progress if that takes long. False if the user cancels.
    bool checkNow(QWidget& parent);

    /// Takes the charts that are open in tabs, so that the world is checked with their unsaved edits.
    void offerCharts(const OpenChartFiles& open);
    const OpenChartFiles& openCharts() const { return m_openCharts; }

signals:
    void finished();

private:
    using Outcome = std::shared_ptr<const CheckedWorld>;

    BackgroundJob<Outcome>::Work work() const;
    void recheck();
    void publish(Outcome outcome);

    const WorldDocument& m_document;
    OpenChartFiles m_openCharts;
    PathWatch m_sources;
    /// Tells checkNow() whether anything has changed while it waited.
    int m_changeCount = 0;
    Outcome m_latest = std::make_shared<CheckedWorld>();
    BackgroundJob<Outcome> m_job{std::bind_front(&LiveWorldCheck::publish, this)};
};

} // namespace statewick
