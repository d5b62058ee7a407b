#include "editor/gestures/workbench.h"
#include "editor/widgets/stored_preferences.h"
#include "tests/editor/support/input.h"
#include "tests/editor/world/world_rig.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QDockWidget>
#include <QHeaderView>
#include <QStatusBar>
#include <QTabBar>
#include <QTableView>
#include <QToolBar>

using namespace statewick;
using namespace statewick::test;

/// How the canvas and the panels share the window.
class RoomTest : public QObject {
    Q_OBJECT

    /// Taller than the canvas, so that any new fit would change the zoom.
    static constexpr const char* tall =
        "`events`: [`go`], `states`: [{`id`: `a`, `name`: `A`}, {`id`: `b`, `name`: `B`, `kind`: `final`}],"
        "`transitions`: [{`from`: `A`, `on`: `go`, `to`: `B`}],"
        "`layout`: {`a`: {`x`: 0, `y`: 0}, `b`: {`x`: 0, `y`: 800}}";

    static QRect placeOf(const QWidget& widget) {
        return {widget.mapTo(widget.window(), QPoint()), widget.size()};
    }

    static QRect stateInWindow(EditorWindow& editor, const std::string& state) {
        return rectOn(editor.canvas(), idOf(editor.chart(), state))
            .translated(placeOf(editor.canvas()).topLeft());
    }

    static int canvasPercent(EditorWindow& editor) {
        const QSize whole = editor.window().size();
        return 100 * editor.canvas().width() * editor.canvas().height() / (whole.width() * whole.height());
    }

    static double zoomOf(EditorWindow& editor) { return editor.canvas().bench().camera.zoom(); }
    static QDockWidget& dock(EditorWindow& editor, int number) {
        return *editor.window().findChildren<QDockWidget*>()[number];
    }
    static QDockWidget& reports(EditorWindow& editor) { return dock(editor, 2); }
    static QTabBar& tabBar(EditorWindow& editor, const char* name) {
        return dynamic_cast<QTabBar&>(editor.control(name));
    }

    static QList<QRect> tabPlaces(EditorWindow& editor, const char* name) {
        const QTabBar& bar = tabBar(editor, name);
        QList<QRect> places;
        for (int tab = 0; tab < bar.count(); ++tab) {
            if (bar.isTabVisible(tab)) {
                places.append(bar.tabRect(tab).translated(placeOf(bar).topLeft()));
            }
        }
        return places;
    }

    static void clickReport(EditorWindow& editor, DockPanel report) {
        QTabBar& bar = tabBar(editor, "Reports");
        click(&bar, bar.tabRect(static_cast<int>(report)).center());
    }

    static void breakTheChart(EditorWindow& editor) {
        Chart chart = editor.chart();
        chart.uses.emplace_back("missing.fsm.json");
        editor.document().apply("Break", chart);
        QCOMPARE(editor.problemCodes().size(), 1U);
    }

    static void mendTheChart(EditorWindow& editor) {
        editor.document().undo();
        QCOMPARE(editor.problemCodes().size(), 0U);
    }

    static bool allTabsAreInSight(EditorWindow& editor, const char* name) {
        const QRect bar = placeOf(tabBar(editor, name)) & editor.window().rect();
        return std::ranges::all_of(tabPlaces(editor, name),
                                   [&](const QRect& tab) { return bar.contains(tab) && tab.width() >= 24; });
    }

private slots:
    void cleanup() {
        QCursor::setPos(0, 0);
        storedPreferences().clear();
    }

    void theCanvasGetsHalfTheWindowInDesignAndInARun() {
        EditorWindow editor;
        editor.window().resize(1366, 748);
        editor.openExample("guard");
        QVERIFY(reports(editor).isHidden());
        QCOMPARE(canvasPercent(editor), 53);
        const QList<QRect> files = tabPlaces(editor, "Open charts");
        editor.shortcut(Qt::Key_F5, {});
        QVERIFY(editor.find("Event log") && !editor.find("Outline"));
        QCOMPARE(canvasPercent(editor), 50);
        QVERIFY(zoomOf(editor) > 0.85);
        QCOMPARE(tabPlaces(editor, "Open charts"), files);
        editor.shortcut(Qt::Key_F12, {});
        QCOMPARE(zoomOf(editor), 1.0);
        editor.shortcut(Qt::Key_F12, {});
        editor.shortcut(Qt::Key_F4, {});
        QVERIFY(editor.find("Outline"));
        editor.shortcut(Qt::Key_F5, Qt::ShiftModifier);
        QCOMPARE(canvasPercent(editor), 53);
    }

