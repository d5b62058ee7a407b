#include "core/base/text.h"
#include "tests/support/charts.h"
#include "tests/support/godot.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QSet>

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;

/// The addon and the sample, as `export --runtime godot` leaves them in a project, on the real engine.
class GodotTest : public QObject {
    Q_OBJECT

    Shell m_doors;
    Shell m_yard;

    static void exportTo(const Shell& project, const std::string& chart) {
        const Finished exported =
            project.runProgram(QCoreApplication::applicationDirPath() + "/statewick-cli",
                               {"export", QString::fromStdString(sourcePath(chart + ".fsm.json")),
                                "--runtime", "godot", "-o", "."});
        QVERIFY2(exported.status == 0, exported.err.c_str());
    }

    static void furnishWithDoors(const Shell& project) {
        exportTo(project, "tests/conformance/door");
        exportTo(project, "tests/games/roller");
        project.copy("tests/games/godot_node.gd", "godot_node.gd");
    }

    static Finished tryNode(const Shell& project, const QStringList& trials) {
        return runGodot(project,
                        QStringList{"--fixed-fps", "60", "--script", "godot_node.gd", "--"} + trials);
    }

    /// With every warning of the addon, and those for missing types.
    static void verifyCompiles(const Shell& project) {
        project.copy("tests/lint/compile_all.gd", "compile_all.gd");
        project.copy("tests/lint/typed.cfg", "override.cfg");
        VERIFY_QUIET(importGodotProject(project));
        VERIFY_QUIET(runGodot(project, {"--script", "compile_all.gd"}));
        QVERIFY(QFile::remove(project.path("override.cfg")) && QFile::remove(project.path("compile_all.gd")));
    }

