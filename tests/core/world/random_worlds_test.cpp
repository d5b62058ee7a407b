#include "core/world/roster.h"
#include "tests/core/world/random_world.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class RandomWorldsTest : public QObject {
    Q_OBJECT

private slots:
    void aRunIsTheSameOnAnyNumberOfThreads() {
        std::string everything;
        for (unsigned seed = 1; seed <= 8; ++seed) {
            std::minstd_rand random(seed);
            ScratchWorld world;
            const std::string agents = fillRandomWorld(world, random, 700);
            const auto plan = world.check(agents, "`width`: 70, `height`: 40")->plan;
            QVERIFY2(plan, world.problems(agents).c_str());
            const std::string scenario =
                "seed " + std::to_string(seed) +
                "\nwait 45ms\nspawn k0 as late variant quick\nlate: finish walk\nwait 60ms";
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
             {"call spawn", "call destroy", "call wander", "undelivered", "delayed send", "fault",
              "cooldown ends", "elapsed(B) is 0.013s", "elapsed(B) is 0.027s", "walk succeeded"}) {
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
                roster.refreshIndex();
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
            return chebyshevDistance(roster.cellOf(agent), roster.cellOf(other));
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