    void aChartThatWasAllInViewStaysSoInARun() {
        EditorWindow editor;
        editor.openChart(tall);
        editor.clickState("A");
        const QRect before = stateInWindow(editor, "B");
        editor.shortcut(Qt::Key_F5, {});
        QVERIFY(placeOf(editor.canvas()).contains(stateInWindow(editor, "A") | stateInWindow(editor, "B")));
        editor.shortcut(Qt::Key_F5, Qt::ShiftModifier);
        QCOMPARE(stateInWindow(editor, "B"), before);
    }

    void aChartThatIsZoomedInKeepsItsPlaceOnTheScreen() {
        EditorWindow editor;
        editor.openChart(tall);
        editor.canvas().zoomBy(3);
        const QRect before = stateInWindow(editor, "A");
        for (const Qt::Key key : {Qt::Key_F5, Qt::Key_F12, Qt::Key_F12}) {
            editor.shortcut(key, {});
            QCOMPARE(stateInWindow(editor, "A"), before);
        }
    }

    void problemsComeAndGoWithoutMovingTheChart() {
        EditorWindow editor;
        editor.openChart(tall);
        const QRect state = stateInWindow(editor, "A");
        const QList<QRect> tabs = tabPlaces(editor, "Reports");
        breakTheChart(editor);
        QVERIFY(editor.find("Problems"));
        QCOMPARE(stateInWindow(editor, "A"), state);
        QCOMPARE(tabPlaces(editor, "Reports"), tabs);
        mendTheChart(editor);
        QTRY_VERIFY(reports(editor).isHidden());
        QCOMPARE(stateInWindow(editor, "A"), state);
    }

    void aChartThatOpensWithProblemsIsFittedAboveThem() {
        EditorWindow editor;
        editor.openChart(std::string("`uses`: [`missing.fsm.json`], ") + tall);
        editor.problemCodes();
        QVERIFY(editor.find("Problems"));
        QVERIFY(placeOf(editor.canvas()).contains(stateInWindow(editor, "B")));
    }

    void problemsWaitTheirTurn_data() {
        QTest::addColumn<QString>("obstacle");
        for (const char* obstacle : {"a held button", "the pointer", "the selection"}) {
            QTest::newRow(obstacle) << obstacle;
        }
    }

    void problemsWaitTheirTurn() {
        QFETCH(QString, obstacle);
        EditorWindow editor;
        editor.openChart(tall);
        QWidget* view = editor.canvas().viewport();
        if (obstacle == "a held button") {
            pressMouse(view, {30, 30});
        } else if (obstacle == "the pointer") {
            QCursor::setPos(view->mapToGlobal(QPoint(30, view->height() - 30)));
        } else {
            editor.clickState("B");
        }
        breakTheChart(editor);
        QTest::qWait(500);
        QVERIFY(reports(editor).isHidden());
        if (obstacle == "a held button") {
            releaseMouse(view, {30, 30});
        }
        QCursor::setPos(0, 0);
        editor.document().select({});
        QTRY_VERIFY(editor.find("Problems"));
    }

    void whatTheUserFoldsOrOpensStaysSo() {
        EditorWindow editor;
        editor.openChart(tall);
        breakTheChart(editor);
        clickReport(editor, DockPanel::Problems);
        mendTheChart(editor);
        breakTheChart(editor);
        QTest::qWait(500);
        QVERIFY(reports(editor).isHidden());

        clickReport(editor, DockPanel::Transitions);
        mendTheChart(editor);
        QTest::qWait(1500);
        QVERIFY(editor.find("Matrix"));

        dock(editor, 1).close();
        editor.shortcut(Qt::Key_F5, {});
        QVERIFY(editor.find("Send go"));
        clickReport(editor, DockPanel::EventLog);
        editor.shortcut(Qt::Key_F5, Qt::ShiftModifier);
        QVERIFY(editor.find("Matrix") && dock(editor, 1).isHidden());
        editor.shortcut(Qt::Key_F5, {});
        QVERIFY(reports(editor).isHidden());
    }

