#include "editor/debugger/stand_in_choice.h"

#include "core/balance/skeleton_game.h"
#include "core/chart/chart_writer.h"
#include "core/check/machine_file.h"
#include "core/compile/compile.h"
#include "core/files/read_file.h"
#include "core/layout/auto_layout.h"
#include "editor/debugger/simulator.h"
#include "editor/widgets/qt_strings.h"

#include <QFileDialog>

namespace statewick {

StandInChoice::StandInChoice(Simulator& simulator, ChartDocument& document, QWidget& window)
    : m_simulator(simulator), m_document(document), m_window(window) {
    connect(&simulator, &Simulator::starting, this, &StandInChoice::reload);
    // The values of a sweep belong to the run that was opened from it.
    connect(&simulator, &Simulator::stopped, this, [this] {
        if (const std::shared_ptr<const StandInPlan>& chosen = m_simulator.standIn()) {
            StandInPlan plain = *chosen;
            plain.values.clear();
            m_simulator.updateStandIn(std::make_shared<const StandInPlan>(std::move(plain)));
        }
    });
}

std::shared_ptr<const StandInPlan> StandInChoice::load(const std::string& path) {
    const auto open = m_openCharts.find(canonicalPath(path));
    Result<MachineFile> file =
        open == m_openCharts.end() ? loadMachineFile(path) : machineFileOf(open->second);
    if (!file || !file->definition) {
        const std::string reason = !file                    ? file.error().message
                                   : file->problems.empty() ? ""
                                                            : file->problems.front().message;
        emit m_document.refused(tr("The stand-in %1 cannot run: %2")
                                    .arg(QFileInfo(toQString(path)).fileName(),
                                         reason.empty() ? tr("it has no states") : toQString(reason)));
        return nullptr;
    }
    StandInPlan plan = m_simulator.standIn() ? *m_simulator.standIn() : StandInPlan();
    if (!isSameFile(plan.path, path)) {
        plan.values.clear();
    }
    if (!plan.values.empty()) {
        const Result<ChartFile> written = open == m_openCharts.end() ? readChartFile(path) : open->second;
        if (Compilation swept = written ? compileWithValues(*written, plan.values) : Compilation();
            swept.canRun()) {
            file->definition = std::move(swept.definition);
        }
    }
    plan.game = std::make_shared<const Program>(std::move(*file->definition));
    plan.path = path;
    return std::make_shared<const StandInPlan>(std::move(plan));
}

void StandInChoice::reload() {
    const std::shared_ptr<const StandInPlan> chosen = m_simulator.standIn();
    if (std::shared_ptr<const StandInPlan> plan = chosen && chosen->game ? load(chosen->path) : nullptr) {
        m_simulator.updateStandIn(std::move(plan));
    }
}

void StandInChoice::askAndChoose() {
    const QString path = QFileDialog::getOpenFileName(&m_window, tr("Choose a Stand-in for the Game"),
                                                      QFileInfo(toQString(m_document.path())).path(),
                                                      tr("Charts (*.fsm.json)"));
    if (!path.isEmpty()) {
        choose(path.toStdString());
    }
}

void StandInChoice::choose(const std::string& path) {
    if (std::shared_ptr<const StandInPlan> plan = load(path)) {
        m_simulator.chooseStandIn(std::move(plan));
    }
}

void StandInChoice::makeSkeleton() {
    if (m_document.path().empty() || isOfAnExample()) {
        emit m_document.refused(tr("A stand-in is kept beside its chart. Save this first."));
        return;
    }
    const Result<std::string> path =
        writeSkeletonGame(m_document.path(), std::array{&m_simulator.simulation().definition()}, false);
    if (!path) {
        emit m_document.refused(toQString(path.error().message));
        return;
    }
    choose(*path);
    edit();
}

void StandInChoice::edit() {
    emit fileWanted(toQString(m_simulator.standIn()->path));
}

void StandInChoice::drop() {
    m_simulator.chooseStandIn(nullptr);
}

Result<std::string> writeSkeletonGame(const std::string& path, std::span<const Definition* const> tested,
                                      bool isWorld) {
    const QFileInfo subject(toQString(path));
    const QString stem = subject.path() + '/' + subject.baseName() + "-game";
    QString free = stem + ".fsm.json";
    for (int number = 2; QFileInfo::exists(free); ++number) {
        free = QString("%1-%2.fsm.json").arg(stem, QString::number(number));
    }
    const Chart chart = skeletonGameFor(tested, isWorld, StandInChoice::tr("Game").toStdString());
    const auto written = writeOutput(
        {.path = free.toStdString(), .bytes = writeChart(withFreshLayout(chart)), .followsLinks = false});
    return written ? Result<std::string>(free.toStdString()) : written.error().error;
}

} // namespace statewick
