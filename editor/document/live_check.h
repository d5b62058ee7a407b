#pragma once

#include "core/compile/compilation.h"
#include "editor/document/background_job.h"
#include "editor/document/chart_document.h"

class QWidget;

namespace statewick {

/// Checks a document after each edit, off the UI thread. A result that an edit has overtaken is dropped.
class LiveCheck : public QObject {
    Q_OBJECT

public:
    using Outcome = std::shared_ptr<const Compilation>;

    explicit LiveCheck(ChartDocument& document);

    /// The last result. It lags behind the chart while isCurrent() is false.
    const Compilation& latest() const { return *m_latest; }
    const Outcome& sharedLatest() const { return m_latest; }
    bool isCurrent() const { return !m_job.isPending(); }

    /// Checks at once, reading other files afresh. For what must not act on an old result.
    /// Shows progress if that takes long, and is null if the user cancels.
    Outcome checkNow(QWidget& parent);
    /// For when a file that the chart uses or includes may have changed.
    void recheck();

signals:
    void finished();

private:
    BackgroundJob<Outcome>::Work work() const;
    void publish(Outcome outcome);

    ChartDocument& m_document;
    Outcome m_latest = std::make_shared<Compilation>();
    BackgroundJob<Outcome> m_job{std::bind_front(&LiveCheck::publish, this)};
};

} // namespace statewick
