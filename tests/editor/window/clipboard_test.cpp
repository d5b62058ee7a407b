#include "core/chart/chart_writer.h"
#include "core/chart/references.h"
#include "core/files/write_file.h"
#include "tests/editor/support/editor_window.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QStatusBar>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class ClipboardTest : public QObject {
    Q_OBJECT

    static constexpr const char* sample = "`events`: [`go.fast`, `see`, `other`], `variables`: [{`name`: "
                                          "`hp`, `type`: `int`}, {`name`: `mana`, `type`: `int`}],"
                                          "`guards`: [{`name`: `fit`, `is`: `hp > 0`}],"
                                          "`states`: [{`name`: `Calm`, `initial`: `Look`, `states`: "
                                          "[{`name`: `Walk`}, {`name`: `Look`, `leaveIf`: `!in(Walk)`}]},"
                                          "           {`name`: `Fight`, `leaveIf`: `in(Look)`}],"
                                          "`transitions`: [{`from`: [`Walk`, `Fight`], `on`: `go`, `if`: "
                                          "`fit`, `to`: `Look`}, {`from`: `Walk`, `on`: `go`},"
                                          "  {`from`: `Look`, `on`: `see`, `to`: `Fight`}, {`from`: `*`, "
                                          "`on`: `other`, `do`: `mana = 1`, `to`: `Walk`}]";

    static std::vector<std::string> edgesOf(const Chart& written) {
        const Chart chart = withFullPaths(written);
        std::vector<std::string> edges;
        for (const Shared<Transition>& transition : *chart.transitions) {
            edges.push_back(join(transition->from, "+") + '>' + join(transition->to, "+"));
        }
        return edges;
    }

    static std::vector<std::string> namesOf(const Chart& chart) {
        std::vector<std::string> names;
        for (const DeclarationKind kind : declarationKinds) {
            std::ranges::transform(chart.declared(kind), std::back_inserter(names), &Declaration::name);
        }
        return names;
    }

    static State stateOf(const EditorWindow& editor, const std::string& path) {
        return *editor.document().index().findState(idOf(editor.chart(), path));
    }

