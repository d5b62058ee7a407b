#include "tests/editor/support/input.h"
#include "tests/editor/table/table_rig.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTableView>

using namespace statewick;
using namespace statewick::test;

class TransitionsTableTest : public QObject {
    Q_OBJECT

    enum Column { Order, From, Event, Guard, Action, To };

    static QList<int> selectedRows(const TableRig& table) {
        QList<int> rows;
        for (const QModelIndex& index : table.view().selectionModel()->selectedRows()) {
            rows.append(index.row());
        }
        return rows;
    }

    static void verifyOneUndoRestores(TableRig& table) {
        QCOMPARE(table.undoSteps(), 1);
        table.shortcut(Qt::Key_Z);
        QVERIFY(table.isAsOpened());
    }

private slots:
    void showsTheChartAsRows() {
        const TableRig table;
        QVERIFY(table.view().hasFocus());
        QCOMPARE(table.rows(),
                 (QStringList{"1 | Patrol | noise |  |  | Look", "2 | Look | after 2s |  |  | Patrol",
                              "3 | Calm | hit | health > 1 | health -= 1 | Fight",
                              "4 | Any state | hit |  |  | Dead"}));
    }

    void sharesTheSelectionWithTheCanvas() {
        TableRig table;
        table.clickCell(1, Event);
        QCOMPARE(table.selected(), "b");
        table.clickCell(3, Event, Qt::ControlModifier);
        QCOMPARE(table.selected(), "bd");
        table.clickLabel(2);
        QCOMPARE(selectedRows(table), QList{2});
        table.clickState("Fight");
        QCOMPARE(selectedRows(table), QList<int>{});
        QCOMPARE(table.selected(), "F");
        table.key(Qt::Key_6, Qt::AltModifier);
        table.shortcut(Qt::Key_A);
        QCOMPARE(table.selected(), "abcd");
    }

    void editsACell_data() {
        QTest::addColumn<int>("column");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("row");
        QTest::newRow("from") << int{From} << "Patrol, fi"
                              << "1 | Patrol, Fight | noise |  |  | Look";
        QTest::newRow("event") << int{Event} << "after 3s"
                               << "1 | Patrol | after 3s |  |  | Look";
        QTest::newRow("guard") << int{Guard} << "health < 2"
                               << "1 | Patrol | noise | health < 2 |  | Look";
        QTest::newRow("action") << int{Action} << "health = 0"
                                << "1 | Patrol | noise |  | health = 0 | Look";
        QTest::newRow("to") << int{To} << "de"
                            << "1 | Patrol | noise |  |  | Dead";
    }

    void editsACell() {
        QFETCH(int, column);
        QFETCH(QString, typed);
        QFETCH(QString, row);
        TableRig table;
        table.doubleClickCell(0, column);
        table.type(typed);
        table.key(Qt::Key_Escape);
        QVERIFY(table.isAsOpened());
        QCOMPARE(table.document().undoStack().count(), 0);

        table.key(Qt::Key_F2);
        table.type(typed);
        QVERIFY(table.isAsOpened());
        table.key(Qt::Key_Return);
        QCOMPARE(table.rows().front(), row);
        QVERIFY(table.view().hasFocus());
        verifyOneUndoRestores(table);
    }

    void typingOpensACellAndLeavingItCommits() {
        TableRig table;
        table.clickCell(1, Guard);
        table.type("health > 0");
        table.clickState("Fight");
        QCOMPARE(table.rows()[1], "2 | Look | after 2s | health > 0 |  | Patrol");
        verifyOneUndoRestores(table);
    }

    void codeIsCompletedAndANewNameIsDeclaredInTheSameStep() {
        TableRig table;
        table.clickCell(0, Guard);
        table.type("hea");
        table.key(Qt::Key_Tab);
        table.type(" > mana");
        table.key(Qt::Key_Return, Qt::AltModifier);
        QVERIFY(table.isAsOpened());
        table.key(Qt::Key_Return);
        QCOMPARE(table.rows().front(), "1 | Patrol | noise | health > mana |  | Look");
        QCOMPARE(table.problemCodes(), std::vector<std::string>{});
        verifyOneUndoRestores(table);
    }

    void anEmptySourceIsRefusedAndStaysOpen() {
        TableRig table;
        table.doubleClickCell(0, From);
        table.key(Qt::Key_Backspace);
        table.key(Qt::Key_Return);
        QVERIFY(table.find("Cell: From"));
        QVERIFY(table.isAsOpened());
    }

    void aNewRowIsFilledInWithTabAsOneStep() {
        TableRig table;
        table.clickCell(1, From);
        table.press("Add a transition");
        for (const char* text : {"Fight", "after 5s", "health > 2", "health = 1"}) {
            table.type(text);
            table.key(Qt::Key_Tab);
        }
        table.type("pat");
        table.key(Qt::Key_Return);
        QCOMPARE(table.order(), "ab+cd");
        QCOMPARE(table.rows()[2], "3 | Fight | after 5s | health > 2 | health = 1 | Patrol");
        verifyOneUndoRestores(table);
    }

    void escapeTakesANewRowBack() {
        TableRig table;
        table.clickState("Fight");
        table.key(Qt::Key_6, Qt::AltModifier);
        table.key(Qt::Key_Insert);
        QCOMPARE(table.rows().back(), "5 | Fight | at once |  |  | stays");
        table.key(Qt::Key_Escape);
        QVERIFY(table.isAsOpened());
        QCOMPARE(table.document().undoStack().count(), 0);
        QCOMPARE(table.selected(), "F");
    }

