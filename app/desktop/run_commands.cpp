#include "app/desktop/run_commands.h"

#include "app/desktop/main_window.h"
#include "editor/debugger/simulator.h"

#include <QCoreApplication>

namespace statewick {
namespace {

class RunCommandTable {
    Q_DECLARE_TR_FUNCTIONS(RunCommandTable)

public:
    static std::vector<RunCommand> modes() {
        const auto always = [](OpenFile&) { return true; };
        const auto toggleEditing = [](MainWindow& window) {
            window.currentFile()->setEditing(window.currentFile()->isLocked());
        };
        const auto isEditing = [](OpenFile& file) { return isSimulating(file) && !file.isLocked(); };
        return {{"design",
                 tr("&Design"),
                 {tr("Shift+F5")},
                 always,
                 [](MainWindow& window) { window.setSimulating(false); },
                 false,
                 std::not_fn(isSimulating)},
                {"simulate",
                 tr("&Simulate"),
                 {Qt::Key_F5},
                 always,
                 [](MainWindow& window) { window.setSimulating(true); },
                 false,
                 isSimulating},
                {"edit-running",
                 tr("&Edit While Running"),
                 {Qt::Key_F4},
                 isSimulating,
                 toggleEditing,
                 false,
                 isEditing}};
    }

    static std::vector<RunCommand> time() {
        const auto autoplay = [](RunControl& simulator) {
            simulator.toggleDrive(RunControl::Drive::Autoplaying);
        };
        return {{"play",
                 tr("&Play or Pause"),
                 {Qt::Key_F6},
                 isSimulating,
                 onSimulator(&RunControl::playOrPause),
                 true},
                {"autoplay",
                 tr("&Autoplay or Pause"),
                 {tr("Shift+F6")},
                 isSimulatingAChart,
                 onSimulator(autoplay)},
                {"next-timer",
                 tr("Skip to the &Next Timer"),
                 {Qt::Key_F7},
                 isSimulating,
                 onSimulator(&RunControl::waitForNextTimer)},
                {"restart", tr("&Restart"), {tr("Ctrl+R")}, isSimulating, onSimulator(&RunControl::restart)}};
    }

    static std::vector<RunCommand> debugging() {
        const auto startHere = [](MainWindow& window) {
            // Starting clears the selection.
            const std::vector<Element> selection = window.current().document().selection();
            window.setSimulating(true);
            if (window.current().simulator().isOn()) {
                window.current().document().select(selection);
                window.current().debugger().startHere();
            }
        };
        return {{"breakpoint",
                 tr("&Toggle a Breakpoint"),
                 {Qt::Key_F9},
                 [](OpenFile& file) { return file.canToggleBreakpoint(); },
                 [](MainWindow& window) { window.currentFile()->toggleBreakpoint(); },
                 true},
                {"continue", tr("&Continue"), {Qt::Key_F8}, isSimulating, onSimulator(&RunControl::carryOn)},
                {"step-forward",
                 tr("One Microstep or Round &Forward"),
                 {Qt::Key_F11},
                 isSimulating,
                 onSimulator(&RunControl::stepForward)},
                {"step-back",
                 tr("One Microstep or Round &Back"),
                 {tr("Shift+F11")},
                 isSimulating,
                 onSimulator(&RunControl::stepBack)},
                {"start-here",
                 tr("Start &Here"),
                 {tr("Ctrl+F5")},
                 [](OpenFile& file) {
                     const auto* chart = qobject_cast<OpenChart*>(&file);
                     return chart && chart->debugger().canStartHere();
                 },
                 startHere}};
    }

    static std::vector<RunCommand> verifying() {
        return {{"verify",
                 tr("&Verify"),
                 {tr("Ctrl+Shift+V")},
                 [](OpenFile& file) { return qobject_cast<OpenChart*>(&file) != nullptr; },
                 [](MainWindow& window) { window.current().verify(); },
                 true}};
    }

    static std::vector<RunCommand> keeping() {
        return {{"record",
                 tr("Rec&ord as a Scenario…"),
                 {tr("Ctrl+Shift+R")},
                 isSimulating,
                 [](MainWindow& window) { window.files().recordScenario(*window.currentFile()); },
                 true},
                {"save-log", tr("Save the Event &Log…"), {}, isSimulating, [](MainWindow& window) {
                     window.files().saveLog(*window.currentFile());
                 }}};
    }

private:
    static bool isSimulating(OpenFile& file) { return file.runControl().isOn(); }
    static bool isSimulatingAChart(OpenFile& file) {
        return isSimulating(file) && !file.runControl().isOfAWorld();
    }

    static std::function<void(MainWindow&)> onSimulator(const std::function<void(RunControl&)>& run) {
        return [run](MainWindow& window) { run(window.currentFile()->runControl()); };
    }
};

} // namespace

std::vector<RunCommand> runCommands() {
    std::vector<RunCommand> all;
    for (const auto table : {RunCommandTable::modes, RunCommandTable::time, RunCommandTable::debugging,
                             RunCommandTable::keeping, RunCommandTable::verifying}) {
        std::ranges::move(table(), std::back_inserter(all));
    }
    return all;
}

} // namespace statewick
