#include "core/world/roster.h"
#include "tests/core/world/scratch_world.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

#include <random>

using namespace statewick;
using namespace statewick::test;

class RandomWorldsTest : public QObject {
    Q_OBJECT

    static constexpr int kinds = 3;

    /// Three states, whose blocks and edges do all that a world lets an agent do.
    static std::string randomChart(std::minstd_rand& random) {
        const auto kind = [&] { return "'k" + std::to_string(random() % kinds) + "'"; };
        const auto statement = [&] {
            const std::string statements[] = {
                "pal = nearest(" + kind() + ")",
                "stepToward(pal); n += distance(pal) % 7",
                "wander()",
                "if chance(0.4) { send hi(size: n) to nearest(" + kind() + ") }",
                "if chance(0.3) { send hi(size: 1) after random(0, 40) to pal }",
                "if chance(0.05) { spawn(" + kind() + ") }",
                "if chance(0.05) { destroy(pal) }",
                "n = n / random(0, 40)"};
            return statements[random() % std::size(statements)];
        };
        const auto block = [&] {
            const std::string first = statement();
            return '`' + first + "; " + statement() + '`';
        };
        const char* periods[] = {"", "`tickEvery`: 20, ", "`tickEvery`: 40, "};
        std::string chart = periods[random() % 3];
        chart += random() % 4 == 0 ? "`pacing`: `stepped`, " : "";
        chart += "`events`: [`undelivered`, {`name`: `hi`, `params`: [{`name`: `size`, `type`: `int`}]}],"
                 "`variables`: [{`name`: `n`, `type`: `int`}, {`name`: `pal`, `type`: `agent`}], `states`: [";
        for (const char* name : {"A", "B"}) {
            chart += std::string("{`name`: `") + name + "`, `entry`: " + block();
            chart += ", `tick`: " + block() + "},";
        }
        return chart + "{`name`: `Z`, `kind`: `final`}], `transitions`: ["
                       "{`from`: `A`, `on`: `hi`, `do`: `n += event.size; pal = event.sender`, `to`: `B`},"
                       "{`from`: `B`, `on`: [`hi`, `undelivered`], `if`: `chance(0.2)`, `to`: `Z`},"
                       "{`from`: [`A`, `B`], `after`: `random(1, 6) * 10`, `to`: `A`}]";
    }

private slots:
    void aRunIsTheSameOnAnyNumberOfThreads() {
        std::string everything;
        for (unsigned seed = 1; seed <= 8; ++seed) {
            std::minstd_rand random(seed);
            ScratchWorld world;
            std::string agents;
            for (int kind = 0; kind < kinds; ++kind) {
                const std::string name = 'k' + std::to_string(kind);
                world.addTemplate(name, randomChart(random));
                agents +=
                    fmt::format("{{`name`: `{0}-`, `template`: `{0}`, `count`: 700, `tickOffset`: {1}}},",
                                name, random() % 2 * 10);
            }
            const auto plan = world.check(agents, "`width`: 70, `height`: 40")->plan;
            QVERIFY2(plan, world.problems(agents).c_str());
            const std::string scenario =
                "seed " + std::to_string(seed) + "\nwait 45ms\nspawn k0 as late\nwait 60ms";
            const WorldTranscript alone = playWorld(plan, scenario, 1);
            for (const int threads : {2, 8}) {
                const WorldTranscript shared = playWorld(plan, scenario, threads);
                QVERIFY(shared.json == alone.json && shared.log == alone.log &&
                        shared.failures == alone.failures);
            }
            QVERIFY(playWorld(plan, scenario, 2, false).json == alone.json);
            everything += alone.log;
        }
        for (const char* part :
             {"call spawn", "call destroy", "call wander", "undelivered", "delayed send", "fault"}) {
            QVERIFY2(everything.find(part) != std::string::npos, part);
        }
    }

    void nearestAgreesWithLookingAtEveryAgent() {
        ScratchWorld world;
        world.addTemplate("k", "`states`: [{`name`: `A`, `leaveIf`: `alive(nearest('k'))`}]");
        std::minstd_rand random(5);
        for (const char* size :
             {"`width`: 1, `height`: 1", "`width`: 40, `height`: 31", "`width`: 9000, `height`: 2"}) {
            Roster roster(world.check("", size)->plan);
            const Grid grid = roster.plan().grid;
            const auto anyCell = [&] {
                return GridCell{static_cast<int>(random() % grid.width),
                                static_cast<int>(random() % grid.height)};
            };
            int made = 0;
            for (int round = 0; round < 60; ++round) {
                // It fills up, and then dies out.
                for (int count = 0; count < (round < 30 ? round : 1); ++count) {
                    roster.add(std::to_string(++made), 0, anyCell(), 0);
                }
                for (int agent = 0; agent < roster.size(); ++agent) {
                    if (roster.isAlive(agent) && random() % (round < 30 ? 30 : 4) == 0) {
                        roster.remove(agent);
                    } else if (roster.isAlive(agent) && random() % 3 == 0) {
                        roster.move(agent, anyCell());
                    }
                }
                roster.settle();
                roster.compact();
                for (int agent = 0; agent < roster.size(); ++agent) {
                    if (roster.isAlive(agent)) {
                        QCOMPARE(roster.find(roster.nameOf(agent).text()), agent);
                        QCOMPARE(roster.nearest(0, agent), nearestByLooking(roster, agent));
                    }
                }
            }
            QVERIFY(roster.size() < made);
        }
    }

private:
    static int nearestByLooking(const Roster& roster, int agent) {
        const auto distanceTo = [&](int other) {
            return kingsMoves(roster.cellOf(agent), roster.cellOf(other));
        };
        int best = noAgent;
        for (int other = 0; other < roster.size(); ++other) {
            if (other != agent && roster.isAlive(other) &&
                (best == noAgent || distanceTo(other) < distanceTo(best))) {
                best = other;
            }
        }
        return best;
    }
};

STATEWICK_SUITE(RandomWorldsTest)
#include "random_worlds_test.moc"