private slots:
    void theCopyPointsInsideItselfAndTheOriginalKeepsItsMeaning() {
        EditorWindow editor;
        editor.openChart(sample);
        const Chart before = editor.chart();
        editor.clickState("Calm");
        editor.shortcut(Qt::Key_C);
        editor.shortcut(Qt::Key_V);

        std::vector<std::string> edges = edgesOf(before);
        edges.insert(edges.end(), {"Calm 2/Walk>Calm 2/Look", "Calm 2/Walk>"});
        QCOMPARE(edgesOf(editor.chart()), edges);
        QCOMPARE(stateOf(editor, "Calm 2/Look").leaveIf, withQuotes("!in(`Calm 2/Walk`)"));
        QCOMPARE(stateOf(editor, "Calm/Look").leaveIf, std::string("!in(Calm/Walk)"));
        QCOMPARE(stateOf(editor, "Fight").leaveIf, std::string("in(Calm/Look)"));
        const ChartIndex& index = editor.document().index();
        QVERIFY(index.initialStates(rootState) == std::vector{index.resolve("Calm")});
        QVERIFY(index.initialStates(index.resolve("Calm 2")) == std::vector{index.resolve("Calm 2/Look")});
        QCOMPARE(namesOf(editor.chart()), namesOf(before));
        for (const Id& id : before.layout.ids()) {
            QVERIFY(*editor.chart().layout.find(id) == *before.layout.find(id));
        }
        const Id copy = idOf(editor.chart(), "Calm 2");
        QVERIFY(editor.document().selection() == std::vector{Element::state(copy)});
        QVERIFY(!rectOn(editor.canvas(), copy).intersects(rectOn(editor.canvas(), idOf(before, "Calm"))));

        editor.shortcut(Qt::Key_Z);
        QCOMPARE(writeChart(editor.chart()), writeChart(before));
    }

    void anotherChartGetsTheDeclarationsThatAreUsed() {
        EditorWindow editor;
        editor.openChart(sample);
        editor.clickState("Calm");
        editor.shortcut(Qt::Key_X);
        QCOMPARE(editor.chart().root->children.size(), std::size_t{1});
        editor.shortcut(Qt::Key_N);
        editor.shortcut(Qt::Key_V);
        QCOMPARE(edgesOf(editor.chart()), (std::vector<std::string>{"Calm/Walk>Calm/Look", "Calm/Walk>"}));
        QCOMPARE(namesOf(editor.chart()), (std::vector<std::string>{"hp", "go.fast", "fit"}));
        QCOMPARE(editor.problemCodes(), (std::vector<std::string>{"unreachable-state", "dead-end"}));
    }

    void aGuardThatMeansSomethingElseComesInUnderAnotherName_data() {
        QTest::addColumn<bool>("isFromAModule");
        QTest::newRow("the chart's own") << false;
        QTest::newRow("a module's") << true;
    }

    void aGuardThatMeansSomethingElseComesInUnderAnotherName() {
        QFETCH(bool, isFromAModule);
        EditorWindow editor;
        const auto open = [&](const std::string& name, const std::string& low, const std::string& rest) {
            const auto write = [&editor](const std::string& file, const std::string& members) {
                const QString path = editor.scratchPath(QString::fromStdString(file));
                return writeFile(path.toStdString(), withQuotes("{`statewick`: 1, " + members + "}")) ? ""
                                                                                                      : path;
            };
            std::string declared = "`events`: [`hit`], `variables`: [{`name`: `hp`, `type`: `int`}],"
                                   "`guards`: [{`name`: `low`, `is`: `" +
                                   low + "`}]";
            if (isFromAModule) {
                write(name + "-module.fsm.json", declared + ", `states`: []");
                declared = "`uses`: [`" + name + "-module.fsm.json`]";
            }
            editor.window().openFile(write(name + ".fsm.json", declared + ", " + rest));
            editor.problemCodes();
        };
        open("wolf", "hp < 3",
             "`states`: [{`name`: `Hunt`}], `transitions`: [{`from`: `Hunt`, `on`: `hit`, `if`: `low`}]");
        editor.clickState("Hunt");
        editor.shortcut(Qt::Key_C);
        open("bear", "hp < 50",
             "`states`: [{`name`: `Roam`}], `transitions`: [{`from`: `Roam`, `on`: `hit`, `if`: `low`}]");
        editor.shortcut(Qt::Key_V);

        VERIFY_CONTAINS(editor.window().statusBar()->currentMessage().toStdString(), "low is now low2");
        editor.shortcut(Qt::Key_V);

        std::vector<std::string> guards;
        for (const Shared<Transition>& transition : *editor.chart().transitions) {
            guards.push_back(transition->guard);
        }
        for (const Declaration& guard : editor.chart().declared(DeclarationKind::Guard)) {
            guards.push_back(guard.name + ": " + guard.code);
        }
        std::vector<std::string> expected{"low", "low2", "low2", "low: hp < 50", "low2: hp < 3"};
        if (isFromAModule) {
            std::erase(expected, "low: hp < 50");
        }
        QCOMPARE(guards, expected);
        editor.problemCodes();
        QVERIFY(editor.window().current().check().latest().canRun());
    }

    void duplicatingStaysInTheParentAndSparesTheClipboard() {
        EditorWindow editor;
        editor.openChart(sample);
        QGuiApplication::clipboard()->setText("not a chart");
        editor.clickState("Look");
        editor.shortcut(Qt::Key_D);
        QCOMPARE(stateOf(editor, "Calm/Look 2").leaveIf, std::string("!in(Walk)"));
        const Chart before = editor.chart();
        editor.shortcut(Qt::Key_V);
        QVERIFY(editor.chart() == before);
        QVERIFY(editor.window().statusBar()->currentMessage().contains("no states on the clipboard"));
    }

    void theEventLogCopiesItsRows() {
        EditorWindow editor;
        editor.openExample("raft");
        editor.pressToolButton("simulate");
        editor.press("Send walk");
        editor.clickRow("Event log", "walk");
        editor.shortcut(Qt::Key_C);
        QVERIFY(QGuiApplication::clipboard()->text().contains("walk: Beach → Forest\n"));
    }
};

STATEWICK_SUITE(ClipboardTest)
#include "clipboard_test.moc"