    void deletesTheSelectedRows() {
        TableRig table;
        table.clickCell(0, From);
        table.key(Qt::Key_Down, Qt::ShiftModifier);
        table.key(Qt::Key_Delete);
        QCOMPARE(table.order(), "cd");
        QCOMPARE(table.selected(), "c");
        verifyOneUndoRestores(table);
    }

    void keysAndButtonsChangeTheOrder() {
        TableRig table;
        table.clickCell(1, From);
        table.key(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(table.order(), "bacd");
        QCOMPARE(selectedRows(table), QList{0});
        QVERIFY(!table.control("Move up").isEnabled());
        verifyOneUndoRestores(table);
        table.press("Move down");
        table.key(Qt::Key_Down, Qt::AltModifier);
        table.key(Qt::Key_Down, Qt::AltModifier);
        QCOMPARE(table.order(), "acdb");
        QCOMPARE(table.undoSteps(), 2);
    }

    void rowsAreDraggedAndEscapeCancels() {
        TableRig table;
        const QPoint belowLast = table.centreOf(3, Order) + QPoint(0, 8);
        beginDrag(table.viewport(), table.centreOf(0, Order), belowLast);
        table.key(Qt::Key_Escape);
        releaseMouse(table.viewport(), belowLast);
        QCOMPARE(table.document().undoStack().count(), 0);
        QCOMPARE(table.selected(), "a");

        table.clickCell(2, Order, Qt::ControlModifier);
        drag(table.viewport(), table.centreOf(0, Order), belowLast);
        QCOMPARE(table.order(), "bdac");
        QCOMPARE(selectedRows(table), (QList{2, 3}));
        verifyOneUndoRestores(table);
    }

    void theFilterNarrowsAndKeepsWhatIsEdited() {
        TableRig table;
        table.fill("Filter the transitions", "HIT");
        QCOMPARE(table.rows().size(), 2);
        table.clickCell(1, Event);
        table.key(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(table.order(), "abdc");
        table.type("after 1s");
        table.key(Qt::Key_Return);
        QCOMPARE(table.rows().front(), "3 | Any state | after 1s |  |  | Dead");
        table.fill("Filter the transitions", "look 2s");
        QCOMPARE(table.rows(), QStringList{"2 | Look | after 2s |  |  | Patrol"});
        table.fill("Filter the transitions", "");
        QCOMPARE(table.rows().size(), 4);
    }

    void aProblemMarksItsRowAndItsCell() {
        TableRig table;
        table.clickCell(0, Guard);
        table.type("mana > 0");
        table.key(Qt::Key_Return);
        QCOMPARE(table.problemCodes(), std::vector<std::string>{"unknown-name"});
        const QAbstractItemModel& model = *table.view().model();
        QVERIFY(model.index(0, Guard).data(Qt::DecorationRole).isValid());
        QVERIFY(!model.index(0, Action).data(Qt::DecorationRole).isValid());
        QVERIFY(model.index(0, Order).data(Qt::ToolTipRole).toString().contains("mana"));
        table.shortcut(Qt::Key_Z);
        QCOMPARE(table.problemCodes(), std::vector<std::string>{});
        QVERIFY(!model.index(0, Guard).data(Qt::DecorationRole).isValid());
    }

    void isReadOnlyWhileSimulating() {
        TableRig table;
        table.key(Qt::Key_F5);
        table.key(Qt::Key_6, Qt::AltModifier);
        table.doubleClickCell(1, Guard);
        table.type("false");
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Insert, Qt::Key_Delete}) {
            table.key(key);
        }
        table.key(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(table.selected(), "b");
        drag(table.viewport(), table.centreOf(0, Order), table.centreOf(3, Order));
        QVERIFY(table.isAsOpened());
        QVERIFY(table.window().current().simulator().isOn());
        QVERIFY(!table.control("Add a transition").isEnabled());
        table.key(Qt::Key_F5, Qt::ShiftModifier);
        table.key(Qt::Key_6, Qt::AltModifier);
        QVERIFY(table.control("Add a transition").isEnabled());
    }

    void goingBackToTheRunKeepsWhatIsBeingTyped() {
        TableRig table;
        table.key(Qt::Key_F5);
        table.key(Qt::Key_F4);
        table.key(Qt::Key_6, Qt::AltModifier);
        table.doubleClickCell(0, Guard);
        table.type("health < 2");
        table.window().current().sidePanel().setEditing(false);
        QCOMPARE(table.chart().transitions->front()->guard, "health < 2");
    }

    void doesNothingWhileHiddenAndThenCatchesUp() {
        TableRig table;
        const QAbstractItemModel* model = table.view().model();
        table.key(Qt::Key_4, Qt::AltModifier);
        const QSignalSpy changes(model, &QAbstractItemModel::dataChanged);
        table.clickState("Look");
        table.key(Qt::Key_Delete);
        table.problemCodes();
        QCOMPARE(changes.size(), 0);
        QCOMPARE(model->rowCount(), 4);
        table.key(Qt::Key_6, Qt::AltModifier);
        QCOMPARE(table.rows(), (QStringList{"1 | Calm | hit | health > 1 | health -= 1 | Fight",
                                            "2 | Any state | hit |  |  | Dead"}));
    }
};

STATEWICK_SUITE(TransitionsTableTest)
#include "transitions_table_test.moc"
