// What the conformance suite's random trials do not ask of a recording, a reload and shortening.
#include "core/base/text.h"
#include "core/debug/shortening.h"
#include "core/runtime/definition/engine_json.h"
#include "core/runtime/game/game_machine.h"
#include "core/scenario/scenario_runner.h"
#include "tests/link/test_game.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <cmath>
#include <random>

using namespace statewick;
using namespace statewick::test;

class RecordingTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> failuresOf(const std::shared_ptr<const Program>& program,
                                               const std::string& scenario) {
        std::vector<std::string> failures;
        Simulation simulation(program);
        ScenarioRunner runner(simulation, "",
                              {.failed = [&](const Error& failure) { failures.push_back(failure.message); }});
        if (const std::optional<Error> error = runner.runAll(scenario)) {
            failures.push_back(error->toString());
        }
        return failures;
    }

    static std::string shortened(const std::shared_ptr<const Program>& program, const std::string& scenario) {
        const Result<Shortened> result = shortenScenario(program, scenario, [] { return false; });
        return result ? result->text : result.error().message;
    }

    static std::shared_ptr<const Program> walker(const std::string& task, const std::string& name = "Walk") {
        return programOf("`id`: `walker`, `events`: [`go`], `host`: [{`name`: `walk`, `task`: true, "
                         "`params`: [{`name`: `to`, `type`: `int`}]}],"
                         "`states`: [{`name`: `" +
                         name + "`, `id`: `w`, `task`: `" + task +
                         "`}, {`name`: `There`, `id`: `t`}],"
                         "`transitions`: [{`from`: `" +
                         name + "`, `on`: `@done`, `to`: `There`}]");
    }

