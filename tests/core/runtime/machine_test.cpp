#include "core/base/text.h"
#include "core/runtime/machine/machine.h"
#include "tests/core/runtime/allocations.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <functional>

using namespace statewick;
using namespace statewick::test;

struct ScriptedGame : Host, Observer {
    std::function<void()> onCommand;
    std::function<void()> onFault;
    std::function<bool(StateIndex)> onLeave;
    std::optional<Value> answer;
    std::vector<std::string> faults;
    bool pauses = false;

    void command(int /*function*/, std::span<const Value> /*arguments*/) override {
        if (onCommand) {
            onCommand();
        }
    }
    std::optional<Value> query(int /*function*/, std::span<const Value> /*arguments*/) override {
        return answer;
    }
    bool mayLeave(int /*transition*/, StateIndex state) override { return !onLeave || onLeave(state); }
    void fault(const Fault& fault) override {
        faults.push_back(fault.message);
        if (onFault) {
            onFault();
        }
    }
    bool wantsPause() override { return pauses; }
};

class MachineTest : public QObject {
    Q_OBJECT

    ScriptedGame m_game;

    /// A holds A1; B and C follow. `more` gives the transitions.
    Machine started(const std::string& more) {
        Machine machine(
            programOf(
                "`variables`: [{`name`: `n`, `value`: 0}, {`name`: `t`, `value`: ``}],"
                "`events`: [`a`, `b`, {`name`: `hit`, `params`: [{`name`: `by`, `type`: `string`}]}],"
                "`host`: [{`name`: `call`}, {`name`: `ask`, `returns`: `int`}],"
                "`states`: [{`name`: `A`, `states`: [{`name`: `A1`}, {`name`: `H`, `kind`: `history`}]},"
                "           {`name`: `B`, `entry`: `n += 1`}, {`name`: `C`}]," +
                more),
            &m_game);
        machine.start();
        return machine;
    }

    static int n(const Machine& machine) { return machine.variables()[0].asInt(); }
    static std::string t(const Machine& machine) { return std::string(machine.variables()[1].text()); }

private slots:
    void init() { m_game = {}; }

    void callsFromACallbackAreQueued() {
        Machine machine =
            started("`transitions`: [{`from`: `A`, `on`: `a`, `do`: `call(); t += str(n)`, `to`: `B`},"
                    "  {`from`: `B`, `on`: `b`, `do`: `t += str(n)`},"
                    "  {`from`: `B`, `after`: 5, `to`: `C`}]");
        m_game.onCommand = [&] {
            machine.advance(5);
            machine.set("n", 7);
            QCOMPARE(machine.send("b"), Reply::Queued);
            QCOMPARE(machine.now(), 0);
        };
        QCOMPARE(machine.send("a"), Reply::Accepted);
        QCOMPARE(t(machine), "07");
        QVERIFY(machine.isActive("C"));
    }

    void aCallFromTheReportOfWrongInputIsQueuedToo() {
        Machine machine = started("`transitions`: [{`from`: `A`, `on`: `a`, `to`: `B`}]");
        m_game.onFault = [&] { QCOMPARE(machine.send("a"), Reply::Queued); };
        QCOMPARE(machine.send("nonsense"), Reply::Refused);
        QVERIFY(machine.isActive("B"));
    }

    void aCallbackMayCallAnotherMachine() {
        Machine first = started("`transitions`: [{`from`: `A`, `on`: `a`, `do`: `call()`, `to`: `B`}]");
        Machine second = started("`transitions`: [{`from`: `A`, `on`: `b`, `to`: `C`}]");
        m_game.onCommand = [&] { QCOMPARE(second.send("b"), Reply::Accepted); };
        first.send("a");
        QVERIFY(first.isActive("B") && second.isActive("C"));
    }

    void callbacksThatCallForEverAreARunaway() {
        Machine machine = started("`transitions`: [{`from`: `A`, `on`: `@tick`, `do`: `call()`}]");
        m_game.onCommand = [&] { machine.advance(1); };
        machine.advance(1);
        QCOMPARE(m_game.faults.size(), 1U);
        VERIFY_CONTAINS(m_game.faults[0], "runaway");
    }

    void pausesBetweenMicrosteps() {
        Machine machine =
            started("`transitions`: [{`from`: `A`, `after`: 5, `to`: `B`}, {`from`: `B`, `to`: `C`},"
                    "  {`from`: `C`, `on`: `a`, `do`: `t = 'heard'`}]");
        machine.setObserver(&m_game);
        m_game.pauses = true;
        machine.advance(100);
        QVERIFY(machine.isPaused() && machine.isActive("B"));
        QCOMPARE(machine.now(), 5);
        QCOMPARE(machine.send("a"), Reply::Queued);
        machine.resume();
        QVERIFY(machine.isPaused() && machine.isActive("C") && t(machine).empty());
        m_game.pauses = false;
        machine.resume();
        QVERIFY(!machine.isPaused());
        QCOMPARE(t(machine), "heard");
        QCOMPARE(machine.now(), 100);
    }