    /// The names of the classes and enums that an export declares, but for those with our prefixes.
    static QSet<QString> plainTypeNamesIn(const Shell& project) {
        const QRegularExpression declared(R"((?:class|enum|const) (?!Sw|Statewick)([A-Z][a-z]\w*))");
        QSet<QString> names;
        for (QDirIterator files(project.path("."), {"*.gd"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString code = QString::fromStdString(bytesOf(files.next().toStdString()));
            for (const QRegularExpressionMatch& match : declared.globalMatch(code)) {
                names.insert(match.captured(1));
            }
        }
        return names;
    }

    static std::vector<std::string> theSentrysStory() {
        return split(bytesOf(sourcePath("tests/games/sentry_played.txt")), '\n');
    }

private slots:
    void initTestCase() {
        NEEDS_GODOT();
        furnishWithDoors(m_doors);
        VERIFY_QUIET(importGodotProject(m_doors));

        m_yard.copyFolder("core/ports/godot/sample", ".");
        exportTo(m_yard, "resources/examples/sentry");
        verifyCompiles(m_yard);
        m_yard.copy("tests/games/sentry_player.gd", "sentry_player.gd");
        m_yard.write("project.godot",
                     m_yard.read("project.godot") +
                         withQuotes("\n[autoload]\nSentryPlayer=`*res://sentry_player.gd`\n"));
    }

    void theNodeWorksInAScene_data() {
        QTest::addColumn<bool>("unused");
        for (const char* trial :
             {"it_starts_and_keeps_time_by_itself", "it_follows_the_pause_and_the_time_scale",
              "it_passes_calls_on", "the_parent_sets_it_up_in_ready", "properties_change_while_it_runs",
              "each_node_has_its_own_seed", "commands_and_hooks_may_await", "a_query_that_awaits_is_a_fault",
              "a_machine_that_cannot_run_says_why", "a_freed_object_is_not_called",
              "an_npc_that_is_freed_leaves_nothing_behind"}) {
            QTest::newRow(trial);
        }
    }

    void theNodeWorksInAScene() {
        const Finished tried = tryNode(m_doors, {QTest::currentDataTag()});
        VERIFY_QUIET(tried);
        QCOMPARE(tried.out.c_str(), "done\n");
    }

    void aNodeThatCannotRunSaysSoOnce() {
        const QString complaints =
            QString::fromStdString(tryNode(m_doors, {"a_host_that_lacks_a_method_is_reported_once"}).err);
        QCOMPARE(complaints.count("ERROR"), 1);
        VERIFY_CONTAINS(complaints.toStdString(), "res://door.json: the host of 'Door' lacks 'isLocked'");
    }

    void aFunctionWhoseParametersDoNotFitIsReported() {
        const std::string complaints = tryNode(m_doors, {"functions_that_do_not_fit_are_reported"}).err;
        VERIFY_CONTAINS(complaints, "Cannot convert argument 1 from String to int");
        VERIFY_CONTAINS(complaints, "Expected 0 argument");
    }

    void theGamesOwnNamesDoNotClash_data() {
        QTest::addColumn<bool>("areAutoloads");
        QTest::newRow("classes") << false;
        QTest::newRow("autoloads") << true;
    }

    void theGamesOwnNamesDoNotClash() {
        QFETCH(bool, areAutoloads);
        const Shell project;
        exportTo(project, "tests/conformance/door");
        const QSet<QString> ours = plainTypeNamesIn(project);
        QVERIFY(ours.contains("Clock") && ours.contains("Host"));
        std::string settings = "config_version=5\n[autoload]\n";
        for (const QString& each : ours + QSet<QString>{"State", "Event", "Machine", "Chart", "Kind"}) {
            const std::string name = each.toStdString();
            project.write(name + ".gd", (areAutoloads ? "" : "class_name " + name + '\n') + "extends Node\n");
            settings += areAutoloads ? withQuotes(fmt::format("{0}=`*res://{0}.gd`\n", name)) : "";
        }
        project.write("project.godot", settings);
        project.write("porter.gd", withQuotes("extends `door_bindings.gd`.Host\n"));
        verifyCompiles(project);

        furnishWithDoors(project);
        const Finished tried = tryNode(project, {"it_starts_and_keeps_time_by_itself", "it_passes_calls_on"});
        VERIFY_QUIET(tried);
        QCOMPARE(tried.out.c_str(), "done\n");
    }

    void theEditorShowsTheChartAndWritesItsHost() {
        const Shell project;
        exportTo(project, "resources/examples/sentry");
        project.write(
            "charts/awkward.fsm.json",
            withQuotes("{`statewick`: 2, `states`: [{`name`: `A`}], `host`: [{`name`: `class`}, "
                       "{`name`: `self_`}, {`name`: `PI`}, {`name`: `Größe`, `returns`: `agent`, `params`: "
                       "[{`name`: `for`, `type`: `int`}, {`name`: `For`, `type`: `string`}]}]}"));
        QCOMPARE(project.run("export charts/awkward.fsm.json --runtime godot -o .").status, 0);
        project.copy("tests/games/godot_inspector.gd", "addons/trial/trial.gd");
        project.write(
            "addons/trial/plugin.cfg",
            withQuotes(
                "[plugin]\nname=`Trial`\ndescription=``\nauthor=``\nversion=`1`\nscript=`trial.gd`\n"));
        project.write("project.godot", withQuotes("config_version=5\n[editor_plugins]\nenabled="
                                                  "PackedStringArray(`res://addons/trial/plugin.cfg`)\n"));
        project.write(
            "program",
            "#!/bin/sh\necho \"$1\" >\"$0.txt\" && mv \"$0.txt\" \"$(dirname \"$0\")/opened.txt\"\n");
        QVERIFY(QFile::setPermissions(project.path("program"), QFile::ReadOwner | QFile::ExeOwner));
        const Finished tried = project.runProgram("env", {"PROGRAM=" + project.path("program"), findGodot(),
                                                          "--headless", "--editor", "--quit-after", "3000"});
        VERIFY_QUIET(tried);
        QVERIFY2(tried.out.find("done\n") != std::string::npos &&
                     tried.out.find("expected") == std::string::npos,
                 tried.out.c_str());
        QCOMPARE(project.read("opened.txt"), project.path("charts/awkward.fsm.json").toStdString() + '\n');

        project.copy("tests/games/godot_node.gd", "godot_node.gd");
        const Finished played = tryNode(project, {"a_scene_from_the_editor_runs"});
        VERIFY_QUIET(played);
        QCOMPARE(played.out.c_str(), "done\n");
    }

    void theSampleCanBePlayed() {
        const Finished played = runGodot(m_yard, {"--fixed-fps", "60", "--quit-after", "5000"});
        VERIFY_QUIET(played);
        QCOMPARE(split(played.out, '\n'), theSentrysStory());
    }

    void theSampleCanBePlayedAsAnExportedGame() {
        const QString release = findGodot("godot-template-release");
        NEEDS(!release.isEmpty(), "Godot's release template");
        m_yard.write("export_presets.cfg",
                     withQuotes(fmt::format("[preset.0]\nname=`Linux`\nrunnable=true\nplatform=`Linux`\n"
                                            "export_filter=`all_resources`\ninclude_filter=``\n"
                                            "exclude_filter=``\n[preset.0.options]\n"
                                            "custom_template/release=`{}`\n",
                                            release.toStdString())));
        const Shell player;
        VERIFY_QUIET(runGodot(m_yard, {"--quiet", "--export-release", "Linux", player.path("yard")}));
        const Finished played = player.runProgram(
            player.path("yard"), {"--headless", "--no-header", "--fixed-fps", "60", "--quit-after", "5000"});
        VERIFY_QUIET(played);
        QCOMPARE(split(played.out, '\n'), theSentrysStory());
    }
};

STATEWICK_SUITE(GodotTest)
#include "godot_test.moc"
