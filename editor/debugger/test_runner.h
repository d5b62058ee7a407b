#pragma once

#include "core/debug/chart_tests.h"
#include "editor/document/background_job.h"

namespace statewick {

class ChartDocument;
class LiveCheck;

/// Runs a chart's scenarios after each check, off the UI thread. A run that an edit has overtaken is
/// cancelled.
class TestRunner : public QObject {
    Q_OBJECT

public:
    using Report = std::shared_ptr<const ChartTestReport>;

    TestRunner(const ChartDocument& document, const LiveCheck& check);

    /// Null while the chart has no scenarios. While it has errors, that of its last sound version.
    const Report& latest() const { return m_latest; }
    int failedCount() const;
    bool isRunning() const { return m_job.isPending(); }
    /// Whether errors in the chart keep the scenarios from running.
    bool isHeldUp() const;

    void run();
    /// For a scenario that is not beside the chart.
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