    void sizesThatTheUserGaveAreKeptAndRemembered() {
        {
            EditorWindow editor;
            editor.openChart(tall);
            clickReport(editor, DockPanel::Tests);
            editor.window().resizeDocks({&reports(editor)}, {301}, Qt::Vertical);
            editor.window().resizeDocks({&dock(editor, 0)}, {177}, Qt::Horizontal);
            clickReport(editor, DockPanel::Tests);
            editor.shortcut(Qt::Key_F5, {});
            QCOMPARE(reports(editor).height(), 301);
            editor.shortcut(Qt::Key_F12, {});
            QVERIFY(editor.window().close());
        }
        EditorWindow editor(EditorWindow::Start::AtStartPage);
        editor.window().docks().setArrangement(storedPreferences().value("docks").toMap());
        editor.openChart(tall);
        QVERIFY(editor.window().findChild<QToolBar*>()->isVisible() && editor.find("Outline"));
        QCOMPARE(dock(editor, 0).width(), 177);
        clickReport(editor, DockPanel::Verifier);
        QCOMPARE(reports(editor).height(), 301);
    }

    void oneKeyGivesTheCanvasTheWindowAndTakesItBack() {
        EditorWindow editor;
        editor.openChart(tall);
        editor.window().resizeDocks({&dock(editor, 1)}, {333}, Qt::Horizontal);
        dock(editor, 0).close();
        editor.shortcut(Qt::Key_6, Qt::AltModifier);
        const QRect before = placeOf(editor.canvas());
        editor.shortcut(Qt::Key_F12, {});
        QCOMPARE(canvasPercent(editor), 88);
        QVERIFY(editor.canvas().hasFocus());
        QVERIFY(editor.window().findChild<QAction*>("canvas-alone")->isChecked());
        breakTheChart(editor);
        mendTheChart(editor);
        editor.shortcut(Qt::Key_F5, {});
        QCOMPARE(canvasPercent(editor), 88);
        editor.clickLabel(0);
        QVERIFY(!editor.machine().isActive("A"));
        editor.shortcut(Qt::Key_F5, Qt::ShiftModifier);
        editor.shortcut(Qt::Key_K);
        editor.pick("canvas only");
        QCOMPARE(placeOf(editor.canvas()), before);
        QVERIFY(editor.find("Matrix"));

        editor.shortcut(Qt::Key_F12, {});
        editor.shortcut(Qt::Key_3, Qt::AltModifier);
        QCOMPARE(placeOf(editor.canvas()), before);
        QVERIFY(!editor.window().findChild<QAction*>("canvas-alone")->isChecked());
    }

    void tabsKeepTheirPlaceAndHeightAndDoNotZoom() {
        EditorWindow editor;
        editor.openChart(tall);
        const QList<QRect> tabs = tabPlaces(editor, "Reports");
        const double zoom = zoomOf(editor);
        QVERIFY(zoom < 0.8);
        for (const DockPanel report : {DockPanel::Transitions, DockPanel::Problems, DockPanel::EventLog,
                                       DockPanel::Timeline, DockPanel::Tests, DockPanel::Verifier}) {
            clickReport(editor, report);
            QCOMPARE(tabPlaces(editor, "Reports"), tabs);
            QVERIFY(reports(editor).isVisible());
            QCOMPARE(reports(editor).height(), 230);
            QCOMPARE(zoomOf(editor), zoom);
        }
        clickReport(editor, DockPanel::Verifier);
        QVERIFY(reports(editor).isHidden());
        QCOMPARE(zoomOf(editor), zoom);
    }

    void theTuningTableGetsRoomForItsRows() {
        EditorWindow editor;
        editor.openExample("sentry");
        for (int time = 0; time < 2; ++time) {
            clickReport(editor, DockPanel::Tuning);
            const auto& table = dynamic_cast<QTableView&>(editor.control("Tuning"));
            QCOMPARE(table.model()->rowCount(), 9);
            QVERIFY(table.viewport()->height() >= table.verticalHeader()->length());
            clickReport(editor, DockPanel::Transitions);
            QCOMPARE(reports(editor).height(), 230);
        }
        editor.window().resize(1366, 500);
        clickReport(editor, DockPanel::Tuning);
        QCOMPARE(reports(editor).height(), 250);
        editor.window().resizeDocks({&reports(editor)}, {180}, Qt::Vertical);
        clickReport(editor, DockPanel::Transitions);
        clickReport(editor, DockPanel::Tuning);
        QCOMPARE(reports(editor).height(), 180);
    }