private slots:
    void holdsAnyValue() {
        const auto program = programOf("`variables`: [{`name`: `x`, `type`: `float`}, {`name`: `t`, `type`: "
                                       "`string`}, {`name`: `who`, `type`: `agent`}], `events`: [`ask`],"
                                       "`host`: [{`name`: `number`, `returns`: `float`}, {`name`: `word`, "
                                       "`returns`: `string`}, {`name`: `foe`, `returns`: `agent`}],"
                                       "`states`: [{`name`: `It's on`}], `transitions`: [{`from`: `It's on`, "
                                       "`on`: `ask`, `do`: `x = number; t = word; who = foe`}]");
        const double infinity = std::numeric_limits<double>::infinity();
        const std::vector<std::vector<Value>> answers{
            {infinity, "say \"hi\" # \\n\n\t", Value::agent("self")},
            {-infinity, "", Value::nobody()},
            {std::nan(""), "é", Value::agent("nobody")},
            {-0.0, "a", Value::agent("old wolf")},
            {5e-324, "a", Value::nobody()},
            {1e300, "a", Value::nobody()},
            {3, "a", Value::nobody()},
            {3e9, "one\r\ntwo", Value::nobody()}};
        std::size_t turn = 0;
        HostFunctions host;
        for (const int place : {0, 1, 2}) {
            host.query(program->definition().host[place].name,
                       [&, place](HostFunctions::Arguments) { return answers[turn][place]; });
        }
        const auto machine = std::move(*GameMachine::create(program, host, "the \"boss\""));
        machine->record();
        machine->start();
        for (; turn < answers.size(); ++turn) {
            machine->send("ask");
            const std::string recording = machine->recording();
            QVERIFY2(failuresOf(program, *normalizeUtf8(recording)).empty(), recording.c_str());
            // Only the carriage return needs a save.
            QCOMPARE(QString::fromStdString(recording).count("checkpoint"),
                     turn + 1 < answers.size() ? 1 : 2);
        }
    }

    void staysWithinItsLimit() {
        const auto program =
            *loadProgram(enemyExport(withQuotes("`variables`"), withQuotes("`tickEvery`: 10, `variables`")));
        HostFunctions host;
        for (const Definition::HostFunction& function : program->definition().host) {
            host.command(function.name, [](HostFunctions::Arguments) {});
        }
        int asked = 0;
        host.query("distance",
                   [&asked](HostFunctions::Arguments) { return 150 + 140 * std::sin(++asked / 300.0); });
        const auto machine = std::move(*GameMachine::create(program, host));
        machine->start();
        QCOMPARE(machine->recording().c_str(), "");
        machine->record(200);
        for (const int length : {16, 16, 3'600'000, 16}) {
            for (int frame = 0; frame < (length == 16 ? 3000 : 1); ++frame) {
                machine->advance(length);
            }
            const std::string recording = machine->recording();
            QVERIFY2(split(recording, '\n').size() < 240, recording.c_str());
            QCOMPARE(failuresOf(program, recording), std::vector<std::string>());
        }
        machine->record(0);
        QCOMPARE(machine->recording().c_str(), "");
    }

    void leadsToTheFaultFromInsideItsListener() {
        const auto program =
            programOf("`variables`: [{`name`: `n`, `type`: `int`, `value`: 2}], `events`: [`a`], `states`: "
                      "[{`name`: `A`}],"
                      "`transitions`: [{`from`: `A`, `on`: `a`, `do`: `n -= 1; log 1 / n`}]");
        const auto machine = std::move(*GameMachine::create(program));
        std::string recording;
        machine->onFault([&](const Fault&) { recording = machine->recording(); });
        machine->record();
        machine->start();
        machine->send("a");
        machine->send("a");
        const std::vector<std::string> failures = failuresOf(program, recording);
        QCOMPARE(failures.size(), 1U);
        VERIFY_CONTAINS(failures[0], "division by zero");
    }

    void anEditedChartShowsItsFirstDifference() {
        const std::string recording = bytesOf(sourcePath("tests/fixtures/frozen/enemy.recording"));
        QCOMPARE(failuresOf(*loadProgram(enemyExport()), recording), std::vector<std::string>());
        const std::vector<std::string> failures =
            failuresOf(*loadProgram(enemyExport("400ms", "900ms")), recording);
        VERIFY_CONTAINS(failures.at(0),
                        "expected in(\"Alive/Combat/Chase\"), but the machine is in Alive/Alert");
    }

    void aReloadKeepsATaskThatIsTheSame() {
        std::shared_ptr<const Program> program = walker("walk(1)");
        std::vector<std::string> heard;
        Task running;
        HostFunctions host;
        host.task("walk", [&](const Task& task, HostFunctions::Arguments to) {
            heard.push_back("walk " + toLiteral(to[0]));
            running = task;
            task.onCancel([&heard] { heard.emplace_back("cancel"); });
        });
        const auto machine = std::move(*GameMachine::create(program, host));
        machine->onEnter("There", [&](const GameMachine::Change& change) {
            heard.push_back("from " + change.source);
            heard.push_back(reloadProgram(program, writeEngineJson(walker("walk(3)")->definition()))
                                .error()
                                .message.substr(0, 49));
        });
        machine->start();
        QVERIFY(reloadProgram(program, writeEngineJson(walker("walk(2)")->definition()))->empty());
        QVERIFY(reloadProgram(program, writeEngineJson(walker("walk(2)", "Stroll")->definition()))->empty());
        QVERIFY(machine->isActive("Stroll") && &machine->machine().program() == program.get());
        running.succeed();
        QCOMPARE(heard, (std::vector<std::string>{"walk 1", "cancel", "walk 2", "from Stroll",
                                                  "a chart cannot be reloaded from inside a callback"}));
    }

    void theGamesNamesOutlastAReload() {
        const auto version = [](const std::string& variable, const std::string& state) {
            return programOf("`id`: `c`, `variables`: [" +
                             (variable.empty()
                                  ? ""
                                  : "{`name`: `" + variable + "`, `id`: `v`, `type`: `int`, `value`: 7}") +
                             "], `states`: [{`name`: `Idle`, `id`: `i`}" +
                             (state.empty() ? "" : ", {`name`: `" + state + "`, `id`: `b`}") + "]");
        };
        std::shared_ptr<const Program> program = version("hp", "Blocked");
        const auto reload = [&](const std::string& variable, const std::string& state) {
            return *reloadProgram(program, writeEngineJson(version(variable, state)->definition()));
        };
        const auto machine = std::move(*GameMachine::create(program));
        std::vector<std::string> heard;
        machine->onFault([&heard](const Fault& fault) { heard.push_back(fault.message); });
        const auto hook = [&heard](const GameMachine::Change& change) { heard.push_back(change.state); };
        machine->onEnter("Blocked", hook);
        machine->start();
        reload("life", "Stuck");
        reload("health", "Wedged");
        machine->record();
        QVERIFY(machine->set("hp", 3) && machine->jump("Blocked") && machine->isActive("Stuck"));
        QVERIFY(machine->get("life") == Value(3) && !machine->get("mana"));
        VERIFY_CONTAINS(machine->recording(), "set health = 3");
        const auto later = std::move(*GameMachine::create(program));
        QVERIFY(later->start({{"hp", 5}}) && later->get("health") == Value(5));

        machine->jump("Idle");
        QVERIFY(std::ranges::count(reload("", ""), "a hook was dropped, since the state 'Wedged' is gone") ==
                1);
        QVERIFY(machine->get("hp") == Value(7) && !machine->isActive("Blocked") && !machine->jump("Blocked"));
        machine->onEnter("Stuck", hook);
        machine->onChange("Blocked", "*", hook);
        machine->removeHook(machine->onEnter("Wedged", hook));
        QVERIFY(reload("", "").empty());
        reload("hp", "Back");
        machine->jump("Blocked");
        QCOMPARE(heard, (std::vector<std::string>{"Wedged", "unknown state 'Blocked'", "Back", "Back"}));
    }

    void shorteningKeepsWhichMachineItIs() {
        const auto program =
            programOf("`constants`: [{`name`: `n`, `type`: `int`, `value`: 1}], `variants`: [{`name`: "
                      "`rookie`, `values`: {`n`: 2}}], `states`: [{`name`: `Idle`}]");
        QCOMPARE(shortened(program, "variant rookie\nself \"wolf\"\nwait 1s\nexpect in(Idle)\n").c_str(),
                 "variant rookie\nself \"wolf\"\nexpect in(Idle)\n");
    }

    void aReloadOutlastsAMachineThatACallbackDestroys() {
        std::shared_ptr<const Program> program = walker("walk(1)");
        std::vector<std::unique_ptr<GameMachine>> machines(3);
        int started = 0;
        for (std::size_t index = 0; index < machines.size(); ++index) {
            HostFunctions host;
            host.task("walk", [&, index](const Task&, HostFunctions::Arguments to) {
                if (to[0] == Value(2) && ++started == 1) {
                    machines[(index + 1) % 3].reset();
                }
            });
            machines[index] = std::move(*GameMachine::create(program, host));
            machines[index]->start();
        }
        QVERIFY(reloadProgram(program, writeEngineJson(walker("walk(2)")->definition())));
        QCOMPARE(started, 2);
    }

    void shorteningJoinsWaitsAndKeepsTheEnd() {
        const auto program = *loadProgram(enemyExport());
        std::string scenario = "send noise\nwait 3s\nstub distance = 100.0\n";
        for (int frame = 0; frame < 400; ++frame) {
            scenario +=
                "stub distance = " + std::to_string(100 + frame % 7) + "\nwait 16ms\nexpect hp == 10\n";
        }
        const std::string text =
            shortened(program, scenario + "send hit(damage: 2)\nexpect in(Chase)\nexpect hp == 8\n");
        QVERIFY2(split(text, '\n').size() <= 8 && failuresOf(program, text).empty(), text.c_str());
        QVERIFY(text.ends_with("send hit(damage: 2)\nexpect in(Chase)\nexpect hp == 8\n"));
        // One that fails goes on failing in the same words.
        QCOMPARE(shortened(program, "wait 1s\nsend noise\nsend hit(damage: 1)\nexpect in(Flee)\n").c_str(),
                 "send noise\nexpect in(Flee)\n");
    }

    void whatIsShortenedEndsAlikeAndNeedsEachLine() {
        const auto program = *loadProgram(enemyExport());
        const char* lines[] = {"wait 250ms",          "wait 1s",
                               "send noise",          "send hit(damage: 1)",
                               "stub distance = 20",  "stub distance = 100",
                               "stub distance = 500", "set hp = 6"};
        for (unsigned seed = 0; seed < 40; ++seed) {
            std::mt19937 random(seed);
            std::string scenario;
            for (int count = 0; count < 40; ++count) {
                scenario.append(lines[random() % std::size(lines)]) += '\n';
            }
            scenario += "expect in(Dead) && hp < 0\n";
            const std::vector<std::string> wanted = failuresOf(program, scenario);
            const std::vector<std::string> kept = split(trimmed(shortened(program, scenario)), '\n');
            QCOMPARE(failuresOf(program, join(kept, "\n")), wanted);
            for (std::ptrdiff_t dropped = 0; dropped + 1 < std::ssize(kept); ++dropped) {
                std::vector<std::string> fewer = kept;
                fewer.erase(fewer.begin() + dropped);
                QVERIFY2(failuresOf(program, join(fewer, "\n")) != wanted, scenario.c_str());
            }
        }
    }
};

STATEWICK_SUITE(RecordingTest)
#include "recording_test.moc"
