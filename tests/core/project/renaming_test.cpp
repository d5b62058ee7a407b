#include "core/chart/chart_writer.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/compare/records.h"
#include "core/debug/chart_tests.h"
#include "core/project/moving.h"
#include "core/project/renaming/chart_renaming.h"
#include "core/world/debug/world_tests.h"
#include "core/world/world_check.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <filesystem>

using namespace statewick;
using namespace statewick::test;

class RenamingTest : public QObject {
    Q_OBJECT

    using Texts = std::vector<std::string>;

    std::optional<QTemporaryDir> m_folder;

    std::string pathOf(const std::string& name) const {
        return m_folder->filePath(QString::fromStdString(name)).toStdString();
    }
    void write(const std::string& name, const std::string& text) const {
        writeScratch(*m_folder, name, withQuotes(text));
    }
    void writeChartOf(const std::string& name, const std::string& members) const {
        write(name, writeChart(chartOf(members)));
    }
    std::string read(const std::string& name) const { return bytesOf(pathOf(name)); }
    Project project() const { return *Project::load({pathOf("")}); }

    /// The refusal, or "".
    std::string rename(const std::string& chart, const std::string& from, const std::string& to) const {
        const Project all = project();
        const Result<Renamed> found = findRenamed(all, *all.find(pathOf(chart)), from);
        const Result<ProjectEdit> edit = found ? planRename(all, *found, to) : found.error();
        return edit ? changeTogether(edit->files).value_or(Error()).message : edit.error().message;
    }

    static Texts failuresIn(const Project& all, const Project::Files& scenarios) {
        Texts failures;
        for (const ProjectFile* file : scenarios) {
            const ProjectFile& subject = *all.target(file->links.at(0));
            const std::vector<ScenarioText> one{{file->path, file->text}};
            const auto never = [] { return false; };
            const TestReport report = subject.chart
                                          ? runChartTests(std::make_shared<const Program>(
                                                              compileInProject(all, subject).definition),
                                                          one, never)
                                          : runWorldTests(loadWorld(subject.path)->plan, one, never);
            std::ranges::transform(report.scenarios.at(0).failures, std::back_inserter(failures),
                                   &Error::toString);
        }
        return failures;
    }

