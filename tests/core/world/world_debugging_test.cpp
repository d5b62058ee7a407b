#include "core/world/debug/world_autoplayer.h"
#include "core/world/debug/world_recording.h"
#include "core/world/debug/world_tests.h"
#include "core/world/world_check.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class WorldDebuggingTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const WorldPlan> planOf(const std::string& name) {
        return loadWorld(sourcePath("resources/examples/" + name + ".world.json"))->plan;
    }
    static bool never() { return false; }

private slots:
    void aScenarioOpensAtItsFirstFailure() {
        const auto session = replayWorldScenario(
            planOf("depot"),
            "seed 3\nspawn robot as late\nwait 500ms\ndestroy late\nbot: expect cargo == 9\nwait 1s\n",
            never);
        QCOMPARE(session->now(), 500);
        QCOMPARE(session->currentEntry()->row.event, "line 5");
        QVERIFY(session->world().hasEverHad("late") && session->world().roster().find("late") == noAgent);
        session->seek(session->end());
        QCOMPARE(session->now(), 1500);
    }

    void autoplayIsOnlyThePlayerAndCanBeRecorded() {
        const auto play = [](std::uint64_t seed) {
            auto session = std::make_unique<WorldSession>(planOf("combat"));
            WorldAutoplayer player(seed);
            session->perform(Input::start());
            while (session->now() < 20'000) {
                std::ranges::for_each(player.next(*session),
                                      [&](const Input& input) { session->perform(input); });
            }
            return session;
        };
        const auto session = play(1);
        int sent = 0;
        for (const Input& input : session->inputsToCursor()) {
            if (input.kind == Input::Kind::Send) {
                QVERIFY2(input.name != "hit" && input.name != "turn" && input.name != "finished",
                         input.name.c_str());
                ++sent;
            }
        }
        QVERIFY(sent > 5);
        const std::string scenario = *recordWorldScenario(*session, "world");
        QCOMPARE(*recordWorldScenario(*play(1), "world"), scenario);
        QVERIFY(*recordWorldScenario(*play(2), "world") != scenario);
        const TestReport report = runWorldTests(planOf("combat"), {{"recorded", scenario}}, never);
        QVERIFY(report.scenarios.front().failures.empty());
        QVERIFY(report.charts.at("monster").coverage.shareOfTransitions().covered > 2);
    }
};

STATEWICK_SUITE(WorldDebuggingTest)
#include "world_debugging_test.moc"
