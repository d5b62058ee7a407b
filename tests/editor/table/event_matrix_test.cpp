#include "tests/editor/table/table_rig.h"
#include "tests/support/suite.h"

#include <QTableView>

using namespace statewick;
using namespace statewick::test;

class EventMatrixTest : public QObject {
    Q_OBJECT

    enum Row { Calm, Patrol, Look, Fight, Dead };
    enum Column { Noise, Hit, Timer };

    static QStringList headers(const TableRig& table, Qt::Orientation orientation) {
        const QAbstractItemModel& model = *table.view().model();
        QStringList titles;
        while (titles.size() < (orientation == Qt::Horizontal ? model.columnCount() : model.rowCount())) {
            titles.append(
                model.headerData(static_cast<int>(titles.size()), orientation).toString().trimmed());
        }
        return titles;
    }

private slots:
    void saysInTextWhatIsHandledWhere() {
        TableRig table;
        table.press("Matrix");
        QCOMPARE(headers(table, Qt::Horizontal), (QStringList{"noise", "hit", "after a delay"}));
        QCOMPARE(headers(table, Qt::Vertical), (QStringList{"Calm", "Patrol", "Look", "Fight", "Dead"}));
        QCOMPARE(table.rows(),
                 (QStringList{"– | [if] → Fight +1 | –", "→ Look | ↑ [if] → Fight +1 | –",
                              "– | ↑ [if] → Fight +1 | → Patrol", "– | * → Dead | –", "– | – | –"}));
        QCOMPARE(table.view().model()->index(Look, Hit).data(Qt::AccessibleTextRole).toString(),
                 "Tried in this order:\nCalm: hit [health > 1] / health -= 1 → Fight\nAny state: hit → Dead");
    }

    void sharesTheSelectionWithTheCanvas() {
        TableRig table;
        table.press("Matrix");
        table.clickCell(Look, Hit);
        QCOMPARE(table.selected(), "c");
        table.key(Qt::Key_Down);
        QCOMPARE(table.selected(), "d");
        table.clickCell(Fight, Noise);
        QCOMPARE(table.selected(), "F");
        table.key(Qt::Key_Delete);
        QVERIFY(table.isAsOpened());
        table.clickLabel(1);
        QCOMPARE(table.view().selectionModel()->selectedIndexes(),
                 QModelIndexList{table.view().model()->index(Look, Timer)});
    }

    void aDoubleClickOnAnEmptyCellAddsATransition() {
        TableRig table;
        table.press("Matrix");
        table.doubleClickCell(Fight, Noise);
        QCOMPARE(table.order(), "abcd+");
        table.key(Qt::Key_Escape);
        QVERIFY(table.isAsOpened());
        QCOMPARE(table.document().undoStack().count(), 0);

        table.key(Qt::Key_Return);
        table.type("lo");
        table.key(Qt::Key_Return);
        QCOMPARE(table.rows()[Fight], "→ Look | * → Dead | –");
        QCOMPARE(table.chart().transitions->back()->on, std::vector<std::string>{"noise"});
        QCOMPARE(table.undoSteps(), 1);
        table.shortcut(Qt::Key_Z);
        QVERIFY(table.isAsOpened());
        QCOMPARE(table.rows()[Fight], "– | * → Dead | –");
    }

    void aFullCellIsRetargetedOverriddenOrDeleted() {
        TableRig table;
        table.press("Matrix");
        table.doubleClickCell(Patrol, Noise);
        table.type("Fight");
        table.key(Qt::Key_Return);
        table.clickCell(Patrol, Hit);
        table.key(Qt::Key_Insert);
        table.key(Qt::Key_Return);
        QCOMPARE(table.rows()[Patrol], "→ Fight | stays | –");
        table.clickCell(Look, Timer);
        table.key(Qt::Key_Delete);
        QCOMPARE(table.order(), "acd+");
        QCOMPARE(headers(table, Qt::Horizontal), (QStringList{"noise", "hit"}));
        QCOMPARE(table.undoSteps(), 3);
    }

    void nothingIsAddedToAFinalOrWhileSimulating() {
        TableRig table;
        table.press("Matrix");
        table.doubleClickCell(Dead, Noise);
        table.key(Qt::Key_F5);
        table.key(Qt::Key_6, Qt::AltModifier);
        table.doubleClickCell(Fight, Noise);
        QCOMPARE(table.selected(), "F");
        QVERIFY(table.isAsOpened());
    }

    void theFilterNarrowsStatesAndEvents() {
        TableRig table;
        table.fill("Filter the transitions", "calm");
        table.press("Matrix");
        QCOMPARE(headers(table, Qt::Vertical), (QStringList{"Calm", "Calm/Patrol", "Calm/Look"}));
        table.fill("Filter the transitions", "hit fight");
        QCOMPARE(table.rows(), QStringList{"* → Dead"});
    }

    void listsTheEventsOfAChartThatIsUsed() {
        TableRig table;
        table.openExample("robot");
        table.problemCodes();
        table.press("Matrix");
        QVERIFY(headers(table, Qt::Horizontal).contains("undelivered"));
    }
};

STATEWICK_SUITE(EventMatrixTest)
#include "event_matrix_test.moc"
