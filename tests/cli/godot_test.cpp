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
    Shell m_village;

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

    static std::vector<std::string> whatTheVillagersDo() {
        return split(bytesOf(sourcePath("tests/games/godot_villager.txt")), '\n');
    }

private slots:
    void initTestCase() {
        NEEDS_GODOT();
        furnishWithDoors(m_doors);
        VERIFY_QUIET(importGodotProject(m_doors));

        m_village.copyFolder("core/ports/godot/sample", ".");
        for (const std::string chart : {"quest-giver", "guard", "chop-wood"}) {
            exportTo(m_village, "resources/examples/" + chart);
        }
        verifyCompiles(m_village);
        m_village.copy("tests/games/godot_villager.gd", "villager.gd");
        m_village.write("project.godot", m_village.read("project.godot") +
                                             withQuotes("\n[autoload]\nVillager=`*res://villager.gd`\n"));
    }

    void theNodeWorksInAScene_data() {
        QTest::addColumn<bool>("unused");
        for (const char* trial :
             {"it_starts_and_keeps_time_by_itself", "it_passes_calls_on", "the_parent_sets_it_up_in_ready",
              "properties_change_while_it_runs", "each_node_has_its_own_seed", "commands_and_hooks_may_await",
              "a_query_that_awaits_is_a_fault", "a_machine_that_cannot_run_says_why",
              "a_freed_object_is_not_called", "an_npc_that_is_freed_leaves_nothing_behind"}) {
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

    void theSampleCanBePlayed() {
        const Finished played = runGodot(m_village, {"--fixed-fps", "60", "--quit-after", "5000"});
        VERIFY_QUIET(played);
        QCOMPARE(split(played.out, '\n'), whatTheVillagersDo());
    }

    void theSampleCanBePlayedAsAnExportedGame() {
        const QString release = findGodot("godot-template-release");
        NEEDS(!release.isEmpty(), "Godot's release template");
        m_village.write("export_presets.cfg",
                        withQuotes(fmt::format("[preset.0]\nname=`Linux`\nrunnable=true\nplatform=`Linux`\n"
                                               "export_filter=`all_resources`\ninclude_filter=``\n"
                                               "exclude_filter=``\n[preset.0.options]\n"
                                               "custom_template/release=`{}`\n",
                                               release.toStdString())));
        const Shell player;
        VERIFY_QUIET(runGodot(m_village, {"--quiet", "--export-release", "Linux", player.path("village")}));
        const Finished played =
            player.runProgram(player.path("village"),
                              {"--headless", "--no-header", "--fixed-fps", "60", "--quit-after", "5000"});
        VERIFY_QUIET(played);
        QCOMPARE(split(played.out, '\n'), whatTheVillagersDo());
    }
};

STATEWICK_SUITE(GodotTest)
#include "godot_test.moc"
