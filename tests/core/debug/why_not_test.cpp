#include "core/debug/debug_session.h"
#include "core/debug/enabled_set.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class WhyNotTest : public QObject {
    Q_OBJECT

    /// Work finishes on `end`, and `out` is the transition that is asked about.
    static std::shared_ptr<const Program> workChart(const std::string& out) {
        return programOf("`variables`: [{`name`: `ready`, `type`: `bool`}], `events`: [`end`],"
                         "`states`: [{`name`: `Work`, `states`: [{`name`: `Busy`}, {`name`: `Over`, `id`: "
                         "`over`, `kind`: `final`}]},"
                         "{`name`: `Rest`}], `transitions`: [{`from`: `Busy`, `on`: `end`, `to`: `Over`},"
                         "{`id`: `out`, `from`: `Work`, `to`: `Rest`, " +
                         out + "}]");
    }

    static std::string whyNot(const Simulation& simulation, const std::string& id = "out") {
        return whyNotTaken(simulation, id, [](int) { return std::vector<Value>(); });
    }

private slots:
    void aDoneEventIsAwaitedAndThenSpent() {
        for (const std::string event : {"@done", "done.state.Work"}) {
            Simulation simulation(workChart("`on`: `" + event + "`, `if`: `ready`"));
            simulation.start();
            QCOMPARE(whyNot(simulation), "Not now: it waits for Work to finish.");
            simulation.send("end");
            const std::string spent =
                "Its done event is spent: Work has finished already, and would have to finish again.";
            QCOMPARE(whyNot(simulation), spent);
            simulation.apply(Input::set("ready", true));
            QCOMPARE(whyNot(simulation), spent);
        }
    }

    void aDoneEventThatWaitsInAPauseIsJudgedByItsGuard() {
        DebugSession session(workChart("`on`: `@done`, `if`: `ready`"));
        session.setBreakpoints({{Breakpoint::Kind::State, "over"}});
        session.perform(Input::start());
        session.perform(Input::send("end"));
        QCOMPARE(whyNot(session.simulation()), "Not now: 'ready' is false.");
    }

    void aTickStillComesAfterTheDoneEvent() {
        Simulation simulation(workChart("`on`: [`@done`, `@tick`], `if`: `ready`"));
        simulation.start();
        simulation.send("end");
        QCOMPARE(whyNot(simulation), "Not now: 'ready' is false.");
    }

    void aTimerIsSpentOnceItHasFired() {
        Simulation simulation(workChart("`after`: `1s`, `if`: `ready`"));
        simulation.start();
        QCOMPARE(whyNot(simulation), "Not now: 'ready' is false.");
        simulation.apply(Input::wait(1000));
        QCOMPARE(whyNot(simulation), "Its timer is spent, and starts again only when its state is entered.");
    }

    void aParallelStateFinishesWithItsLastRegionAndOneSourceIsEnough() {
        Simulation simulation(programOf(
            "`events`: [`a`, `b`], `states`: [{`name`: `P`, `kind`: `parallel`, `states`: ["
            "{`name`: `L`, `states`: [{`name`: `L1`}, {`name`: `L2`, `kind`: `final`}]},"
            "{`name`: `R`, `states`: [{`name`: `R1`}, {`name`: `R2`, `kind`: `final`}]}]}, {`name`: `Q`}],"
            "`transitions`: [{`from`: `L1`, `on`: `a`, `to`: `L2`}, {`from`: `R1`, `on`: `b`, `to`: `R2`},"
            "{`id`: `both`, `from`: [`L1`, `R1`], `on`: `a`, `do`: `log 1`},"
            "{`id`: `out`, `from`: `P`, `on`: `@done`, `if`: `in(Q)`, `to`: `Q`}]"));
        simulation.start();
        QCOMPARE(whyNot(simulation, "both"), "");
        simulation.send("a");
        QCOMPARE(whyNot(simulation), "Not now: it waits for P to finish.");
        simulation.send("b");
        QVERIFY(whyNot(simulation).starts_with("Its done event is spent: P"));
    }

    void aWeightedTransitionLosesToTheDrawOrToItsWeight() {
        DebugSession session(
            programOf("`variables`: [{`name`: `odds`, `type`: `int`}],"
                      "`states`: [{`name`: `Pick`, `id`: `pick`, `kind`: `choice`}, {`name`: `A`}, {`name`: "
                      "`B`}, {`name`: `C`}],"
                      "`transitions`: [{`id`: `never`, `from`: `Pick`, `to`: `A`, `weight`: `odds`},"
                      "{`id`: `rare`, `from`: `Pick`, `to`: `B`, `weight`: `1`}, {`from`: `Pick`, `to`: `C`, "
                      "`weight`: `1000000`}]"));
        session.setBreakpoints({{Breakpoint::Kind::State, "pick"}});
        session.perform(Input::start());
        QCOMPARE(whyNot(session.simulation(), "never"), "Not now: its weight is 0.");
        QCOMPARE(whyNot(session.simulation(), "rare"), "Not this time: the draw falls on Pick → C.");
    }
};

STATEWICK_SUITE(WhyNotTest)
#include "why_not_test.moc"
