#pragma once

#include "core/debug/chart_tests.h"
#include "editor/document/background_job.h"
#include "editor/document/path_watch.h"

namespace statewick {

class Document;

/// Runs the scenarios of a chart or a world off the UI thread, and again when one changes on disk. A newer
/// run cancels the last.
class TestRunner : public QObject {
    Q_OBJECT

public:
    using Report = std::shared_ptr<const TestReport>;
    /// Plays scenarios on one version of the chart or the world, on any thread.
    using Player = std::function<TestReport(const std::vector<ScenarioText>&, const CancelCheck&)>;

    /// `playerNow` gives the player of the version that was last checked, or null if that has errors.
    TestRunner(Document& document, std::function<Player()> playerNow);

    Document& document() const { return m_document; }
    Player player() const { return m_playerNow(); }
    /// Null while there are no scenarios. While there are errors, the report of the last good version.
    const Report& latest() const { return m_latest; }
    int failedCount() const;
    bool isRunning() const { return m_job.isPending(); }
    /// Whether errors in the chart or the world keep the scenarios from running.
    bool isBlockedByErrors() const { return !player(); }

    void run();
    /// Adds a scenario that is not in the file's folder, and runs them all.
    void include(const std::string& path);

signals:
    void changed();

private:
    void publish(Report report);

    Document& m_document;
    std::function<Player()> m_playerNow;
    std::vector<std::string> m_included;
    std::vector<std::string> m_watched;
    PathWatch m_watch;
    Report m_latest;
    BackgroundJob<Report> m_job{std::bind_front(&TestRunner::publish, this)};
};

} // namespace statewick
