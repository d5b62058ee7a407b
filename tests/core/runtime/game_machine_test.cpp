#include "core/base/text.h"
#include "core/runtime/definition/engine_json.h"
#include "core/runtime/game/game_machine.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <cmath>

using namespace statewick;
using namespace statewick::test;

class GameMachineTest : public QObject {
    Q_OBJECT

    using Change = GameMachine::Change;
    using Notes = std::vector<std::string>;

    Notes m_notes;

    Notes takeNotes() { return std::exchange(m_notes, {}); }

    /// The chart has the command `note(text)`, and the events `go`, `back` and `hit(by)`.
    std::unique_ptr<GameMachine> machineOf(const std::string& members) {
        const auto program = programOf(
            "`name`: `Npc`, `host`: [{`name`: `note`, `params`: [{`name`: `text`, `type`: `string`}]}],"
            "`events`: [`go`, `back`, {`name`: `hit`, `params`: [{`name`: `by`, `type`: `int`}]}]," +
            members);
        HostFunctions host;
        host.command("note", [this](HostFunctions::Arguments arguments) {
            m_notes.emplace_back(arguments[0].text());
        });
        std::unique_ptr<GameMachine> machine = std::move(*GameMachine::create(program, host, "ann"));
        machine->onFault([this](const Fault& fault) { m_notes.push_back(fault.message); });
        return machine;
    }

    /// A holds A1 and B holds B1, and each notes its entry or exit.
    std::unique_ptr<GameMachine> nested(const std::string& transitions) {
        return machineOf("`states`: [{`name`: `A`, `exit`: `note('exit A')`, `states`: [{`name`: `A1`, "
                         "`exit`: `note('exit A1')`}]},"
                         "  {`name`: `B`, `entry`: `note('entry B')`, `data`: {`gold`: 5},"
                         "   `states`: [{`name`: `B1`, `entry`: `note('entry B1')`}]}],"
                         "`transitions`: [" +
                         transitions + "]");
    }

    auto noting(const std::string& title) {
        return [this, title](const Change& change) {
            m_notes.push_back(title + " " + change.state);
            return true;
        };
    }

    auto notingEnds() {
        return [this](const Change& change) {
            m_notes.push_back(join({change.state, change.source, change.target, change.event}, "|"));
            return true;
        };
    }

private slots:
    void init() { m_notes.clear(); }

    void listsEveryMissingFunction() {
        const auto program =
            programOf("`name`: `Npc`, `states`: [{`name`: `A`}],"
                      "`host`: [{`name`: `a`}, {`name`: `b`, `returns`: `int`}, {`name`: `c`}]");
        HostFunctions host;
        host.command("b", [](HostFunctions::Arguments) {}).command("c", [](HostFunctions::Arguments) {});
        const auto refused = GameMachine::create(program, host);
        QVERIFY(!refused);
        QCOMPARE(refused.error().message,
                 "the host of 'Npc' lacks 'a', 'b' as a query; give it a function for each");
    }

    void loadsAnExportOrSaysWhyNot() {
        const std::string bytes = writeEngineJson(programOf("`states`: [{`name`: `A`}]")->definition());
        VERIFY_RESULT(loadProgram(bytes));
        QVERIFY(!loadProgram(bytes.substr(0, bytes.size() / 2)));
    }

    void callsHooksInOrder() {
        const auto machine = nested("{`from`: `A1`, `on`: `go`, `do`: `note('do')`, `to`: `B`}");
        machine->start();
        machine->onEnter("*", noting("enter any"));
        machine->onEnter("B", noting("enter"));
        machine->onChange("A", "B", noting("pair"));
        machine->onChange("B", "*", noting("other pair"));
        machine->onChange("*", "*", noting("change"));
        machine->onLeave("A1", noting("leave"));
        machine->onLeave("*", noting("leave any"));
        machine->subscribe(
            [this](GameMachine& rested) { m_notes.emplace_back(rested.save() ? "rest" : "busy"); });
        machine->send("go");
        QCOMPARE(takeNotes(), (Notes{"leave any A/A1", "leave A/A1", "leave any A", "exit A1", "exit A", "do",
                                     "pair B", "change B", "entry B", "entry B1", "enter B", "enter any B",
                                     "enter any B/B1", "rest"}));
        machine->send("go");
        QCOMPARE(takeNotes(), Notes());
    }

    void aVetoStopsTheAskingUnlessForced() {
        const auto machine = nested(
            "{`from`: `A`, `on`: `go`, `to`: `B`}, {`from`: `A`, `on`: `back`, `to`: `B`, `force`: true}");
        machine->start();
        machine->onLeave("A1", [](const Change&) { return false; });
        machine->onLeave("A1", noting("leave"));
        machine->onLeave("A", noting("leave"));
        QVERIFY(machine->can("go"));
        QCOMPARE(machine->send("go"), Reply::Refused);
        QCOMPARE(takeNotes(), Notes());
        QCOMPARE(machine->send("back"), Reply::Accepted);
        QCOMPARE(machine->activeLeaves(), Notes{"B/B1"});
    }

    void hooksGetTheActualEnds() {
        const auto machine = machineOf("`states`: [{`name`: `A`, `states`: [{`name`: `A1`}]}, {`name`: `B`}],"
                                       "`transitions`: [{`from`: `*`, `on`: `hit`, `to`: `B`, `push`: true},"
                                       "                {`from`: `B`, `after`: 5, `pop`: true}]");
        machine->onEnter("*", notingEnds());
        machine->onChange("*", "B", [this](const Change& change) {
            m_notes.push_back(std::string(change.params.at(0).name) + toLiteral(change.params.at(0).value));
        });
        machine->start();
        machine->send("hit", {{"by", 3}});
        machine->advance(5);
        machine->jump("B");
        QCOMPARE(takeNotes(),
                 (Notes{"A|||", "A/A1|||", "by3", "B|A/A1|B|hit", "A|B|A/A1|", "A/A1|B|A/A1|", "B|||"}));
    }