    void aRunsLogIsLowUntilTheUserChoosesATab() {
        EditorWindow editor;
        editor.openChart(tall);
        editor.shortcut(Qt::Key_F5, {});
        QCOMPARE(reports(editor).height(), 153);
        const QList<QRect> tabs = tabPlaces(editor, "Reports");
        const double zoom = zoomOf(editor);
        for (const DockPanel report : {DockPanel::Timeline, DockPanel::EventLog, DockPanel::Problems}) {
            clickReport(editor, report);
            QCOMPARE(reports(editor).height(), 230);
            QCOMPARE(tabPlaces(editor, "Reports"), tabs);
            QCOMPARE(zoomOf(editor), zoom);
        }
        clickReport(editor, DockPanel::EventLog);
        editor.shortcut(Qt::Key_F12, {});
        editor.shortcut(Qt::Key_F12, {});
        QCOMPARE(reports(editor).height(), 230);
    }

    void aChartSlidesIntoFreeRoomWhenATabIsOpened() {
        EditorWindow editor;
        editor.openChart(QString(tall).replace("800", "320").toStdString());
        clickReport(editor, DockPanel::Problems);
        QCOMPARE(zoomOf(editor), 1.0);
        QVERIFY(placeOf(editor.canvas()).contains(stateInWindow(editor, "A") | stateInWindow(editor, "B")));
    }

    void aTabDoesNotZoomAWorld() {
        WorldRig rig;
        rig.writeJson(
            "tall.world.json",
            "{`statewickWorld`: 1, `grid`: {`width`: 4, `height`: 30}, `templates`: {}, `agents`: []}");
        rig.openWorld("tall");
        QCOMPARE(rig.file().grid.height, 30);
        rig.shortcut(Qt::Key_0);
        const double cell = rig.page().grid().frame().cellSize;
        const int height = rig.page().height();
        clickReport(rig, reports(rig).isHidden() ? DockPanel::EventLog : DockPanel::Problems);
        QVERIFY(rig.page().height() != height);
        QCOMPARE(rig.page().grid().frame().cellSize, cell);
        rig.shortcut(Qt::Key_0);
        QVERIFY(rig.page().grid().frame().cellSize != cell);
    }

    void noTabIsOutOfSight() {
        EditorWindow editor;
        for (int files = 1; files < 16; ++files) {
            editor.window().newChart();
        }
        QVERIFY(allTabsAreInSight(editor, "Open charts"));
        const QList<QRect> files = tabPlaces(editor, "Open charts");
        click(&editor.window(), files[3].center());
        QCOMPARE(tabBar(editor, "Open charts").currentIndex(), 3);
        QCOMPARE(tabPlaces(editor, "Open charts"), files);

        WorldRig rig("meadow");
        rig.window().resize(900, 500);
        QVERIFY(allTabsAreInSight(rig, "Beside the grid"));
        rig.openExample("guard");
        rig.window().resize(683, 360);
        QVERIFY(allTabsAreInSight(rig, "Reports"));
    }

    void messagesAndBannersMoveNothing() {
        EditorWindow editor;
        editor.openChart(tall);
        editor.window().newChart();
        editor.shortcut(Qt::Key_Tab);
        const QList<QRect> files = tabPlaces(editor, "Open charts");
        const QRect state = stateInWindow(editor, "A");
        const int height = editor.canvas().height();
        QVERIFY(QFile::remove(editor.scratchPath("chart.fsm.json")));
        QTRY_VERIFY(editor.canvas().height() < height);
        QCOMPARE(stateInWindow(editor, "A"), state);
        editor.fill("Name", "Edited");
        QCOMPARE(tabPlaces(editor, "Open charts"), files);

        editor.shortcut(Qt::Key_F5, {});
        const QRect canvas = placeOf(editor.canvas());
        const QList<QRect> tabs = tabPlaces(editor, "Reports");
        editor.press("Send go");
        editor.clickRow("Event log", "start");
        editor.window().statusBar()->showMessage("Kept as " + QString("a long path ").repeated(40));
        QVERIFY(editor.showsText("Rewound. Whatever") && editor.showsText("Kept as"));
        QCOMPARE(placeOf(editor.canvas()), canvas);
        QCOMPARE(tabPlaces(editor, "Reports"), tabs);
        QCOMPARE(tabPlaces(editor, "Open charts"), files);
    }
};

STATEWICK_SUITE(RoomTest)
#include "room_test.moc"
