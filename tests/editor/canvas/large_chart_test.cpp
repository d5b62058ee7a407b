#include "editor/gestures/creation.h"
#include "editor/gestures/workbench.h"
#include "editor/painting/chart_painter.h"
#include "editor/painting/painting.h"
#include "editor/theme/theme.h"
#include "editor/widgets/long_work.h"
#include "tests/editor/canvas/canvas_rig.h"
#include "tests/support/suite.h"

#include <QProgressBar>
#include <QPushButton>
#include <QThread>

using namespace statewick;
using namespace statewick::test;

/// What keeps the editor usable when a chart is large: drafts, plain painting, progress and cancelling.
class LargeChartTest : public QObject {
    Q_OBJECT

    static ChartFile ring(int size = 400) {
        QStringList states;
        QStringList transitions;
        QStringList layout;
        for (int state = 0; state < size; ++state) {
            states << QString("{`id`: `s%1`, `name`: `S%1`}").arg(state);
            transitions
                << QString("{`from`: `S%1`, `on`: `go`, `to`: `S%2`}").arg(state).arg((state + 2) % size);
            layout << QString("`s%1`: {`x`: %2, `y`: %3}")
                          .arg(state)
                          .arg(state % 20 * 220)
                          .arg(state / 20 * 150);
        }
        return chartFileOf(QString("`states`: [%1], `transitions`: [%2], `layout`: {%3}")
                               .arg(states.join(','), transitions.join(','), layout.join(','))
                               .toStdString());
    }

    /// Runs `act` on the progress dialog once it shows the work to be half done.
    static void whenHalfDone(QTimer& poll, const std::function<void(QWidget&)>& act) {
        connect(&poll, &QTimer::timeout, [&poll, act] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (dialog && dialog->findChild<QProgressBar*>()->value() == 50) {
                poll.stop();
                act(*dialog);
            }
        });
        poll.start(10);
    }

    /// Deletes a state, but not before `act` has had the progress dialog and `mayEnd` is set.
    static bool deleteSlowly(CanvasRig& rig, const std::function<void(QWidget&)>& act, bool thenEnds) {
        const auto mayEnd = std::make_shared<std::atomic<bool>>(false);
        QTimer poll;
        connect(&poll, &QTimer::timeout, [&] {
            if (QWidget* dialog = QApplication::activeModalWidget(); dialog && dialog->isActiveWindow()) {
                poll.stop();
                act(*dialog);
                *mayEnd = thenEnds;
            }
        });
        poll.start(10);
        const bool isDone = rig.document.edit("Delete", [mayEnd](const ChartIndex& index) {
            while (!*mayEnd) {
                QThread::msleep(2);
            }
            return removalOf({"s45"})(index);
        });
        *mayEnd = true;
        return isDone;
    }