    Texts failures() const {
        const Project all = project();
        Project::Files scenarios = all.files();
        std::erase_if(scenarios, [](const ProjectFile* file) { return file->kind != FileKind::Scenario; });
        return failuresIn(all, scenarios);
    }

private slots:
    void init() {
        m_folder.emplace();
        writeChartOf(
            "shared/senses.fsm.json",
            "`enums`: [{`name`: `Mood`, `values`: [`calm`, `angry`]}], `variables`: [{`name`: `mood`, "
            "`type`: `Mood`, `input`: true}],"
            "`events`: [{`name`: `hit`, `params`: [{`name`: `damage`, `type`: `int`}]}], `host`: [{`name`: "
            "`say`, `params`: [{`name`: `text`, `type`: `string`, `translate`: true}]}], `states`: []");
        writeChartOf("blow.fsm.json",
                     "`variables`: [{`name`: `swings`, `value`: 0, `local`: true}], `constants`: [{`name`: "
                     "`power`, `value`: 1}],"
                     "`states`: [{`name`: `Wind`, `entry`: `swings += power`}, {`name`: `Land`}], "
                     "`transitions`: [{`from`: `Wind`, `after`: `1s`, `if`: `!in(Idle)`, `to`: `Land`}]");
        writeChartOf(
            "guard.fsm.json",
            "`uses`: [`shared/senses.fsm.json`], `variants`: [{`name`: `cross`, `values`: {`mood`: "
            "`angry`}}],"
            "`states`: [{`name`: `Idle`}, {`name`: `Jab`, `chart`: `blow.fsm.json`, `with`: {`power`: `3`}}],"
            "`transitions`: [{`from`: `Idle`, `on`: `hit`, `if`: `event.damage > 1`, `do`: `say('I am "
            "{mood}')`, `to`: `Jab`}, {`from`: `Jab/Land`, `after`: `1s`, `to`: `Idle`}]");
        writeChartOf("archer.fsm.json", "`events`: [{`name`: `hit`, `params`: [{`name`: `damage`, `type`: "
                                        "`int`}]}, `shoot`], `variables`: [{`name`: `foe`, `type`: `agent`}],"
                                        "`states`: [{`name`: `Idle`}], `transitions`: [{`from`: `Idle`, "
                                        "`on`: `shoot`, `do`: `send hit(damage: 2) to foe`}]");
        writeChartOf("stranger.fsm.json", "`events`: [`hit`], `states`: [{`name`: `Idle`}], `transitions`: "
                                          "[{`from`: `Idle`, `on`: `hit`}]");
        write("camp.world.json", "{`statewickWorld`: 2, `templates`: {`guard`: `guard.fsm.json`, `archer`: "
                                 "`archer.fsm.json`}, `agents`: [ // two\n"
                                 "{`name`: `bob`, `template`: `guard`, `variant`: `cross`, `setup`: {`mood`: "
                                 "`calm`}}, {`name`: `al`, `template`: `archer`, `setup`: {`foe`: `bob`}}]}");
        write("tests/guard.scenario", "chart ../guard.fsm.json # hit\r\nvariant cross\r\nsend hit(damage: "
                                      "2)\r\nexpect called say('I am angry')\r\n"
                                      "expect in(Jab/Wind) && Jab.swings == 3 && mood == Mood.angry && "
                                      "elapsed(Wind) == 0\r\nwait 1s\r\nexpect in(Land)\r\njump Idle\r\n");
        write("tests/camp.scenario",
              "chart ../camp.world.json\nspawn guard as sue variant cross\nal: send shoot\nbob: expect "
              "in(Wind) && mood == Mood.calm\nsue: send hit(damage: 0)\nsue: expect in(Idle)\n");
        writeChartOf("player.fsm.json",
                     "`events`: [{`name`: `say`, `params`: [{`name`: `text`, `type`: `string`}]}], "
                     "`variables`: [{`name`: `heard`, `value`: 0}], `states`: [{`name`: `Here`}]");
        write("duel.balance.json",
              "{`statewickBalance`: 1, `chart`: `guard.fsm.json`, `game`: "
              "`player.fsm.json`, `until`: `in(Land)`, `variants`: [`cross`], `sweep`: "
              "{`power`: [1, 2]}, `measures`: {`n`: `game.heard + Jab.swings`, `here`: `in(game/Here)`}}");
        write("raid.balance.json",
              "{`statewickBalance`: 1, `chart`: `camp.world.json`, `game`: `player.fsm.json`, `variants`: "
              "[`cross`], "
              "`sweep`: {`guard.mood`: [`calm`], `game.heard`: [1]}, `until`: `in(bob/Land)`, `measures`: "
              "{`m`: `bob.mood == 'x'`, `n`: `count(guard, in(Idle))`}}");
    }

