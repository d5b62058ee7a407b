#pragma once

#include "core/debug/chart_tests.h"

#include <QFutureWatcher>

#include <atomic>

namespace statewick {

class Document;
class LiveCheck;

/// Runs a chart's scenarios after each check, off the UI thread. A run that an edit has overtaken is
/// cancelled.
class TestRunner : public QObject {
    Q_OBJECT

public:
    using Report = std::shared_ptr<const ChartTestReport>;

    TestRunner(const Document& document, const LiveCheck& check);
    ~TestRunner() override;

    /// Null while the chart has no scenarios. While it has errors, that of its last sound version.
    const Report& latest() const { return m_latest; }
    int failedCount() const;
    bool isRunning() const { return m_isRunning; }
    /// Whether errors in the chart keep the scenarios from running.
    bool isHeldUp() const;

    void run();
    /// For a scenario that is not beside the chart.
    void include(const std::string& path);

signals:
    void changed();

private:
    void collect();

    const Document& m_document;
    const LiveCheck& m_check;
    std::vector<std::string> m_included;
    Report m_latest;
    QFutureWatcher<Report> m_watcher;
    std::shared_ptr<std::atomic<bool>> m_isCancelled = std::make_shared<std::atomic<bool>>();
    bool m_isRunning = false;
};

} // namespace statewick
