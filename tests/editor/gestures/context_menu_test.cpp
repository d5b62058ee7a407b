#include "tests/editor/canvas/canvas_rig.h"
#include "tests/support/suite.h"

#include <QMenu>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class ContextMenuTest : public QObject {
    Q_OBJECT

    /// Right-clicks, and clicks the entries with these texts in turn.
    static bool choose(CanvasRig& rig, QPoint at, const QStringList& texts) {
        click(rig.view(), at, {}, Qt::RightButton);
        for (const QString& text : texts) {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            const QList<QAction*> actions = menu ? menu->actions() : QList<QAction*>();
            const auto action = std::ranges::find(actions, text, &QAction::text);
            if (action == actions.end()) {
                return false;
            }
            click(menu, menu->actionGeometry(*action).center());
        }
        // Offscreen, a popup takes the activation and does not give it back.
        showAndActivate(&rig.canvas);
        return true;
    }

private slots:
    void addsEachKindOfState() {
        const std::pair<const char*, StateKind> entries[] = {{"Add state", StateKind::Ordinary},
                                                             {"Add final state", StateKind::Final},
                                                             {"Add choice", StateKind::Choice},
                                                             {"Add history", StateKind::History},
                                                             {"Add parallel state", StateKind::Parallel}};
        for (const auto& [text, kind] : entries) {
            CanvasRig rig;
            QVERIFY(choose(rig, rig.nowhere(), {text}));
            rig.enter("New");
            QCOMPARE(rig.state("New").kind, kind);
            QVERIFY(rig.undoesInOneStep());
        }
    }

    void addsAChild() {
        CanvasRig rig;
        QVERIFY(choose(rig, rig.at("C"), {"Add child"}));
        rig.enter("Inner");
        QVERIFY(rig.has("C/Inner"));
        QVERIFY(rig.undoesInOneStep());
    }

    void makesInitial() {
        CanvasRig rig;
        QVERIFY(choose(rig, rig.at("Y"), {"Make initial"}));
        QVERIFY(rig.canvas.chartScene().stateItem("y")->drawn().isInitial);
        QVERIFY(!rig.canvas.chartScene().stateItem("x")->drawn().isInitial);
        QVERIFY(rig.undoesInOneStep());
    }

    void changesKind() {
        CanvasRig rig;
        QVERIFY(choose(rig, rig.at("B"), {"Change kind", "Final"}));
        QCOMPARE(rig.state("B").kind, StateKind::Final);
        QVERIFY(rig.undoesInOneStep());
    }

    void addsATransitionFromAny() {
        CanvasRig rig;
        QVERIFY(choose(rig, rig.at("Y"), {"Add transition from Any"}));
        rig.enter("reset");
        QCOMPARE(rig.lastTransition().from, References{"P/*"});
        QCOMPARE(rig.lastTransition().to, References{"P/Y"});
        QVERIFY(rig.rect("P").contains(rig.canvas.labelRect(rig.lastTransition().id)));
        QVERIFY(rig.undoesInOneStep());
    }

    void addsATransitionThatStays() {
        CanvasRig rig;
        QVERIFY(choose(rig, rig.at("C"), {"Add transition that stays here"}));
        rig.enter("hit / hp -= 1");
        QVERIFY(rig.lastTransition().to.empty());
        QVERIFY(rig.rect("C").contains(rig.canvas.labelRect(rig.lastTransition().id)));
        QVERIFY(rig.undoesInOneStep());
    }

    void renamesAndDeletes() {
        CanvasRig rig;
        QVERIFY(choose(rig, rig.at("C"), {"Rename"}));
        rig.enter("Calm");
        QVERIFY(rig.has("Calm"));
        QVERIFY(choose(rig, rig.canvas.labelRect("go").center(), {"Delete"}));
        QVERIFY(rig.document.chart().transitions->empty());
    }
};

STATEWICK_SUITE(ContextMenuTest)
#include "context_menu_test.moc"
