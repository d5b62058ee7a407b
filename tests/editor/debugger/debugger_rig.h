#pragma once

#include "editor/debugger/test_runner.h"
#include "editor/gestures/workbench.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"

#include <QMenu>
#include <QTest>

namespace statewick::test {

/// The real window with a copy of `flawed/mob`, being simulated.
class DebuggerRig : public EditorWindow {
public:
    DebuggerRig() {
        const std::string mob = bytesOf(sourcePath("resources/manual/flawed/mob.fsm.json"));
        const std::size_t first = mob.find("\"name\"");
        openChart(mob.substr(first, mob.rfind('}') - first));
        pressToolButton("simulate");
    }

    Simulator& simulator() { return window().current().simulator(); }
    int valueOf(const char* variable) const { return machine().get(variable)->asInt(); }
    QStringList log() const { return rowsOf("Event log"); }
    const Look& lookOf(const Id& id) const { return canvas().chartScene().looks().of(id); }
    const Id& transitionId(int position) const { return (*chart().transitions)[position]->id; }

    /// Leaves it in AGGRO with one action point, and the hero in range.
    void cornerTheMob() {
        press("heroInVision");
        press("Send TAKE_TURN");
        press("Send TAKE_TURN");
        press("heroInAttackRange");
    }

    /// From the canvas's context menu at a state.
    void chooseAt(const std::string& state, const QString& entry) {
        click(canvas().viewport(), stateCentre(state), {}, Qt::RightButton);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        for (QAction* action : menu->actions()) {
            if (action->text() == entry) {
                click(menu, menu->actionGeometry(action).center());
                return showAndActivate(&window());
            }
        }
        QFAIL(qPrintable("The menu has no " + entry));
    }

    void enter(const QString& field, const QString& text) {
        press(field);
        typeText(&window(), text);
        shortcut(Qt::Key_Return, {});
    }

    /// Waits for the check, and for the scenarios that run after it.
    void settleTests() {
        problemCodes();
        QVERIFY(
            QTest::qWaitFor([this] { return !window().current().debugger().tests().isRunning(); }, 60'000));
    }
};

} // namespace statewick::test
