#pragma once

#include "app/desktop/open_file.h"
#include "editor/debugger/log_panel.h"
#include "editor/debugger/run_control.h"
#include "editor/debugger/run_or_edit.h"
#include "editor/debugger/scenario_pane.h"
#include "editor/debugger/tests_panel.h"

namespace statewick {

/// A tab that can be simulated: a chart or a world. The Run menu works on these.
class RunnableFile : public OpenFile {
    Q_OBJECT

public:
    virtual RunControl& runControl() = 0;
    // The window shows these, but they live and die with this.
    virtual RunOrEdit& sidePanel() const = 0;
    virtual LogPanel* logPanel() const = 0;
    virtual TestsPanel* testsPanel() const = 0;
    virtual QWidget* banner() const = 0;

    /// Returns why it could not start, if it could not.
    virtual std::optional<QString> startSimulating() = 0;
    /// Whether the simulator is running in Run mode, where clicks send events and do not edit.
    bool isLocked() const { return sidePanel().isLocked(); }
    virtual bool canToggleBreakpoint() const = 0;
    virtual void toggleBreakpoint() = 0;
    /// The run so far, as a scenario. Its first line is to be replaced by one that names this file.
    virtual Result<std::string> recordScenario() = 0;
    /// Called after a scenario has been saved for this file, so that it can be run as a test.
    void noteScenario(const std::string& path) const { testsPanel()->runner().include(path); }

signals:
    void logWanted();

protected:
    /// Call it once there is a testsPanel().
    void connectTests() {
        connect(&testsPanel()->runner(), &TestRunner::changed, this, &OpenFile::changed);
        testsPanel()->pane().isOfAnExample = [this] { return needsName(); };
    }
    /// The event log, the tests and the side panel.
    Panels runPanels() {
        TestsPanel* tests = testsPanel();
        return {{DockPanel::EventLog, {logPanel(), tr("Event log"), logPanel()->controls()}},
                {DockPanel::Tests, {tests, tests->title(), tests->controls(), tests->mark()}},
                {DockPanel::Side,
                 {&sidePanel(), runControl().watched() ? tr("Machine")
                                : runControl().isOn()  ? tr("Simulator")
                                                       : tr("Inspector")}}};
    }
};

} // namespace statewick
