#include "core/chart/chart_writer.h"
#include "core/check/machine_file.h"
#include "core/files/read_file.h"
#include "core/runtime/definition/engine_json.h"
#include "core/scenario/scenario_runner.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/exporting.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/godot.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// The main job, from an empty window to a file that a game runs.
class StoryTest : public QObject {
    Q_OBJECT

    static void addState(EditorWindow& editor, QPoint at, const QString& name) {
        doubleClick(editor.canvas().viewport(), at);
        typeText(&editor.window(), name);
        editor.shortcut(Qt::Key_Return, {});
    }

    static void dragFromHandle(EditorWindow& editor, const std::string& source, QPoint to) {
        QWidget* viewport = editor.canvas().viewport();
        moveMouse(viewport, editor.stateCentre(source));
        drag(viewport, connectHandleOn(editor.canvas(), idOf(editor.chart(), source)), to);
    }

    static void drawEdge(EditorWindow& editor, const std::string& source, const std::string& target,
                         const QString& label) {
        dragFromHandle(editor, source, editor.stateCentre(target));
        typeText(&editor.window(), label);
        editor.shortcut(Qt::Key_Return, {});
    }

    static void drawStates(EditorWindow& editor) {
        addState(editor, {90, 60}, "m0");
        addState(editor, {330, 60}, "m1");
        addState(editor, {700, 60}, "m2");
        addState(editor, {700, 230}, "m3");
        addState(editor, {150, 390}, "ty");
        addState(editor, {560, 390}, "ty1");
        const std::pair<const char*, const char*> lines[] = {{"m1", "Traveller! Have you a moment?"},
                                                             {"m2", "My amulet fell down the old well."},
                                                             {"m3", "Fetch it, and my purse is yours."},
                                                             {"ty", "My amulet! Bless you."},
                                                             {"ty1", "I will not forget this."}};
        for (const auto& [state, line] : lines) {
            editor.clickState(state);
            editor.fill("On entry", QString("say('%1')").arg(line));
        }
        editor.clickState("ty");
        editor.fill("Data for the game", QString::fromStdString(withQuotes("{`reward`: 50}")));
        editor.pressToolButton("fit");
    }

    static void drawEdges(EditorWindow& editor) {
        drawEdge(editor, "m0", "m1", "query");
        drawEdge(editor, "m1", "m2", "query");
        drawEdge(editor, "m2", "m3", "query");
        drawEdge(editor, "m3", "m1", "query");

        editor.clickState("m0");
        for (const char* state : {"m1", "m2", "m3"}) {
            editor.clickState(state, Qt::ShiftModifier);
        }
        drawEdge(editor, "m0", "ty", "received");

        editor.clickState("ty");
        drawEdge(editor, "ty", "ty1", "qeury");
        dragFromHandle(editor, "ty1",
                       rectOn(editor.canvas(), editor.chart().transitions->back()->id).center());
    }

    /// What `run --json` would print for these events.
    static std::string behaviour(const std::shared_ptr<const Program>& program, unsigned events, int count) {
        Simulation simulation(program);
        std::string lines = toText(reportToJson(simulation, simulation.start()));
        for (int sent = 0; sent < count; ++sent) {
            lines += toText(
                reportToJson(simulation, simulation.send((events >> sent & 1) != 0 ? "received" : "query")));
        }
        return lines;
    }

