#include "core/runtime/machine/machine.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

using namespace statewick;
using namespace statewick::test;

/// An observer that watches values makes a machine walk every tree, which the shortcuts must agree with.
class ShortcutsTest : public QObject {
    Q_OBJECT

    static constexpr std::array edgeNumbers{0, 1, -1, 2, 7, -7, 46341, 2147483646, 2147483647, -2147483647};

    static constexpr int transitionsOfRegions = 16;

    std::mt19937 m_random{1};

    template <class Items>
    auto anyOf(const Items& items) {
        return items[m_random() % std::size(items)];
    }
    std::string anyWord(const std::vector<std::string>& words) { return anyOf(words); }
    std::string anyNumber() {
        return m_random() % 5 == 0 ? anyWord({"least", "seven"}) : std::to_string(anyOf(edgeNumbers));
    }
    std::string perhaps(const std::string& operation) {
        return m_random() % 3 == 0 ? "" : operation + anyNumber();
    }

    std::string anyTest() {
        const std::string comparison = anyWord({" < ", " <= ", " > ", " >= ", " == ", " != "});
        const std::string test = anyWord({"flag", "flag == false", "small", "x" + comparison + anyNumber(),
                                          "y" + comparison + anyNumber()});
        return m_random() % 3 == 0 ? "!(" + test + ")" : test;
    }

    std::string anyAssignment() {
        const std::string value = fmt::format("({}{}{}){}", anyWord({"x", "y", anyNumber()}), perhaps(" * "),
                                              perhaps(anyWord({" + ", " - "})), perhaps(" % "));
        return anyWord({"x = " + value, "y = " + value, "y -= " + anyNumber(), "flag = true", "bump()"});
    }

    static std::shared_ptr<const Program> programWith(const std::string& guard, const std::string& block) {
        return programOf(fmt::format(
            "`variables`: [{{`name`: `x`, `value`: 0}}, {{`name`: `y`, `value`: 0, `min`: -9, `max`: 50000}},"
            "              {{`name`: `flag`, `value`: false}}],"
            "`constants`: [{{`name`: `least`, `value`: -2147483648}}, {{`name`: `seven`, `value`: 7}}],"
            "`guards`: [{{`name`: `small`, `is`: `y < 3`}}], `actions`: [{{`name`: `bump`, `do`: `x += 1`}}],"
            "`events`: [`go`], `states`: [{{`name`: `A`}}],"
            "`transitions`: [{{`from`: `A`, `on`: `go`, `if`: `{}`, `do`: `{}`}}]",
            guard, block));
    }

    /// Each block changes what the others read, so their order shows.
    std::shared_ptr<const Program> programOfRegions() {
        const auto block = [this] {
            return anyWord({"", "x = (x * 3 + 1) % 101", "x = (x * 5 + 2) % 103; y = x % 6", "y -= 1",
                            "y += 2", "x = (x + 7) % 11", "x = x + y"});
        };
        const auto state = [&](const std::string& name, const std::string& rest = "") {
            return fmt::format("{{`name`: `{}`, `entry`: `{}`{}}}", name, block(), rest);
        };
        const auto region = [&](const std::string& name) {
            const std::string inner =
                fmt::format(", `states`: [{}, {}]", state(name + "2"), state(name + "3"));
            return state(name,
                         fmt::format(", `states`: [{}, {}]", state(name + "0"), state(name + "1", inner)));
        };
        std::string transitions = "{`from`: `Out`, `on`: `go`, `to`: `Both`}";
        for (int count = 1; count < transitionsOfRegions; ++count) {
            const std::string name = anyWord({"A", "B"});
            const std::string target = count == 1 ? "Out" : name + anyWord({"0", "1", "2", "3"});
            transitions += fmt::format(", {{`from`: `{}`, `on`: `{}`, `if`: `{}`, `do`: `{}`{}}}",
                                       name + anyWord({"0", "1", "2", "3"}), anyWord({"go", "stop"}),
                                       anyWord({"y < 3", "y >= 2", "x > 20 && y != 0", "x > y"}), block(),
                                       m_random() % 5 == 0 ? "" : ", `to`: `" + target + "`");
        }
        const std::string regions =
            fmt::format(", `kind`: `parallel`, `states`: [{}, {}]", region("A"), region("B"));
        return programOf(
            fmt::format("`variables`: [{{`name`: `x`, `value`: 0}}, {{`name`: `y`, `value`: 0}}],"
                        "`events`: [`go`, `stop`], `states`: [{}, {}], `transitions`: [{}]",
                        state("Both", regions), state("Out"), transitions));
    }

private slots:
    void commonCodeHasOne() {
        const auto program =
            programWith("small and not flag", "y -= 1; x = (x + 1) % seven; flag = true; bump()");
        const Program::TransitionFacts& facts = program->transitionFacts(0);
        QVERIFY(facts.needsOnlySimpleGuard);
        QCOMPARE(facts.action.size(), 4U);
        for (const PreparedStatement& statement : facts.action) {
            QVERIFY(statement.shortcut);
        }
    }

