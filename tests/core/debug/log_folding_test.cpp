#include "core/scenario/log_printer.h"
#include "core/world/debug/world_session.h"
#include "tests/core/debug/lively_chart.h"
#include "tests/core/world/scratch_world.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class LogFoldingTest : public QObject {
    Q_OBJECT

    static std::string meterChart(const std::string& tick, const std::string& transitions = {}) {
        return "`tickEvery`: 100, `variables`: [{`name`: `n`, `type`: `int`}, {`name`: `heat`, `type`: "
               "`float`},"
               "{`name`: `text`, `type`: `string`}], `events`: [`poke`],"
               "`host`: [{`name`: `glow`, `params`: [{`name`: `level`, `type`: `int`}]},"
               "{`name`: `say`, `params`: [{`name`: `what`, `type`: `string`}]}],"
               "`states`: [{`name`: `A`, `tick`: `" +
               tick + "`}, {`name`: `B`}], `transitions`: [" + transitions + "]";
    }

    static std::string logOfAWait(const std::string& chart, std::int64_t milliseconds) {
        std::string text;
        LogPrinter printer([&text](const std::string& more) { text += more; });
        Simulation simulation(programOf(chart), [&printer](LogRow row) { printer.add(std::move(row)); });
        simulation.start();
        simulation.apply(Input::wait(milliseconds));
        printer.finish();
        return QString::fromStdString(text).replace("\n             ", " | ").simplified().toStdString();
    }

    static int meterOf(const DebugSession& session) {
        return session.simulation().machine().get("n")->asInt();
    }

    /// The fold of the newest row.
    static std::string lastFoldOf(const Session& session) {
        const Journal& journal = session.journal();
        const Journal::Fold* fold = journal.fold(journal.entries().back().repeat.fold);
        if (!fold) {
            return "none";
        }
        const Journal::Entry& first = *journal.find(fold->first);
        const Journal::Entry& last = *journal.find(fold->last);
        const FoldedRow folded = foldRows(first.row, last.row, last.repeat.number - first.repeat.number + 1);
        return QString::fromStdString(formatRow(folded, last.agent.text())).simplified().toStdString();
    }

