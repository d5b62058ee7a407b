#include "core/chart/chart_writer.h"
#include "core/files/write_file.h"
#include "editor/gestures/workbench.h"
#include "editor/theme/theme.h"
#include "editor/widgets/long_work.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>
#include <QStatusBar>
#include <QThreadPool>

using namespace statewick;
using namespace statewick::test;

class ReuseTest : public QObject {
    Q_OBJECT

    using Codes = std::vector<std::string>;

    static constexpr const char* duel = R"(`events`: [`swing`],
        `states`: [{`id`: `w`, `name`: `Wait`}, {`id`: `h`, `name`: `Hit`}],
        `transitions`: [{`id`: `t`, `from`: `Wait`, `on`: `swing`, `to`: `Hit`},
                        {`from`: `Hit`, `on`: `swing`, `to`: `Wait`}])";
    static constexpr const char* fighter = R"(`name`: `Knight`, `events`: [`rest`],
        `states`: [{`id`: `f`, `name`: `Fight`, `chart`: `duel.fsm.json`}, {`name`: `Done`, `kind`: `final`}],
        `transitions`: [{`from`: `Fight`, `on`: `rest`, `to`: `Done`}])";
    static constexpr const char* nested = R"(`events`: [`swing`],
        `states`: [{`id`: `f`, `name`: `Fight`, `states`: [{`id`: `w`, `name`: `Wait`}, {`id`: `h`, `name`: `Hit`}]}],
        `transitions`: [{`from`: `Wait`, `on`: `swing`, `to`: `Hit`}, {`from`: `Hit`, `on`: `swing`, `to`: `Wait`}])";

    static QString put(EditorWindow& editor, const QString& name, const std::string& members) {
        QString path = editor.scratchPath(name);
        if (writeFile(path.toStdString(), withQuotes("{`statewick`: 1, " + members + "}"))) {
            qFatal("Cannot write %s", qPrintable(name));
        }
        return path;
    }

    static QAction& command(EditorWindow& editor, const char* id) {
        return *editor.window().findChild<QAction*>(id);
    }

    static bool runWithFile(EditorWindow& editor, const char* id, const QString& path) {
        return editor.withFileDialog([&] { command(editor, id).trigger(); }, path);
    }

    static std::string statusOf(EditorWindow& editor) {
        return editor.window().statusBar()->currentMessage().toStdString();
    }
    static const Id& pageOf(EditorWindow& editor) { return editor.canvas().bench().live.page(); }
    static bool isLit(EditorWindow& editor, const Id& id) {
        return editor.canvas().chartScene().looks().of(id).isActive;
    }

    static bool shows(EditorWindow& editor, const Id& id) {
        const StateShape* shape = editor.canvas().chartScene().stateShape(id);
        return shape && !shape->isHidden;
    }

    static void lookInside(EditorWindow& editor, const Id& id) {
        const QRect card = rectOn(editor.canvas(), id);
        doubleClick(editor.canvas().viewport(), {card.center().x(), card.bottom() - 6});
    }

    static void openMenuOfARunningIncludedState(EditorWindow& editor) {
        put(editor, "duel.fsm.json", duel);
        editor.openChart(fighter);
        editor.shortcut(Qt::Key_F5, {});
        lookInside(editor, "f");
        click(editor.canvas().viewport(), rectOn(editor.canvas(), "f.h").center(), {}, Qt::RightButton);
    }