    void giveWhatTheTreesDo() {
        Observer watcher;
        for (int round = 0; round < 500; ++round) {
            const std::string guard = anyWord({anyTest(), anyTest() + " && " + anyTest()});
            const std::string block = anyAssignment() + "; " + anyAssignment();
            Machine quick(programWith(guard, block));
            quick.start();
            Machine walked = quick;
            walked.setObserver(&watcher);
            for (int trial = 0; trial < 20; ++trial) {
                const int x = anyOf(edgeNumbers) - trial % 2;
                const int y = anyOf(edgeNumbers);
                for (Machine* machine : {&quick, &walked}) {
                    machine->set("x", x);
                    machine->set("y", y);
                    machine->set("flag", trial % 3 == 0);
                }
                const bool agree = quick.send("go") == walked.send("go") &&
                                   std::ranges::equal(quick.variables(), walked.variables());
                QVERIFY2(agree, fmt::format("[{}] / {}, with x = {} and y = {}", guard, block, x, y).c_str());
            }
        }
    }

    void simpleMovesDoWhatTheSchedulerDoes() {
        Observer watcher;
        int simple = 0;
        for (int round = 0; round < 200; ++round) {
            Machine quick(programOfRegions());
            for (int index = 0; index < transitionsOfRegions; ++index) {
                simple += quick.program().transitionFacts(index).simpleMove ? 1 : 0;
            }
            quick.start();
            Machine stepped = quick;
            stepped.setObserver(&watcher);
            for (int sent = 0; sent < 40; ++sent) {
                const std::string event = anyWord({"go", "stop"});
                QCOMPARE(quick.send(event), stepped.send(event));
                QCOMPARE(*quick.save(), *stepped.save());
            }
        }
        QVERIFY2(simple > 200 * transitionsOfRegions / 3, std::to_string(simple).c_str());
    }

    void serveAnObserverThatSparesValues() {
        struct Counter : Observer {
            void guardJudged(int /*transition*/, bool passed) override { verdicts += passed ? "y" : "n"; }
            void conditionBegun() override { ++details; }
            void variableChanged(int /*variable*/, const Value& /*before*/, const Value& /*after*/) override {
                ++details;
            }

            std::string verdicts;
            int details = 0;
        } counter;
        counter.watchesValues = false;
        Machine machine(programWith("small", "y += 3; x = y + y"));
        machine.setObserver(&counter);
        machine.start();
        machine.send("go");
        machine.send("go");
        QCOMPARE(counter.verdicts, "yn");
        QCOMPARE(counter.details, 0);
        QCOMPARE(machine.get("x")->asInt(), 6);
    }
};

STATEWICK_SUITE(ShortcutsTest)
#include "shortcuts_test.moc"
