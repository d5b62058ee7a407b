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
        const auto always = [](OpenChart&) { return true; };
        const auto toggleEditing = [](MainWindow& window) {
            window.current().debugger().setEditing(window.current().debugger().isLocked());
        };
        const auto isEditing = [](OpenChart& chart) {
            return isSimulating(chart) && !chart.debugger().isLocked();
        };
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
        const auto playOrPause = [](Simulator& simulator) {
            simulator.setDrive(simulator.drive() == Simulator::Drive::Still ? Simulator::Drive::Playing
                                                                            : Simulator::Drive::Still);
        };
        const auto autoplay = [](Simulator& simulator) {
            simulator.toggleDrive(Simulator::Drive::Autoplaying);
        };
        return {{"play", tr("&Play or Pause"), {Qt::Key_F6}, isSimulating, onSimulator(playOrPause), true},
                {"autoplay", tr("&Autoplay or Pause"), {tr("Shift+F6")}, isSimulating, onSimulator(autoplay)},
                {"next-timer",
                 tr("Skip to the &Next Timer"),
                 {Qt::Key_F7},
                 isSimulating,
                 onSimulator(&Simulator::waitForNextTimer)},
                {"restart", tr("&Restart"), {tr("Ctrl+R")}, isSimulating, onSimulator(&Simulator::restart)}};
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
                 [](OpenChart& chart) { return chart.debugger().canToggleBreakpoint(); },
                 [](MainWindow& window) { window.current().debugger().toggleBreakpoint(); },
                 true},
                {"continue", tr("&Continue"), {Qt::Key_F8}, isSimulating, onSimulator(&Simulator::carryOn)},
                {"step-forward",
                 tr("One Microstep &Forward"),
                 {Qt::Key_F11},
                 isSimulating,
                 onSimulator(&Simulator::stepForward)},
                {"step-back",
                 tr("One Microstep &Back"),
                 {tr("Shift+F11")},
                 isSimulating,
                 onSimulator(&Simulator::stepBack)},
                {"start-here",
                 tr("Start &Here"),
                 {tr("Ctrl+F5")},
                 [](OpenChart& chart) { return chart.debugger().canStartHere(); },
                 startHere}};
    }

    static std::vector<RunCommand> keeping() {
        return {{"record",
                 tr("Rec&ord as a Scenario…"),
                 {tr("Ctrl+Shift+R")},
                 isSimulating,
                 [](MainWindow& window) { window.files().recordScenario(window.current()); },
                 true},
                {"save-log", tr("Save the Event &Log…"), {}, isSimulating, [](MainWindow& window) {
                     window.files().saveLog(window.current());
                 }}};
    }

private:
    static bool isSimulating(OpenChart& chart) { return chart.simulator().isOn(); }

    static std::function<void(MainWindow&)> onSimulator(const std::function<void(Simulator&)>& run) {
        return [run](MainWindow& window) { run(window.current().simulator()); };
    }
};

} // namespace

std::vector<RunCommand> runCommands() {
    std::vector<RunCommand> all;
    for (const auto table : {RunCommandTable::modes, RunCommandTable::time, RunCommandTable::debugging,
                             RunCommandTable::keeping}) {
        std::ranges::move(table(), std::back_inserter(all));
    }
    return all;
}

} // namespace statewick
