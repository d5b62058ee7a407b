#include "app/desktop/balancing.h"

#include "app/desktop/main_window.h"
#include "app/desktop/open_balance.h"
#include "app/desktop/open_world.h"
#include "core/files/read_file.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <QDir>

namespace statewick {

void balanceFile(MainWindow& window, OpenFile& file) {
    const std::string subject = file.document().path();
    if (subject.empty()) {
        return window.files().showMessage(
            MainWindow::tr("Cannot balance"),
            MainWindow::tr("A balance names the file that it is for. Save this first."));
    }
    for (OpenFile* open : window.openFiles()) {
        if (auto* balance = qobject_cast<OpenBalance*>(open);
            balance && isSameFile(balance->document().file().pathOf("chart"), subject)) {
            return window.showTab(*balance);
        }
    }
    for (const QFileInfo& beside :
         QFileInfo(toQString(subject)).dir().entryInfoList({"*.balance.json"}, QDir::Files)) {
        if (const Result<BalanceFile> read = readBalanceFile(beside.filePath().toStdString());
            read && isSameFile(read->pathOf("chart"), subject)) {
            return window.openFile(beside.filePath());
        }
    }
    window.open(std::make_unique<OpenBalance>(newBalance(subject)));
}

void openRunOf(MainWindow& window, OpenBalance& balance, int index, int run) {
    const std::shared_ptr<const BalancePlan> plan = balance.balance().results().plan;
    const std::string subject = balance.document().file().pathOf("chart");
    if (window.currentFile() != &balance || !plan || index >= std::ssize(plan->cases)) {
        return;
    }
    if (!balance.balance().checked().plan) {
        emit balance.document().refused(MainWindow::tr("Mend the errors first."));
        return;
    }
    std::optional<OpenedRun> opened =
        resultOfWork(window, MainWindow::tr("Playing the run…"),
                     [=](const WorkProgress& progress) { return openRun(*plan, index, run, progress); });
    if (!opened) {
        return;
    }
    if (window.gameLink().isOn()) {
        window.setListening(false);
    }
    window.openFile(toQString(subject));
    if (auto* chart = qobject_cast<OpenChart*>(window.fileAt(subject));
        chart && opened->chart && chart->compileForUse()) {
        chart->debugger().showRun(std::move(*opened), plan->cases[index].setup.chartValues);
    } else if (auto* world = qobject_cast<OpenWorld*>(window.fileAt(subject));
               world && opened->world && world->stage().check.checkNow(window)) {
        world->stage().simulator.setSeed(opened->seed);
        world->debugger().showRun(std::move(opened->world), toQString(opened->remark));
    }
}

void openChartToTune(MainWindow& window, OpenBalance& balance) {
    window.openFile(toQString(balance.chartToTune()));
    window.showTab(balance);
}

} // namespace statewick