private slots:
    void aMeterIsShownThreeTimesAndThenAsOneRow() {
        QCOMPARE(logOfAWait(meterChart("n += 1"), 10'000),
                 "0.000s start: in A | enter A 0.100s tick: in A | n: 0 → 1 0.200s tick: in A | n: 1 → 2 "
                 "0.300s tick: in A | n: 2 → 3 0.400s tick ×97 until 10.000s: in A | n: 3 → 100");
        QVERIFY(logOfAWait(meterChart("n += 1"), 400).ends_with("0.400s tick: in A | n: 3 → 4"));
    }

    void whateverRepeatsIsFolded_data() {
        QTest::addColumn<QString>("tick");
        QTest::addColumn<QString>("transitions");
        QTest::addColumn<QString>("ending");
        QTest::newRow("meters and calls")
            << "n -= 1; heat += 0.5; glow(n + 50); say('hi')"
            << ""
            << "0.400s tick ×97 until 10.000s: in A | n: -3 → -100 | heat: 1.5 → 50.0 | call glow(46) … call "
               "glow(-50) | call say(\"hi\")";
        QTest::newRow("a self-transition")
            << "glow(1)"
            << "{`from`: `A`, `on`: `@tick`, `to`: `A`}"
            << "0.400s tick ×97 until 10.000s: A → A | call glow(1) | take A → A | exit A | enter A";
        QTest::newRow("a timer") << "if false { n = 1 }"
                                 << "{`from`: `A`, `after`: `1s`, `to`: `A`}"
                                 << "4.000s after 1s ×7 until 10.000s: A → A | take A → A | exit A | enter A";
        QTest::newRow("two rows a tick") << "n += 1; raise poke"
                                         << "{`from`: `A`, `on`: `poke`, `do`: `heat += 1`}"
                                         << "0.400s tick ×97 until 10.000s: in A | n: 3 → 100 0.400s raised "
                                            "poke ×97 until 10.000s: A (stays) | "
                                            "take A (stays) | do heat += 1 | heat: 3.0 → 100.0";
        QTest::newRow("a text that grows")
            << "if len(text) < 6 { text = text + 'x' }"
            << ""
            << "0.400s tick ×3 until 0.600s: in A | text: \"xxx\" → \"xxxxxx\"";
    }

    void whateverRepeatsIsFolded() {
        QFETCH(QString, tick);
        QFETCH(QString, transitions);
        QFETCH(QString, ending);
        const QString log = QString::fromStdString(
            logOfAWait(meterChart(tick.toStdString(), transitions.toStdString()), 10'000));
        QCOMPARE(log.right(ending.size()), ending);
    }

    void somethingNewEndsAFold() {
        const std::string log = logOfAWait(
            meterChart("n += 1; if n == 50 { say('half') } else if n == 80 { say('most') }"), 10'000);
        VERIFY_CONTAINS(
            log, "0.400s tick ×46 until 4.900s: in A | n: 3 → 49 5.000s tick: in A | n: 49 → 50 | call "
                 "say(\"half\") 5.100s tick ×29 until 7.900s: in A | n: 50 → 79 8.000s tick: in A | "
                 "n: 79 → 80 | call say(\"most\") 8.100s tick ×20 until 10.000s");
    }

    void changesOfStateFoldOnlyAfterFifty() {
        const std::string log =
            logOfAWait(meterChart("glow(1)", "{`pairs`: [[`A`, `B`], [`B`, `A`]], `on`: `@tick`}"), 100'000);
        VERIFY_CONTAINS(log, "10.000s tick: B → A | take B → A | exit B | enter A 10.100s tick ×450 until "
                             "99.900s: A → B");
        VERIFY_CONTAINS(log, "10.200s tick ×450 until 100.000s: B → A");
    }

    void aLoopWithinOneInstantIsNotFolded() {
        const std::string log =
            logOfAWait(meterChart("raise poke",
                                  "{`from`: `A`, `on`: `poke`, `if`: `n < 9`, `do`: `n += 1; raise poke`}"),
                       100);
        QCOMPARE(QString::fromStdString(log).count("raised poke: A (stays)"), 9);
    }

    void framesJoinOneFoldUntilTheGameDoesSomething() {
        DebugSession session(programOf(meterChart("n += 1")));
        session.perform(Input::start());
        for (int frame = 0; frame < 125; ++frame) {
            session.perform(Input::wait(16));
        }
        QCOMPARE(lastFoldOf(session), "0.400s tick ×17 until 2.000s: in A n: 3 → 20");
        session.perform(Input::set("n", 500));
        session.perform(Input::wait(1000));
        QCOMPARE(lastFoldOf(session), "2.400s tick ×7 until 3.000s: in A n: 503 → 510");
    }

    void goingOnFromInsideAFoldCutsItThere() {
        DebugSession session(programOf(meterChart("n += 1")));
        session.perform(Input::start());
        for (int tick = 0; tick < 20; ++tick) {
            session.perform(Input::wait(100));
        }
        session.seek(session.journal().entries()[12].end);
        session.branch();
        QCOMPARE(lastFoldOf(session), "0.400s tick ×9 until 1.200s: in A n: 3 → 12");
        session.seek(session.journal().entries()[2].end);
        session.branch();
        QVERIFY(!session.journal().fold(5));
    }

    void aLongFoldIsThinnedSoThatEarlierRowsStay_data() {
        QTest::addColumn<int>("frame");
        QTest::newRow("one wait") << 240'000;
        QTest::newRow("a few ticks a frame") << 300;
        QTest::newRow("a few frames a tick") << 40;
    }

    void aLongFoldIsThinnedSoThatEarlierRowsStay() {
        QFETCH(int, frame);
        DebugSession session(programOf(meterChart("n += 1")), {.rows = 100});
        session.perform(Input::start());
        while (session.now() < 240'000) {
            session.perform(Input::wait(frame));
        }
        const std::deque<Journal::Entry>& entries = session.journal().entries();
        QVERIFY(entries.size() <= 100);
        QCOMPARE(entries.front().row.event, "start");
        QCOMPARE(lastFoldOf(session), "0.400s tick ×2397 until 240.000s: in A n: 3 → 2400");

        // Each tick can still be stepped to, whether or not its row is kept.
        session.seek(entries[8].end);
        const int from = meterOf(session);
        QVERIFY(entries[9].variables[0].asInt() > from + 1);
        session.seek(entries[20].end);
        const int later = meterOf(session);
        for (int step = 1; step <= 40; ++step) {
            session.seek(session.previousStep().value_or(Moment()));
            QCOMPARE(meterOf(session), later - step);
        }
        for (int step = 39; step >= -10; --step) {
            session.seek(session.nextStep().value_or(Moment()));
            QCOMPARE(meterOf(session), later - step);
        }
    }

    void aBreakpointStopsInsideAThinnedFold() {
        DebugSession session(programOf(meterChart("n += 1")), {.rows = 100});
        session.setBreakpoints({{Breakpoint::Kind::Condition, "n == 777"}});
        session.perform(Input::start());
        session.perform(Input::wait(240'000));
        QCOMPARE(std::pair(meterOf(session), session.now()), std::pair(777, std::int64_t{77'700}));
        QVERIFY(session.isInAGap());
    }

    void aFoldWhoseStartIsForgottenCountsWhatIsLeft() {
        DebugSession session(programOf(meterChart("n += 1")), {.replayBytes = 200'000});
        session.perform(Input::start());
        for (int tick = 0; tick < 3000; ++tick) {
            session.perform(Input::wait(100));
        }
        const Journal::Entry& oldest = session.journal().entries().front();
        const int first = oldest.variables[0].asInt();
        QVERIFY(first > 1000);
        QCOMPARE(lastFoldOf(session), formatTime(oldest.row.time) + " tick ×" + std::to_string(3001 - first) +
                                          " until 300.000s: in A n: " + std::to_string(first - 1) +
                                          " → 3000");
    }

    void eachAgentHasItsOwnFoldAndAPauseItsOwnRow() {
        ScratchWorld scratch;
        scratch.addTemplate("k", "`tickEvery`: 100, `variables`: [{`name`: `n`, `type`: `int`}],"
                                 "`states`: [{`name`: `A`, `tick`: `n += 1`}]");
        WorldSession session(
            scratch
                .check("{`name`: `x`, `template`: `k`, `setup`: {`n`: 50}}, {`name`: `y`, `template`: `k`}")
                ->plan);
        session.setBreakpoints({{{"k", {{Breakpoint::Kind::Condition, "n == 60"}}}}, {}});
        session.perform(Input::start());
        session.perform(Input::wait(2000));
        QCOMPARE(lastFoldOf(session), "0.400s y tick ×17 until 2.000s: in A n: 3 → 20");
        QCOMPARE(session.currentEntry()->agent.text(), "y");
        QCOMPARE(session.pausedEntry()->row.details.front().text, "n: 59 → 60");
    }
};

STATEWICK_SUITE(LogFoldingTest)
#include "log_folding_test.moc"
