#include "core/base/text.h"
#include "tests/core/world/scratch_world.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class WorldCheckTest : public QObject {
    Q_OBJECT

    static std::string chartWith(const std::string& events, const std::string& transitions = {}) {
        return "`events`: [" + events +
               "], `variables`: [{`name`: `hp`, `type`: `int`, `max`: 9}, {`name`: `pal`, `type`: `agent`}],"
               "`states`: [{`name`: `A`}], `transitions`: [" +
               transitions + "]";
    }

    static std::string on(const std::string& event, const std::string& code) {
        return "{`from`: `A`, `on`: `" + event + "`, `do`: `" + code + "`},";
    }

    /// Of a cat that does this on `go`, beside a dog and a fish.
    static std::string problemsOfSending(const std::string& code, const std::string& dogEvents,
                                         const std::string& dogTransitions = {}) {
        ScratchWorld world;
        world
            .addTemplate(
                "cat",
                chartWith("`go`, {`name`: `hiss`, `params`: [{`name`: `loud`, `type`: `int`, `value`: 1}]}",
                          on("go", code)))
            .addTemplate("dog", chartWith(dogEvents, dogTransitions))
            .addTemplate("fish", chartWith(""));
        return world.problems("");
    }

private slots:
    void theExamplesHaveNotEvenAHint() {
        for (const std::string& path : sourceFiles("resources/examples", ".world.json")) {
            const Result<CheckedWorld> world = loadWorld(path);
            VERIFY_RESULT(world);
            for (const Problem& problem : world->problems) {
                QFAIL(problem.message.c_str());
            }
        }
    }

    void eachMistakeInAnAgentIsNamed() {
        ScratchWorld world;
        world.addTemplate("dog", chartWith(""));
        const std::pair<const char*, const char*> mistakes[] = {
            {"`at`: [9, 9], `setup`: {`pal`: `rex`, `hp`: 9}", ""},
            {"`at`: [10, 0]",
             "bad-structure: agent rex: the cell [10, 0] is off the grid; choose one from [0, 0] to [9, 9]"},
            {"`at`: [0, -1]",
             "bad-structure: agent rex: the cell [0, -1] is off the grid; choose one from [0, 0] to [9, 9]"},
            {"`setup`: {`hpp`: 1}", "unknown-name: agent rex: unknown variable 'hpp'; did you mean 'hp'?"},
            {"`setup`: {`hp`: 1.5}", "type: agent rex: 'hp' cannot start as '1.5'; give it an int"},
            {"`setup`: {`hp`: 12}", "surprise: agent rex: 'hp' starts as 9, the nearest in its range; write "
                                    "that, or widen the range"},
            {"`setup`: {`pal`: `tom`}",
             "unknown-name: agent rex: unknown agent 'tom'; name one of this world, or write null"},
            {"`tickOffset`: 5", "surprise: agent rex: 'tickOffset' does nothing, because the chart has no "
                                "'tickEvery'; give it one"},
            {"`colour`: 5", "unknown-key: the world: unknown key 'colour'; check its spelling, or remove it"},
            {"`count`: 2}, {`name`: `rex2`, `template`: `dog`",
             "duplicate-name: agent rex2: another agent is called 'rex2' too; rename one"},
            {"}, {`name`: `tom`, `template`: `dgo`",
             "unknown-name: agent tom: unknown template 'dgo'; did you mean 'dog'?"},
            {"`at`: [1]",
             "unreadable: 'at' of an agent cannot be a list; write two whole numbers, [column, row]"},
            {"`count`: -1", "unreadable: 'count' of an agent cannot be the number '-1'; write a whole number "
                            "from 0 to 500000"},
            {"`count`: 500000}, {`name`: `x`, `template`: `dog`",
             "unreadable: this world has more than the limit of 500,000 agents; use fewer"}};
        for (const auto& [keys, problems] : mistakes) {
            QCOMPARE(world.problems(std::string("{`name`: `rex`, `template`: `dog`, ") + keys + '}'),
                     problems);
        }
        QVERIFY(world.check("{`name`: `rex`, `template`: `dog`, `at`: [10, 0]}")->problems.front().position ==
                (Position{3, 53}));
    }

    void aTemplateMustBeAChartThatRuns() {
        ScratchWorld world;
        world.addTemplate("module", "`states`: []")
            .addTemplate("wrong", "`states`: [{`name`: `A`, `entry`: `x = 1`}]");
        world.templates.emplace_back("`lost`: `lost.fsm.json`, `own`: `test.world.json`");
        const std::string problems = world.problems("{`name`: `a`, `template`: `lost`}");
        QCOMPARE(split(problems, '\n').size(), 4U);
        VERIFY_CONTAINS(problems, "template module: 'module.fsm.json' is a module");
        VERIFY_CONTAINS(problems, "unknown-name: A: ");
        VERIFY_CONTAINS(problems, "template lost: its chart 'lost.fsm.json' cannot be read");
        VERIFY_CONTAINS(problems, "this is a world");
    }

    void theWorldsFunctionsMustBeDeclaredAndCalledRightly() {
        ScratchWorld world;
        writeScratch(world.folder, "a.fsm.json",
                     withQuotes("{`statewick`: 1, `states`: [{`name`: `A`, `leaveIf`: `nearest`}], `host`: "
                                "[{`name`: `nearest`, `returns`: `bool`}]}"));
        world.templates.emplace_back("`a`: `a.fsm.json`");
        QCOMPARE(world.problems(""), "type: template a: a world answers 'nearest' itself; declare it as "
                                     "nearest(template: string) returns agent, or rename it");
        QCOMPARE(problemsOfSending("spawn('dgo')", ""),
                 "unknown-name: template cat: unknown template 'dgo'; did you mean 'dog'?");
    }

    void aMessageThatItsReceiverCannotTakeIsAProblem() {
        const std::string hiss = "{`name`: `hiss`, `params`: [{`name`: `loud`, `type`: `float`}]}";
        const std::string noSuchEvent =
            "it sends 'hiss' to 'dog', which cannot take it: it has no such event; declare it there";
        QCOMPARE(problemsOfSending("send hiss to nearest('dog')", hiss), "");
        QCOMPARE(problemsOfSending("send hiss to nearest('dog')", ""),
                 "unknown-name: template cat: " + noSuchEvent);
        QCOMPARE(problemsOfSending("pal = nearest('dog'); send hiss to pal", ""),
                 "unknown-name: template cat: " + noSuchEvent);
        QCOMPARE(
            problemsOfSending("send hiss to event.sender", "`go`", on("go", "send go to nearest('cat')")),
            "unknown-name: template cat: " + noSuchEvent);
        VERIFY_CONTAINS(problemsOfSending("send hiss to nearest('dog')", "`hiss`"),
                        "the event 'hiss' has no param 'loud'");
        VERIFY_CONTAINS(problemsOfSending("send go to nearest('dog')", "{`name`: `go`, `private`: true}"),
                        "the event is private there");
        QCOMPARE(problemsOfSending("send hiss to hp > 0 ? nearest('dog') : nearest('fish')", hiss),
                 "surprise: template cat: it may send 'hiss' to 'fish', which cannot take it: it has no such "
                 "event; declare it there");
    }

    void aFileAsPeopleSaveItReadsLikeACleanOne() {
        ScratchWorld world;
        world.addTemplate("dog", chartWith(""));
        const auto load = [&](const std::string& text) {
            return loadWorld(writeScratch(world.folder, "w.json", withQuotes(text)));
        };
        const Result<CheckedWorld> saved =
            load("\xEF\xBB\xBF// Dogs\r\n{`statewickWorld`: 1,\r\n`templates`: {`dog`: `dog.fsm.json`,},\r\n"
                 "`agents`: [{`name`: `Größe`, `template`: `dog`},],}\r\n");
        QVERIFY(saved && saved->plan && isWorldFile(world.folder.filePath("w.json").toStdString()));
        QCOMPARE(playWorld(saved->plan, "Größe: expect self == `Größe`").failures, "");
        VERIFY_CONTAINS(load("{`statewickWorld`: 3}").error().message, "newer than this program's 2");
    }
};

STATEWICK_SUITE(WorldCheckTest)
#include "world_check_test.moc"