    void eachRegionsEntryHasItsOwnTransition() {
        const auto machine = machineOf(
            "`kind`: `parallel`, `states`: [{`name`: `L`, `states`: [{`name`: `a`}, {`name`: `b`}]}, "
            "{`name`: `M`},"
            "                               {`name`: `R`, `states`: [{`name`: `c`}, {`name`: `d`}]}],"
            "`transitions`: [{`from`: `c`, `on`: `go`, `to`: `d`}, {`from`: `M`, `on`: `go`}, {`from`: `a`, "
            "`on`: `go`, `to`: `b`}]");
        machine->start();
        machine->onEnter("*", notingEnds());
        machine->onChange("*", "*", noting("change"));
        machine->send("go");
        QCOMPARE(takeNotes(), (Notes{"change L/b", "change R/d", "L/b|L/a|L/b|go", "R/d|R/c|R/d|go"}));
    }

    void aHookMayCallTheMachineAndRemoveItself() {
        const auto machine =
            nested("{`from`: `A`, `on`: `go`, `to`: `B`}, {`from`: `B`, `on`: `back`, `to`: `A`}");
        machine->start();
        int rests = 0;
        machine->subscribe([&rests](GameMachine&) { ++rests; });
        const HookId hook = machine->onEnter("B", [&](const Change&) {
            machine->removeHook(hook);
            QCOMPARE(machine->send("back"), Reply::Queued);
        });
        machine->send("go");
        QVERIFY(machine->isActive("A"));
        QCOMPARE(rests, 1);
        machine->send("go");
        QVERIFY(machine->isActive("B"));
        QCOMPARE(machine->data("B")->find("gold")->toInt(), 5);
        QVERIFY(!machine->data("A") && !machine->data("nowhere"));
    }

    void aSubscriberThatNeverStopsIsARunaway() {
        const auto machine = nested("{`from`: `A`, `on`: `go`, `to`: `A`}");
        machine->start();
        std::string fault;
        machine->onFault([&fault](const Fault& heard) { fault = heard.message; });
        machine->subscribe([](GameMachine& rested) { rested.send("go"); });
        machine->send("go");
        VERIFY_CONTAINS(fault, "runaway: subscribers");
    }

    void subscribersHearOfTicksAndRestores() {
        const auto machine = machineOf("`tickEvery`: 10, `states`: [{`name`: `A`, `tick`: `note('tick')`}]");
        machine->subscribe([this](GameMachine&) { m_notes.emplace_back("rest"); });
        machine->start();
        machine->advance(9);
        machine->advance(11);
        QVERIFY(machine->restore(*machine->save()));
        QVERIFY(!machine->restore("{}"));
        QCOMPARE(takeNotes(), (Notes{"rest", "tick", "tick", "rest", "rest"}));
    }

    void aSubscriberAddedWithinACallHearsOfAllOfIt() {
        const auto program =
            programOf("`variables`: [{`name`: `n`, `value`: 0}], `events`: [`go`], `host`: [{`name`: `ask`, "
                      "`returns`: `bool`}],"
                      "`states`: [{`name`: `A`, `tick`: `n += 1`}, {`name`: `B`}],"
                      "`transitions`: [{`from`: `A`, `if`: `ask`, `to`: `B`}, {`from`: `A`, `on`: `go`}]");
        // A quiet frame, one that is not, and a transition.
        for (const int length : {16, 0, -1}) {
            std::unique_ptr<GameMachine> machine;
            bool subscribes = false;
            int heard = 0;
            HostFunctions host;
            host.query("ask", [&](HostFunctions::Arguments) {
                if (std::exchange(subscribes, false)) {
                    machine->subscribe([&heard](GameMachine&) { ++heard; });
                }
                return false;
            });
            machine = std::move(*GameMachine::create(program, host));
            machine->start();
            machine->advance(16);
            subscribes = true;
            length < 0 ? void(machine->send("go")) : machine->advance(length);
            QCOMPARE(heard, 1);
        }
    }

    void secondsCarryTheirFraction() {
        const auto machine = machineOf("`states`: [{`name`: `A`}]");
        machine->start();
        for (int frame = 0; frame < 60; ++frame) {
            machine->advanceSeconds(1.0 / 60);
        }
        QCOMPARE(machine->now(), 1000);
        for (const double wrong : {-0.5, 1e300, std::nan("")}) {
            machine->advanceSeconds(wrong);
            VERIFY_CONTAINS(takeNotes().at(0), "time cannot advance by");
        }
        machine->advanceSeconds(0.001);
        QCOMPARE(machine->now(), 1001);
    }

    void passesOnMessagesLogsAndDice() {
        const auto machine =
            machineOf("`states`: [{`name`: `A`, `entry`: `log self; send hit(by: random(1, 6)) to nobody`}]");
        machine->setDice({.random = [](int /*low*/, int high) { return high; }});
        machine->onLog([this](const Value& value) { m_notes.emplace_back(value.text()); });
        machine->onMessage(
            [this](std::string_view event, const Value& recipient, std::span<const NamedValue> params) {
                m_notes.push_back(
                    join({std::string(event), toLiteral(recipient), toLiteral(params[0].value)}, " "));
            });
        machine->start();
        QCOMPARE(machine->onEnter("Z", noting("enter")), HookId{0});
        QCOMPARE(takeNotes(), (Notes{"ann", "hit nobody 6", "unknown state 'Z'"}));
    }
};

STATEWICK_SUITE(GameMachineTest)
#include "game_machine_test.moc"