    void firesAChosenTimerWithoutMovingTheClock() {
        Machine machine = started(
            "`transitions`: [{`from`: `A`, `after`: 1, `to`: `B`}, {`from`: `A`, `after`: 9, `to`: `C`}]");
        QCOMPARE(machine.fireTimer(1), Reply::Accepted);
        QVERIFY(machine.isActive("C") && machine.timers().empty());
        QCOMPARE(machine.now(), 0);
        QCOMPARE(machine.fireTimer(0), Reply::Refused);
    }

    void theLeaveHookIsAskedInnermostFirstUnlessForced() {
        Machine machine = started("`transitions`: [{`from`: `A`, `on`: `a`, `to`: `B`},"
                                  "  {`from`: `A`, `on`: `b`, `to`: `C`, `force`: true}]");
        std::vector<std::string> asked;
        m_game.onLeave = [&](StateIndex state) {
            return asked.emplace_back(machine.program().definition().tree.name(state)) != "A";
        };
        QCOMPARE(machine.send("a"), Reply::Refused);
        QCOMPARE(machine.send("b"), Reply::Accepted);
        QCOMPARE(join(asked, " "), "A1 A");
    }

    void aCopyGoesItsOwnWayWithTheSameRandomNumbers() {
        Machine machine =
            started("`transitions`: [{`from`: `A`, `after`: 5, `do`: `n = random(9, 999999)`}]");
        Machine copy = machine;
        machine.advance(5);
        QCOMPARE(n(copy), 0);
        copy.advance(5);
        QVERIFY(n(copy) >= 9);
        QCOMPARE(n(copy), n(machine));
    }

    void wrongCallsAreFaultsThatChangeNothing() {
        Machine machine = started("`transitions`: [{`from`: `A`, `on`: `*`, `to`: `B`}]");
        const std::string before = *machine.save();
        QVERIFY(!machine.start());
        QVERIFY(!machine.set("n", "text"));
        QVERIFY(!machine.set("nothing", 1));
        QCOMPARE(machine.send(99), Reply::Refused);
        QCOMPARE(machine.send(machine.program().findEvent("hit")), Reply::Refused);
        machine.advance(-1);
        QCOMPARE(m_game.faults.size(), 6U);
        QCOMPARE(*machine.save(), before);
    }

    void doesNothingUntilItStartsWithGoodSetupValues() {
        Machine machine(programOf(
            "`variables`: [{`name`: `n`, `value`: 0}], `events`: [`a`], `states`: [{`name`: `A`}]"));
        QCOMPARE(machine.send("a"), Reply::Refused);
        QVERIFY(!machine.start({{"n", 1}, {"nothing", 2}}));
        QCOMPARE(machine.status(), Status::NotStarted);
        QCOMPARE(n(machine), 0);
        QVERIFY(machine.start({{"n", 3}}));
        QCOMPARE(n(machine), 3);
    }

    void anAnswerOfTheWrongTypeIsAFault() {
        m_game.answer = Value("text");
        const Machine machine = started("`transitions`: [{`from`: `A`, `if`: `ask == 0`, `to`: `B`}]");
        QVERIFY(machine.isActive("A"));
        VERIFY_CONTAINS(join(m_game.faults, ""), "answered 'ask' with a string");
    }

    void theSteadyStateAllocatesNothing() {
        Machine machine = started("`tickEvery`: 3, `transitions`: [{`from`: `A`, `on`: `hit`, `if`: `ask == "
                                  "0`, `to`: `B`, `push`: true,"
                                  "   `do`: `t = event.by; raise hit(by: t); send hit(by: 'x'); send hit(by: "
                                  "t) after 70 as x; call()`},"
                                  "  {`from`: `B`, `on`: `hit`, `do`: `send a after random(1, 9)`}, {`from`: "
                                  "`B`, `after`: 4, `to`: `C`},"
                                  "  {`from`: `C`, `on`: `@tick`, `to`: `H`, `forget`: true}]");
        const NamedValue params[] = {{"by", "a name too long for a short string"}};
        const auto play = [&] {
            for (int round = 0; round < 500; ++round) {
                machine.send("hit", params);
                machine.advance(10);
            }
        };
        play();
        const std::size_t before = allocationCount();
        play();
        const std::size_t after = allocationCount();
        QVERIFY(before > 0);
        QCOMPARE(after, before);
        QCOMPARE(n(machine), 1000);
    }
};

STATEWICK_SUITE(MachineTest)
#include "machine_test.moc"