private slots:
    void aLongEditCanBeCancelledAndLeavesNoTrace() {
        CanvasRig rig(ring(1200));
        const auto cancel = [](QWidget& dialog) { pressKey(&dialog, Qt::Key_Escape); };
        QVERIFY(!deleteSlowly(rig, cancel, false));
        QCOMPARE(writeChart(rig.document.chart()), rig.firstBytes);
        QCOMPARE(rig.document.undoStack().count(), 0);
        QVERIFY(rig.canvas.chartScene().stateShape("s45"));
    }

    void whatIsTypedDuringALongEditIsKept() {
        CanvasRig rig(ring(1200));
        TextField* field = new TextField({});
        field->setParent(&rig.canvas);
        field->show();
        field->setFocus();
        const auto type = [](QWidget& dialog) { typeText(&dialog, "hp > 3"); };
        QVERIFY(deleteSlowly(rig, type, true));
        QTRY_COMPARE(field->text(), "hp > 3");
        QVERIFY(!rig.canvas.chartScene().stateShape("s45"));
    }

    void theDraftOfALargeChartFollowsEditsUndoAndPages() {
        CanvasRig rig(ring(1200));
        Workbench& bench = rig.canvas.bench();
        const auto isOfTheChart = [&] {
            return bench.drawing().states ==
                   arrangeChart(bench.index(), bench.index().indexOf(bench.live.page())).states;
        };
        rig.document.select({Element::state("s45"), Element::state("s46")});
        createGroup(bench);
        rig.enter("Pair");
        QVERIFY(rig.has("Pair/S46") && isOfTheChart());
        bench.openPage(rig.id("Pair"));
        QVERIFY(bench.drawing().page != rootState && isOfTheChart());
        rig.document.undo();
        QVERIFY(bench.drawing().page == rootState && isOfTheChart());
        QCOMPARE(writeChart(rig.document.chart()), rig.firstBytes);
        rig.document.redo();
        QVERIFY(rig.has("Pair/S46") && isOfTheChart());
    }

    void eachSourceOfAMultiFromCountsTowardRoutingInTheBackground() {
        for (const int sources : {80, 81}) {
            std::string states = "{`name`: `End`}";
            std::string from;
            for (int number = 0; number < sources; ++number) {
                const std::string name = "`S" + std::to_string(number) + '`';
                states += ", {`name`: " + name + '}';
                from += (number > 0 ? ", " : "") + name;
            }
            states.insert(0, "`states`: [").append("], `transitions`: [{`to`: `End`, `from`: [").append(from);
            const ChartIndex index(chartOf(states + "]}]"));
            CanvasRig rig;
            rig.document.apply("Replace", index.chart());
            QCOMPARE(rig.canvas.bench().live.routing() != nullptr, sources > 80);
        }
    }

    void aDraftGivesWayToTheDrawingOfTheLastEdit() {
        CanvasRig rig(ring());
        const LiveDrawing& live = rig.canvas.bench().live;
        rig.document.select({Element::state("s45")});
        for (int step = 0; step < 5; ++step) {
            const int left = rig.canvas.chartScene().stateShape("s45")->box.left;
            pressKey(&rig.canvas, Qt::Key_Right);
            QVERIFY(live.routing());
            QVERIFY(rig.canvas.chartScene().stateShape("s45")->box.left > left);
        }
        QTRY_VERIFY_WITH_TIMEOUT(!live.routing(), 120'000);
        QVERIFY(rig.sceneIsFresh());
    }

    void routingCanBeStopped() {
        CanvasRig rig(ring());
        LiveDrawing& live = rig.canvas.bench().live;
        live.redraw();
        const Drawing draft = rig.canvas.chartScene().drawing();
        live.stopRouting();
        QVERIFY(!live.routing());
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        QVERIFY(rig.canvas.chartScene().drawing().transitions == draft.transitions);
    }

    void everyLevelOfDetailShowsCardsAndTheSelection() {
        const CanvasRig rig;
        const ChartScene& scene = rig.canvas.chartScene();
        Looks looks;
        looks.special["b"].isSelected = true;
        for (const Detail detail : {Detail::Blocks, Detail::Names, Detail::Text, Detail::Full}) {
            QImage image(400, 100, QImage::Format_RGB32);
            image.fill(Qt::magenta);
            QPainter painter(&image);
            paintChart(painter, scene.drawing(), looks, {0, 0, 400, 100}, detail);
            QCOMPARE(image.pixelColor(toQt(scene.stateShape("a")->box).center().toPoint() + QPoint(20, 0)),
                     theme().card);
            QCOMPARE(image.pixelColor(scene.stateShape("b")->box.centre().x, 0), theme().accent);
        }
    }

    void breakpointsAndMissedStatesShowFromAfar() {
        const CanvasRig rig;
        const ChartScene& scene = rig.canvas.chartScene();
        Looks looks;
        looks.special["b"].hasBreakpoint = true;
        looks.special["c"].reach = DebugMarks::Reach::Missed;
        QImage image(400, 200, QImage::Format_RGB32);
        QPainter painter(&image);
        paintChart(painter, scene.drawing(), looks, {0, 0, 400, 200}, Detail::Blocks);
        QCOMPARE(image.pixelColor(scene.stateShape("b")->box.left + 3, 3), theme().error);
        QCOMPARE(image.pixelColor(3, scene.stateShape("c")->box.top + 3), theme().warning);
    }

    void quickWorkShowsNoDialog() {
        QWidget parent;
        QCOMPARE(resultOfWork(parent, "Adding", [](WorkProgress&) { return 3; }), std::optional(3));
    }

    void longWorkShowsItsProgressAndCanBeCancelled() {
        QWidget parent;
        showAndActivate(&parent);
        for (const bool cancels : {true, false}) {
            const auto mayEnd = std::make_shared<std::atomic<bool>>(false);
            const auto sawCancel = std::make_shared<std::atomic<bool>>(false);
            QTimer poll;
            whenHalfDone(poll, [&](QWidget& dialog) {
                auto* cancel = dialog.findChild<QPushButton*>();
                cancels ? click(cancel, cancel->rect().center()) : mayEnd->store(true);
            });
            const std::optional<int> result = resultOfWork(parent, "Waiting", [=](WorkProgress& progress) {
                progress.expect(2);
                progress.advance();
                while (!*mayEnd && !progress.isCancelled()) {
                    QThread::msleep(2);
                }
                *sawCancel = progress.isCancelled();
                return 3;
            });
            QCOMPARE(result, cancels ? std::nullopt : std::optional(3));
            QTRY_VERIFY(parent.isActiveWindow());
            QTRY_COMPARE(sawCancel->load(), cancels);
        }
    }
};

STATEWICK_SUITE(LargeChartTest)
#include "large_chart_test.moc"