private slots:
    void aModuleIsAddedOpenedAndRemoved() {
        EditorWindow editor;
        const QString module = put(editor, "ears.fsm.json", "`events`: [`noise`], `states`: []");
        editor.openChart(
            "`states`: [{`name`: `A`}], `transitions`: [{`from`: `A`, `on`: `noise`, `to`: `A`}]");
        QCOMPARE(editor.problemCodes(), Codes{"unknown-name"});
        QVERIFY(editor.withFileDialog([&] { editor.press("Use a module…"); }, module));
        QCOMPARE(editor.chart().uses, Codes{"ears.fsm.json"});
        QCOMPARE(editor.problemCodes(), Codes());

        command(editor, "open-module").trigger();
        editor.pick("ears");
        QCOMPARE(editor.window().current().document().title(), "ears.fsm.json");
        editor.shortcut(Qt::Key_W);
        command(editor, "drop-module").trigger();
        editor.pick("ears");
        QCOMPARE(editor.problemCodes(), Codes{"unknown-name"});
    }

    void theOutlineListsWhatOtherFilesBring() {
        EditorWindow editor;
        put(editor, "ears.fsm.json", "`events`: [`noise`], `states`: []");
        editor.openChart("`uses`: [`ears.fsm.json`], `states`: [{`name`: `A`}]");
        editor.problemCodes();
        QCOMPARE(editor.rowsOf("Outline").filter("From"), QStringList{"From ears.fsm.json | "});
        editor.clickRow("Outline", "noise", true);
        QCOMPARE(editor.window().current().document().title(), "ears.fsm.json");
        editor.shortcut(Qt::Key_W);
        editor.fill("Uses declarations from", {});
        editor.problemCodes();
        QCOMPARE(editor.rowsOf("Outline").filter("From"), QStringList());
    }

    void aChartWithNoFileIsToBeSavedFirst() {
        EditorWindow editor;
        QVERIFY(!runWithFile(editor, "use-module", {}));
        VERIFY_CONTAINS(statusOf(editor), "Save this chart first");
    }

    void aChartIsIncludedUnlessThatMakesACircle() {
        EditorWindow editor;
        editor.openChart("`states`: [{`id`: `f`, `name`: `Fight`}]");
        editor.clickState("Fight");
        QVERIFY(runWithFile(
            editor, "include-chart",
            put(editor, "round.fsm.json", "`states`: [{`name`: `R`, `chart`: `chart.fsm.json`}]")));
        VERIFY_CONTAINS(statusOf(editor), "would include itself");
        QVERIFY(!editor.document().isModified());
        QVERIFY(editor.withFileDialog([&] { editor.press("Include a chart…"); },
                                      put(editor, "duel.fsm.json", duel)));
        QCOMPARE(editor.chart().root->children.front()->includedChart, "duel.fsm.json");
        QCOMPARE(editor.problemCodes(), Codes());
    }

    void anExtractionIsOneUndoStep() {
        EditorWindow editor;
        editor.openChart(nested);
        const std::string before = writeChart(editor.chart());
        editor.clickState("Fight");
        QVERIFY(runWithFile(editor, "extract-chart", editor.scratchPath("fight")));
        QCOMPARE(editor.chart().root->children.front()->includedChart, "fight.fsm.json");
        QCOMPARE(editor.problemCodes(), Codes());
        editor.shortcut(Qt::Key_Return);
        QVERIFY(shows(editor, "h"));

        editor.shortcut(Qt::Key_Z);
        QCOMPARE(writeChart(editor.chart()), before);
        QVERIFY(shows(editor, "h") && editor.canvas().bench().canEdit());
    }

    void anExtractionAsksBeforeItReplacesAFile() {
        EditorWindow editor;
        const QString path = put(editor, "fight.fsm.json", "`states`: []");
        editor.openChart(nested);
        editor.clickState("Fight");
        QString question;
        const auto decline = [&](QWidget& dialog) {
            auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
            QCOMPARE(name->text(), "fight.fsm.json");
            QTimer::singleShot(0, &dialog, [&] {
                if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                    question = box->text();
                    box->done(QMessageBox::No);
                }
            });
            QTest::keyClick(name, Qt::Key_Return);
            dialog.close();
        };
        QVERIFY(editor.withDialog([&] { command(editor, "extract-chart").trigger(); }, decline));
        QVERIFY(question.contains("already exists"));
        QVERIFY(readChartFile(path.toStdString())->chart.root->children.empty());
        QVERIFY(!editor.document().isModified());
    }

    void anIncludedChartOpensInPlaceAndIsLitWhileItRuns() {
        EditorWindow editor;
        put(editor, "duel.fsm.json", duel);
        editor.openChart(fighter);
        editor.shortcut(Qt::Key_F5, {});
        QVERIFY(isLit(editor, "f"));
        lookInside(editor, "f");
        QVERIFY(shows(editor, "f.w") && isLit(editor, "f.w") && !isLit(editor, "f.h"));
        click(editor.canvas().viewport(), rectOn(editor.canvas(), "f.t").center());
        QVERIFY(!isLit(editor, "f.w") && isLit(editor, "f.h"));
        editor.press("Knight");
        QVERIFY(shows(editor, "f") && isLit(editor, "f"));
    }

    void theTagOfACollapsedParentHidesNoArrowhead() {
        EditorWindow editor;
        editor.openChart(R"(
            `events`: [`wake`],
            `states`: [{`id`: `d`, `name`: `Day`, `states`: [{`id`: `m`, `name`: `Morning`}]}, {`id`: `n`, `name`: `Night`}],
            `transitions`: [{`id`: `t`, `from`: `Night`, `on`: `wake`, `to`: `Day`}],
            `layout`: {`d`: {`x`: 0, `y`: 0, `collapsed`: true}, `m`: {`x`: 16, `y`: 52}, `n`: {`x`: 0, `y`: 200}})");
        editor.pressToolButton("simulate");
        const QRectF card = editor.canvas().chartScene().boxOf("d");
        const auto isGreenAt = [&](double y) {
            const QRect row =
                editor.canvas().mapFromScene(QRectF(card.left(), y, card.width(), 1)).boundingRect();
            const QImage strip = editor.canvas().viewport()->grab(row).toImage();
            int green = 0;
            for (int x = 0; x < strip.width(); ++x) {
                green += strip.pixelColor(x, 0) == theme().success ? 1 : 0;
            }
            return green > 4;
        };
        QVERIFY(isGreenAt(card.top() - 11));
        QVERIFY(!isGreenAt(card.bottom() + 11));
    }

    void aCardThatHidesItsChildrenIsTaggedWithTheActiveOne() {
        EditorWindow editor;
        put(editor, "duel.fsm.json", duel);
        editor.window().openFile(put(editor, "knight.fsm.json", fighter));
        const QRectF card = editor.canvas().chartScene().boxOf("f");
        const auto below = [&] {
            const QRectF strip(card.bottomLeft() + QPointF(0, 8), QSizeF(card.width(), 4));
            return editor.canvas()
                .viewport()
                ->grab(editor.canvas().mapFromScene(strip).boundingRect())
                .toImage();
        };
        const auto isTagged = [&] {
            const QImage strip = below();
            int green = 0;
            for (int x = 0; x < strip.width(); ++x) {
                green += strip.pixelColor(x, strip.height() / 2) == theme().success ? 1 : 0;
            }
            return green > 4;
        };
        const auto tip = [&] { return editor.canvas().bench().toolTipAt(card.center()).section('\n', 0, 0); };
        QVERIFY(!isTagged());
        editor.pressToolButton("simulate");
        QVERIFY(isTagged());
        QCOMPARE(tip(), "Now in Wait.");
        const QImage waiting = below();
        editor.press("Send swing");
        QCOMPARE(tip(), "Now in Hit.");
        QVERIFY(below() != waiting);
        QCOMPARE(editor.canvas().chartScene().boxOf("f"), card);
        editor.press("Send rest");
        QVERIFY(!isTagged());
    }

    void aBreakpointIsSetOnAnIncludedState() {
        EditorWindow editor;
        openMenuOfARunningIncludedState(editor);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QCOMPARE(menu->actions().front()->text(), "Pause Here");
        click(menu, menu->actionGeometry(menu->actions().front()).center());
        QVERIFY(editor.window().current().simulator().hasBreakpoint({Breakpoint::Kind::State, "f.h"}));
    }

    void aSlowRereadingOfThePageLeavesAMenuOpen() {
        EditorWindow editor;
        openMenuOfARunningIncludedState(editor);
        const QPointer<QWidget> menu = QApplication::activePopupWidget();
        for (int thread = 0; thread < poolForLongWork().maxThreadCount(); ++thread) {
            poolForLongWork().start([] { QThread::msleep(3 * quietWorkTime.count()); });
        }
        editor.window().current().recheckOtherFiles();
        editor.problemCodes();
        QVERIFY(menu && menu->isVisible());
        menu->close();
        poolForLongWork().waitForDone();
    }

    void aRowOfTheLogOpensTheIncludedChartThatItIsAbout() {
        EditorWindow editor;
        put(editor, "duel.fsm.json", duel);
        editor.openChart(fighter);
        editor.shortcut(Qt::Key_F5, {});
        editor.press("Send swing");
        editor.clickRow("Event log", "swing", true);
        editor.clickRow("Event log", "enter");
        QCOMPARE(pageOf(editor), "f");
    }

    void nothingOnAnIncludedPageEditsTheChart() {
        EditorWindow editor;
        put(editor, "duel.fsm.json",
            replaced(duel, "`name`: `Hit`", "`name`: `Hit`, `chart`: `deep.fsm.json`"));
        put(editor, "deep.fsm.json", "`states`: [{`id`: `d`, `name`: `Deep`}]");
        editor.openChart(fighter);
        editor.clickState("Done");
        editor.shortcut(Qt::Key_C);
        lookInside(editor, "f");
        lookInside(editor, "f.h");
        QCOMPARE(pageOf(editor), "f.h");
        QWidget* viewport = editor.canvas().viewport();
        const QPoint card = rectOn(editor.canvas(), "f.h.d").center();
        drag(viewport, card, card + QPoint(40, 40));
        doubleClick(viewport, {30, viewport->height() - 30});
        VERIFY_CONTAINS(statusOf(editor), "Press Edit");
        for (const Qt::Key key : {Qt::Key_A, Qt::Key_V, Qt::Key_L, Qt::Key_Period, Qt::Key_G}) {
            editor.shortcut(key);
        }
        editor.shortcut(Qt::Key_Delete, {});
        editor.shortcut(Qt::Key_N, {});
        QCOMPARE(editor.document().undoStack().count(), 0);

        editor.shortcut(Qt::Key_Home, Qt::AltModifier);
        editor.shortcut(Qt::Key_Return);
        editor.pick("Hit");
        editor.press("Edit deep.fsm.json");
        QCOMPARE(editor.window().current().document().title(), "deep.fsm.json");
    }

    void anotherProgramsChangeReachesThePictureAndTheRun() {
        EditorWindow editor;
        put(editor, "duel.fsm.json", duel);
        editor.openChart(fighter);
        editor.shortcut(Qt::Key_F5, {});
        lookInside(editor, "f");
        put(editor, "duel.fsm.json",
            replaced(replaced(duel, "`name`: `Hit`}", "`name`: `Hit`}, {`id`: `m`, `name`: `Miss`}"),
                     "`to`: `Hit`", "`to`: `Miss`"));
        QTRY_VERIFY(shows(editor, "f.m"));
        QCOMPARE(editor.problemCodes(), Codes{"unreachable-state"});
        click(editor.canvas().viewport(), rectOn(editor.canvas(), "f.t").center());
        QVERIFY(isLit(editor, "f.m"));
    }

    void aSaveReachesUsersInTabsThatAreNotShown() {
        EditorWindow editor;
        const QString module = put(editor, "ears.fsm.json", "`events`: [`noise`], `states`: []");
        put(editor, "duel.fsm.json", std::string("`uses`: [`ears.fsm.json`], ") + duel);
        editor.openChart(replaced(fighter, "`on`: `rest`", "`on`: [`rest`, `noise`]"));
        QCOMPARE(editor.problemCodes(), Codes());
        const LiveCheck& user = editor.window().current().check();
        editor.window().openFile(module);
        editor.clickRow("Outline", "noise");
        editor.fill("Name", "sound");
        // It offers to rename in the users too.
        QVERIFY(
            editor.withDialog([&] { editor.shortcut(Qt::Key_S); }, [](QWidget& offer) { offer.close(); }));
        QTRY_VERIFY(user.latest().has(Severity::Error));
    }

    void aFileThatGoesAndComesBackIsFollowed() {
        EditorWindow editor;
        const QString path = put(editor, "duel.fsm.json", duel);
        editor.openChart(fighter);
        QCOMPARE(editor.problemCodes(), Codes());
        lookInside(editor, "f");
        QVERIFY(QFile::remove(path));
        QTRY_VERIFY(pageOf(editor).empty());
        QCOMPARE(editor.problemCodes(), Codes{"bad-structure"});
        lookInside(editor, "f");
        QCOMPARE(pageOf(editor), "");
        VERIFY_CONTAINS(statusOf(editor), "duel.fsm.json cannot be shown");
        put(editor, "duel.fsm.json", duel);
        QTRY_VERIFY(editor.problemCodes().empty());
    }

    void aCircleIsAnErrorAndOpensNoFurther() {
        EditorWindow editor;
        put(editor, "duel.fsm.json", "`states`: [{`id`: `r`, `name`: `Round`, `chart`: `chart.fsm.json`}]");
        editor.openChart(fighter);
        QCOMPARE(editor.problemCodes(), Codes{"bad-structure"});
        lookInside(editor, "f");
        lookInside(editor, "f.r");
        QCOMPARE(pageOf(editor), "f");
        VERIFY_CONTAINS(statusOf(editor), "it includes itself");
    }
};

STATEWICK_SUITE(ReuseTest)
#include "reuse_test.moc"
