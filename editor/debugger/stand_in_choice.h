#pragma once

#include "core/world/world_check.h"
#include "editor/document/live_check.h"

namespace statewick {

class Simulator;

/// Keeps a simulator's stand-in up to date with its file, or with its tab.
class StandInChoice : public QObject {
    Q_OBJECT

public:
    StandInChoice(Simulator& simulator, ChartDocument& document, QWidget& window);

    /// Whether the chart is a shipped example, beside which nothing may be written.
    std::function<bool()> isOfAnExample = [] { return false; };
    void offerCharts(OpenChartFiles open) { m_openCharts = std::move(open); }

    void askAndChoose();
    void choose(const std::string& path);
    /// Writes a skeleton beside the chart, chooses it, and opens it.
    void makeSkeleton();
    void edit();
    void drop();

signals:
    void fileWanted(const QString& path);

private:
    /// Says why not, if it cannot run.
    std::shared_ptr<const StandInPlan> load(const std::string& path);
    void reload();

    Simulator& m_simulator;
    ChartDocument& m_document;
    QWidget& m_window;
    OpenChartFiles m_openCharts;
};

/// Writes a skeleton of a stand-in for the chart or the world at `path`, under a free name beside it. Returns
/// where.
Result<std::string> writeSkeletonGame(const std::string& path, std::span<const Definition* const> tested,
                                      bool isWorld);

} // namespace statewick