    static void verifyItDrivesAnNpcInGodot(EditorWindow& editor) {
        const Shell game;
        QVERIFY(editor.withDialog([&] { editor.pressToolButton("export"); },
                                  [&](QWidget& dialog) { exportAs(dialog, "Godot 4", game.path(".")); }));
        game.copy("tests/games/godot_giver.gd", "godot_giver.gd");
        game.copy("tests/games/godot_giver.tscn", "godot_giver.tscn");
        NEEDS_GODOT();
        VERIFY_QUIET(importGodotProject(game));
        const Finished played = runGodot(game, {"--quit-after", "100", "godot_giver.tscn"});
        VERIFY_QUIET(played);
        QCOMPARE(played.out.c_str(), "Traveller! Have you a moment?\nMy amulet! Bless you.\n50 gold\n"
                                     "I will not forget this.\n");
    }

private slots:
    void drawsChecksSimulatesSavesAndExportsTheQuestGiver() {
        EditorWindow editor;
        drawStates(editor);
        drawEdges(editor);
        const auto& transitions = [&editor]() -> const auto& {
            return *editor.chart().transitions;
        };
        QCOMPARE(transitions().size(), std::size_t{6});
        QCOMPARE(transitions()[4]->from, (References{"m0", "m1", "m2", "m3"}));
        QCOMPARE(transitions()[5]->from, (References{"ty", "ty1"}));

        for (const char* name : {"say", "query", "received"}) {
            QVERIFY(!editor.problemCodes().empty());
            editor.press(QString("Declare %1").arg(name));
        }
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{"unknown-name"});
        QVERIFY(editor.rowsOf("Problems")
                    .front()
                    .contains("the event 'qeury' is not declared; did you mean 'query'?"));
        editor.pressToolButton("simulate");
        QVERIFY(!editor.window().current().simulator().isOn());

        editor.clickState("m0");
        editor.clickRow("Problems", "did you mean", true);
        QVERIFY(editor.document().selection() == std::vector{Element::transition(transitions()[5]->id)});
        typeText(&editor.window(), "query");
        QCOMPARE(editor.problemCodes(), std::vector<std::string>{});

        editor.pressToolButton("simulate");
        editor.press("Send query");
        editor.press("Send query");
        QVERIFY(editor.machine().isActive("m2"));
        editor.clickLabel(4);
        editor.press("Send received");
        QCOMPARE(
            editor.rowsOf("Event log").replaceInStrings("\"", "'"),
            (QStringList{
                "0.000s | start | in m0",
                "0.000s | query | m0 → m1   ·   call say('Traveller! Have you a moment?')",
                "0.000s | query | m1 → m2   ·   call say('My amulet fell down the old well.')",
                "0.000s | received | m2 → ty   ·   call say('My amulet! Bless you.')",
                "0.000s | received | ignored in ty: nothing here listens to 'received'; m0, m1, m2, m3 do"}));
        editor.pressToolButton("design");

        const QString chartPath = editor.scratchPath("mine.fsm.json");
        const QString exportPath = editor.scratchPath("mine.json");
        QVERIFY(editor.withFileDialog([&] { editor.shortcut(Qt::Key_S); }, editor.scratchPath("mine")));
        QVERIFY(!editor.document().isModified());
        QCOMPARE(editor.chart().name, std::string("mine"));
        QCOMPARE(*readFile(chartPath.toStdString()), writeChart(editor.chart()));
        QVERIFY(editor.withDialog([&] { editor.pressToolButton("export"); },
                                  [](QWidget& dialog) { exportAs(dialog, "Engine JSON", {}); }));

        Result<Definition> exported = readEngineJson(*readFile(exportPath.toStdString()));
        QVERIFY(exported);
        QCOMPARE(toText(*exported->states[exported->tree.find("ty").state].data),
                 withQuotes("{`reward`:50}"));
        const auto mine = std::make_shared<const Program>(std::move(*exported));
        const auto shipped =
            std::make_shared<const Program>(*loadMachineFile(example("quest-giver").path)->definition);
        constexpr int length = 8;
        for (unsigned events = 0; events < 1U << length; ++events) {
            QCOMPARE(behaviour(mine, events, length), behaviour(shipped, events, length));
        }

        verifyItDrivesAnNpcInGodot(editor);

        while (editor.document().undoStack().canUndo()) {
            editor.shortcut(Qt::Key_Z);
        }
        QVERIFY(editor.chart().root->children.empty());
        QVERIFY(editor.chart().transitions->empty());
        QVERIFY(editor.chart().layout.empty());
    }
};

STATEWICK_SUITE(StoryTest)
#include "story_test.moc"