    void followsANameIntoEveryKindOfFile_data() {
        QTest::addColumn<QStringList>("words");
        QTest::newRow("a module's event") << QStringList{"shared/senses.fsm.json", "hit", "struck",
                                                         "archer.fsm.json", "send struck(damage: 2)"};
        QTest::newRow("a param") << QStringList{"guard.fsm.json", "hit.damage", "harm", "archer.fsm.json",
                                                "send hit(harm: 2)"};
        QTest::newRow("a variable") << QStringList{
            "guard.fsm.json", "mood", "temper", "camp.world.json",
            "[ // two\n{`name`: `bob`, `template`: `guard`, `variant`: `cross`, `setup`: {`temper`: `calm`}"};
        QTest::newRow("a value") << QStringList{"guard.fsm.json", "Mood.calm", "at ease", "camp.world.json",
                                                "{`mood`: `at ease`}"};
        QTest::newRow("an enum") << QStringList{"guard.fsm.json", "Mood", "Temper", "tests/camp.scenario",
                                                "mood == Temper.calm"};
        QTest::newRow("a game call") << QStringList{"guard.fsm.json", "say", "speak", "player.fsm.json",
                                                    "`name`: `speak`"};
        QTest::newRow("a copy's constant")
            << QStringList{"blow.fsm.json", "power", "force", "guard.fsm.json", "`with`: {`force`: `3`}"};
        QTest::newRow("a local") << QStringList{"blow.fsm.json", "swings", "blows", "duel.balance.json",
                                                "game.heard + Jab.blows"};
        QTest::newRow("a stand-in's variable")
            << QStringList{"player.fsm.json", "heard", "told", "duel.balance.json", "game.told + Jab.swings"};
        QTest::newRow("a stand-in's param")
            << QStringList{"player.fsm.json", "say.text", "line", "shared/senses.fsm.json", "`name`: `line`"};
        QTest::newRow("a stand-in's state")
            << QStringList{"player.fsm.json", "Here", "There", "duel.balance.json", "in(game/There)"};
        QTest::newRow("a stand-in's sweep")
            << QStringList{"player.fsm.json", "heard", "told", "raid.balance.json", "`game.told`: [1]"};
        QTest::newRow("an agent's variable")
            << QStringList{"guard.fsm.json", "mood", "temper", "raid.balance.json", "bob.temper =="};
        QTest::newRow("a template's sweep") << QStringList{"guard.fsm.json", "mood", "temper",
                                                           "raid.balance.json", "`guard.temper`: [`calm`]"};
        QTest::newRow("an agent's state")
            << QStringList{"guard.fsm.json", "Land", "Hit", "raid.balance.json", "in(bob/Hit)"};
        QTest::newRow("a state that is counted")
            << QStringList{"guard.fsm.json", "Idle", "Rest", "raid.balance.json", "count(guard, in(Rest))"};
        QTest::newRow("a template's variant")
            << QStringList{"guard.fsm.json", "cross", "sour", "raid.balance.json", "[`sour`]"};
        QTest::newRow("an included state")
            << QStringList{"guard.fsm.json", "Land", "Hit home", "guard.fsm.json", "`from`: `Jab/Hit home`"};
        QTest::newRow("an including state") << QStringList{
            "guard.fsm.json", "Jab", "Poke", "tests/guard.scenario", "in(Poke/Wind) && Poke.swings"};
        QTest::newRow("a state that an included chart names")
            << QStringList{"guard.fsm.json", "Idle", "Rest", "blow.fsm.json", "!in(Rest)"};
        QTest::newRow("a name that another state has")
            << QStringList{"guard.fsm.json", "Jab", "Wind", "tests/camp.scenario", "in(Wind/Wind)"};
        QTest::newRow("a variant") << QStringList{"guard.fsm.json", "cross", "very cross",
                                                  "tests/camp.scenario", "sue variant `very cross`"};
    }

    void followsANameIntoEveryKindOfFile() {
        QFETCH(QStringList, words);
        const std::string stranger = read("stranger.fsm.json");
        QCOMPARE(failures(), Texts());
        QCOMPARE(rename(words[0].toStdString(), words[1].toStdString(), words[2].toStdString()), "");
        QCOMPARE(failures(), Texts());
        VERIFY_CONTAINS(read(words[3].toStdString()), withQuotes(words[4].toStdString()));
        VERIFY_CONTAINS(read("tests/guard.scenario"), "# hit");
        QCOMPARE(read("stranger.fsm.json"), stranger);
    }

    void refusesWhatWouldBreakSomething() {
        VERIFY_CONTAINS(rename("shared/senses.fsm.json", "hit", "shoot"), "already declared");
        VERIFY_CONTAINS(rename("shared/senses.fsm.json", "mood", "power"), "this chart would have an error");
        VERIFY_CONTAINS(rename("guard.fsm.json", "say", "wander"), "a meaning of its own in this world");
        VERIFY_CONTAINS(rename("guard.fsm.json", "Jab", "Quick jab"), "could not say the new name");
        for (const char* name : {"fox.fsm.json", "owl.fsm.json"}) {
            writeChartOf(name, "`constants`: [{`name`: `speed`, `value`: 1}], `states`: [{`name`: `A`}]");
        }
        write("wood.world.json", "{`statewickWorld`: 1, `templates`: {`fox`: `fox.fsm.json`, `owl`: "
                                 "`owl.fsm.json`}, `agents`: []}");
        write("wood.balance.json",
              "{`statewickBalance`: 1, `chart`: `wood.world.json`, `sweep`: {`speed`: [9]}}");
        VERIFY_CONTAINS(rename("fox.fsm.json", "speed", "pace"), "also stands for another template's");
        VERIFY_CONTAINS(rename("guard.fsm.json", "nothing", "x"), "no state or declaration called 'nothing'");
        writeChartOf("dotted.fsm.json", "`events`: [`a`, `a.b`, `Idle`], `states`: [{`name`: `Idle`}], "
                                        "`transitions`: [{`from`: `Idle`, `on`: `a`}]");
        VERIFY_CONTAINS(rename("dotted.fsm.json", "a.b", "c"), "would behave otherwise");
        VERIFY_CONTAINS(rename("dotted.fsm.json", "Idle", "c"), "--kind event or --kind state");
        write("broken.fsm.json", "{`uses`: [`shared/senses.fsm.json`], `on`: `hit`");
        VERIFY_CONTAINS(rename("shared/senses.fsm.json", "hit", "struck"),
                        "may use the name, and cannot be read");
    }

