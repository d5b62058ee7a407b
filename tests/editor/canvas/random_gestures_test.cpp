#include "core/layout/auto_layout.h"
#include "tests/editor/canvas/canvas_rig.h"
#include "tests/support/suite.h"

#include <random>

using namespace statewick;
using namespace statewick::test;

class RandomGesturesTest : public QObject {
    Q_OBJECT

    /// On a state, its handle, a label, or anywhere.
    static QPoint anyPoint(CanvasRig& rig, std::minstd_rand& random) {
        const Drawing& drawing = rig.canvas.chartScene().drawing();
        const Id& state = drawing.states[random() % drawing.states.size()].id;
        const unsigned choice = random() % 4;
        if (choice < 2 && !state.empty()) {
            return choice == 0 ? rig.canvas.stateRect(state).topLeft() + QPoint(8, 5)
                               : rig.canvas.connectHandle(state);
        }
        if (choice == 2 && !drawing.transitions.empty()) {
            return rig.canvas.labelRect(drawing.transitions[random() % drawing.transitions.size()].id)
                .center();
        }
        return {static_cast<int>(random() % rig.view()->width()),
                static_cast<int>(random() % rig.view()->height())};
    }

    static void doAnything(CanvasRig& rig, std::minstd_rand& random) {
        const QPoint from = anyPoint(rig, random);
        const QPoint to = anyPoint(rig, random);
        const Qt::Key keys[] = {Qt::Key_Delete, Qt::Key_Escape, Qt::Key_Left, Qt::Key_F2, Qt::Key_Return};
        const unsigned choice = random() % 12;
        if (choice < 5) {
            drag(rig.view(), from, to, choice == 0 ? Qt::ShiftModifier : Qt::NoModifier);
        } else if (choice < 7) {
            doubleClick(rig.view(), from);
        } else if (choice < 8) {
            click(rig.view(), from, Qt::ControlModifier);
        } else if (choice < 9) {
            beginDrag(rig.view(), from, to);
            rig.document.undoStack().undo();
            releaseMouse(rig.view(), to);
        } else {
            pressKey(rig.view(), keys[random() % std::size(keys)]);
        }
        if (rig.field() && random() % 4 > 0) {
            rig.enter(QString("name%1").arg(random() % 20));
        }
    }

private slots:
    void theSceneStaysFreshAndUndoGivesTheFirstBytes() {
        unsigned seed = 0;
        for (const char* name : {"guard", "mob", "pickup"}) {
            std::minstd_rand random(++seed * 7919);
            CanvasRig rig({withFreshLayout(example(name).chart)});
            for (int step = 0; step < 120; ++step) {
                doAnything(rig, random);
                QVERIFY2(rig.sceneIsFresh(), qPrintable(QString("%1, step %2").arg(name).arg(step)));
                if (!rig.field()) {
                    rig.canvas.fitAll();
                }
            }
            QVERIFY(rig.document.undoStack().index() > 20);
            rig.document.undoStack().setIndex(0);
            QVERIFY(rig.isUntouched());
        }
    }
};

STATEWICK_SUITE(RandomGesturesTest)
#include "random_gestures_test.moc"
