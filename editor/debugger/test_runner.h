#pragma once

#include "core/debug/chart_tests.h"
#include "editor/document/background_job.h"

namespace statewick {

class ChartDocument;
class LiveCheck;

/// Runs a chart's scenarios after each check, off the UI thread. A newer check cancels the run.
class TestRunner : public QObject {
    Q_OBJECT

public:
    using Report = std::shared_ptr<const ChartTestReport>;

    TestRunner(const ChartDocument& document, const LiveCheck& check);

    /// Null while the chart has no scenarios. While it has errors, the report of its last good version.
    const Report& latest() const { return m_latest; }
    int failedCount() const;
    bool isRunning() const { return m_job.isPending(); }
    /// Whether errors in the chart keep the scenarios from running.
    bool isBlockedByErrors() const;

    void run();
    /// Adds a scenario that is not in the chart's folder, and runs them all.
    void include(const std::string& path);

signals:
    void changed();

private:
    void publish(Report report);

    const ChartDocument& m_document;
    const LiveCheck& m_check;
    std::vector<std::string> m_included;
    Report m_latest;
    BackgroundJob<Report> m_job{std::bind_front(&TestRunner::publish, this)};
};

} // namespace statewick