    void otherFilesFollowTheRenamesOfASave() {
        const Project before = project();
        const ProjectFile& module = *before.find(pathOf("shared/senses.fsm.json"));
        Declaration event = module.chart->chart.declared(DeclarationKind::Event)[0];
        event.name = "struck";
        event.params[0].name = "harm";
        const Chart saved = *updateDeclaration(module.chart->chart, DeclarationKind::Event, 0, event);
        write("shared/senses.fsm.json", writeChart(saved));
        QVERIFY(!changeTogether(planFollowingRenames(before, module, saved)->files));
        VERIFY_CONTAINS(read("tests/guard.scenario"), "send struck(harm: 2)");
        QCOMPARE(failures(), Texts());
    }

    void aMovedFileKeepsItsLinksAndTheMoveCanBeTakenBack() {
        std::filesystem::create_directory(pathOf("far # away"));
        for (const char* name : {"guard.fsm.json", "shared/senses.fsm.json", "blow.fsm.json",
                                 "camp.world.json", "tests/guard.scenario", "duel.balance.json"}) {
            const Project before = project();
            const std::string place =
                pathOf("far # away/new-" + std::filesystem::path(name).filename().string());
            const ProjectEdit edit = *planMove(before, *before.find(pathOf(name)), place);
            QVERIFY(!changeTogether(edit.files));
            const Project after = project();
            QCOMPARE(after.files().size(), before.files().size());
            for (const ProjectFile* file : after.files()) {
                QVERIFY2(std::ranges::all_of(file->links,
                                             [&after](const FileLink& link) { return after.target(link); }),
                         file->text.c_str());
            }
            QCOMPARE(failures(), Texts());
            QVERIFY(!changeTogether(edit.reversed()));
            QVERIFY(std::ranges::equal(project().files(), before.files(), {}, &ProjectFile::bytes,
                                       &ProjectFile::bytes));
        }
    }

    /// Every third name of the examples, one after another.
    void everyScenarioPassesAfterAnyRename() {
        m_folder.emplace();
        std::filesystem::copy(sourcePath("resources/examples"), pathOf(""),
                              std::filesystem::copy_options::recursive);
        QCOMPARE(failures(), Texts());
        Project all = project();
        int count = 0;
        int renamed = 0;
        const Project original = all;
        for (const ProjectFile* file : original.files()) {
            for (const Record& record : file->chart ? recordsOf(file->chart->chart) : std::vector<Record>()) {
                // A scenario may spell out the text that a value gives.
                const bool hasAName = record.is(Element::Kind::State) || record.is(Element::Kind::Variant) ||
                                      (record.is(Element::Kind::Declaration) && record.list != "values");
                if (!hasAName || ++count % 3 != 0) {
                    continue;
                }
                const Result<ProjectEdit> edit =
                    planRename(all, {all.find(file->path), record.place}, "name" + std::to_string(count));
                VERIFY_CONTAINS(edit ? "in this world" : edit.error().toString(), "in this world");
                renamed += edit ? 1 : 0;
                QVERIFY(!edit || !changeTogether(edit->files));
                all = *Project::load({pathOf("")}, &all);
            }
        }
        QCOMPARE(failures(), Texts());
        QVERIFY(renamed > 80);
    }
};

STATEWICK_SUITE(RenamingTest)
#include "renaming_test.moc"
