#include "core/base/text.h"
#include "tests/conformance/cpp_adapter.h"
#include "tests/conformance/quiet_trials.h"
#include "tests/conformance/random_trials.h"
#include "tests/conformance/recorded_trials.h"
#include "tests/conformance/runtimes.h"
#include "tests/conformance/trials.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;

class ConformanceTest : public QObject {
    Q_OBJECT

    static constexpr int travellingCharts = 12;
    const int m_seeds = std::max(300, qEnvironmentVariableIntValue("STATEWICK_SEEDS"));

    static void addRowsFor(const QStringList& names) {
        QTest::addColumn<QString>("name");
        for (const QString& name : names) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    /// Skips or fails the current test unless the runtime can run.
    static void require(const RuntimeUnderTest& runtime) {
        const QString missing = runtime.missingPrograms().join(" and ");
        const QByteArray message = (missing + " is not installed").toUtf8();
        QVERIFY2(missing.isEmpty() || qEnvironmentVariableIsEmpty("STATEWICK_SKIP_NOTHING"), message);
        if (!missing.isEmpty()) {
            QSKIP(message);
        }
    }

    static void verifyPlays(RuntimeUnderTest& runtime, const std::vector<Trial>& trials) {
        const Result<std::vector<Json::Array>> played = runtime.play(trials);
        VERIFY_RESULT(played);
        int failures = 0;
        for (std::size_t index = 0; index < trials.size(); ++index) {
            const std::string departure = departureFrom(trials[index], (*played)[index]);
            if (!departure.empty() && ++failures <= 5) {
                qWarning("%s", departure.c_str());
            }
        }
        QCOMPARE(failures, 0);
    }

    std::vector<Trial> allTrials(bool withExceptions) const {
        static const std::vector<Trial> recorded[] = {
            {arithmeticTrial()},   scenarioTrials(),          damageTrials(),
            randomTrials(m_seeds), frameTrials(m_seeds / 10), quietTrials(m_seeds / 5)};
        std::vector<Trial> all = writtenTrials(withExceptions);
        for (const std::vector<Trial>& some : recorded) {
            all.insert(all.end(), some.begin(), some.end());
        }
        // The simulator lets no one stub an answer that is no value of its enum, but a game can give one.
        const Json wrong = Json::Array{"stub", "posture", Json::Array(), "smug"};
        for (Trial trial : std::span(recorded[3]).first(40)) {
            trial.calls.insert(trial.calls.begin(), wrong);
            trial.lines = playInCpp(trial);
            all.push_back(std::move(trial));
        }
        return all;
    }

    /// Plays a random chart for a while, and saves it last.
    static Trial savingTrial(int seed) {
        TrialRecorder recorder(fmt::format("saving chart {}", seed), randomDefinition(seed));
        Draws draws(seed);
        recorder.apply(Input::start());
        makeRandomCalls(recorder, draws, 30);
        recorder.save();
        return recorder.trial();
    }

    /// Its lines are those that follow from the reference's save, but it restores another runtime's.
    static Trial restoringTrial(int seed, const Json& reference, const Json& save, const QString& saver) {
        TrialRecorder recorder(fmt::format("chart {} as {} saved it", seed, saver.toStdString()),
                               randomDefinition(seed));
        Draws draws(seed);
        recorder.apply(Input::restore(reference.text()));
        makeRandomCalls(recorder, draws, 15);
        Trial trial = recorder.trial();
        trial.calls.front() = Json::Array{"restore", save};
        return trial;
    }

private slots:
    void playsEveryTrial_data() { addRowsFor(RuntimeUnderTest::names); }

    void playsEveryTrial() {
        QFETCH(QString, name);
        RuntimeUnderTest runtime(name);
        require(runtime);
        if (runtime.missingPrograms().isEmpty()) {
            verifyPlays(runtime, allTrials(runtime.hasExceptions()));
        }
    }

    void replaysWhatItRecords_data() { addRowsFor(RuntimeUnderTest::names); }

    void replaysWhatItRecords() {
        QFETCH(QString, name);
        RuntimeUnderTest runtime(name);
        require(runtime);
        if (!runtime.missingPrograms().isEmpty()) {
            return;
        }
        std::vector<RecordedTrial> recorded = recordedTrials(randomTrials(m_seeds));
        std::ranges::move(recordedTrials(quietTrials(m_seeds / 8)), std::back_inserter(recorded));
        std::vector<Trial> trials;
        std::ranges::transform(recorded, std::back_inserter(trials), &RecordedTrial::trial);
        const Result<std::vector<Json::Array>> played = runtime.play(trials);
        VERIFY_RESULT(played);
        int failures = 0;
        int partial = 0;
        int wrapped = 0;
        std::string all;
        for (std::size_t index = 0; index < trials.size(); ++index) {
            const std::string departure = departureFrom(trials[index], (*played)[index]);
            const Replay replay =
                departure.empty() ? replayOf(recorded[index], (*played)[index]) : Replay{departure};
            if (!replay.departure.empty() && ++failures <= 3) {
                std::puts(replay.departure.c_str());
            }
            partial += replay.leavesACallOut ? 1 : 0;
            wrapped += trials[index].name.ends_with("small buffer") && replay.hasLostItsStart ? 1 : 0;
            writeJson(all, (*played)[index]);
        }
        qInfo("%zu recordings, of which %d leave a call out and %d have wrapped", trials.size(), partial,
              wrapped);
        QCOMPARE(failures, 0);
        QVERIFY(partial * 5 < std::ssize(trials));
        QVERIFY(wrapped > m_seeds / 5);
        for (const char* words : {": veto", "during on enter", "during on change", "during on log",
                                  "during on fault", "during walk", ": step", ": wait", "nroll ",
                                  "ntranslate ", "nfault ", "nreset", "nrestore ", "nsetup ", "variant ",
                                  "a hook was dropped", "lacks 'unheardOf'", "an export of another chart"}) {
            QVERIFY2(all.find(words) != std::string::npos, words);
        }
    }

    /// The other samples are projects, which other suites run.
    void runsItsSample_data() { addRowsFor({"mono"}); }

    void runsItsSample() {
        QFETCH(QString, name);
        RuntimeUnderTest runtime(name);
        require(runtime);
        if (runtime.missingPrograms().isEmpty()) {
            const Result<std::string> printed = runtime.runSample();
            VERIFY_RESULT(printed);
            QCOMPARE(split(*printed, '\n'),
                     split(bytesOf(sourcePath("tests/conformance/sample_output.txt")), '\n'));
        }
    }

    /// Among those that are installed; the rows above report the rest.
    void savesTravelBetweenRuntimes() {
        // One of each language's interpreters will do.
        QStringList names{"cpp", "node", "lua", "luajit", "mono", "godot"};
        names.removeIf(
            [](const QString& name) { return !RuntimeUnderTest(name).missingPrograms().isEmpty(); });
        std::vector<Trial> saving;
        saving.reserve(travellingCharts);
        for (int seed = 0; seed < travellingCharts; ++seed) {
            saving.push_back(savingTrial(seed));
        }
        std::vector<Trial> restoring;
        for (const QString& name : names) {
            const Result<std::vector<Json::Array>> played = RuntimeUnderTest(name).play(saving);
            VERIFY_RESULT(played);
            for (int seed = 0; seed < travellingCharts; ++seed) {
                QCOMPARE(departureFrom(saving[seed], (*played)[seed]).c_str(), "");
                restoring.push_back(restoringTrial(seed, *saving[seed].lines.back().find("save"),
                                                   *(*played)[seed].back().find("save"), name));
            }
        }
        for (const QString& name : names) {
            RuntimeUnderTest runtime(name);
            verifyPlays(runtime, restoring);
        }
    }

    void theTrialsReachEveryKindOfOutcome() {
        std::string lines;
        for (const Trial& trial : allTrials(true)) {
            writeJson(lines, trial.lines);
        }
        for (const char* words : {"division by zero",
                                  "outside the list",
                                  "wrong way round",
                                  "past the limit of 1 MiB",
                                  "is not between",
                                  "microsteps for one event",
                                  "events at one instant",
                                  "stack is full",
                                  "@send",
                                  "-2147483648",
                                  "nan",
                                  "cannot be active with the others",
                                  "the history of",
                                  "stack cannot go back",
                                  "was dropped",
                                  "another chart",
                                  "cannot jump",
                                  "@cancel",
                                  "cannot repeat",
                                  "give it one of",
                                  "not one of",
                                  "cooldown was dropped",
                                  "taken once",
                                  "paused",
                                  "cooldowns",
                                  "clocks",
                                  "finishedTasks",
                                  "valueId",
                                  "eventId",
                                  "carry",
                                  "\\\"task\\\"",
                                  "Stopp, ",
                                  ".swings",
                                  "make it an input in",
                                  "after the start",
                                  "was outside its range",
                                  "answered 'range' outside",
                                  "failed the task",
                                  "cannot be reset"}) {
            QVERIFY2(lines.find(words) != std::string::npos, words);
        }
    }

    void theComparisonNoticesEveryKindOfDeparture() {
        const Trial trial{
            "trial", "", {}, {}, jsonOf("[{`a`: [1, `x`], `error`: `new`, `save`: `[2]`}]").items()};
        const std::string same = "[{`save`: `[2.0]`, `a`: [1.0, `x`], `error`: `newer`}]";
        QCOMPARE(departureFrom(trial, jsonOf(same).items()).c_str(), "");
        const std::pair<const char*, const char*> changes[] = {{"1.0", "1.0000000000000002"},
                                                               {"`x`", "`y`"},
                                                               {"`x`", "`x`, 3"},
                                                               {"newer", "older"},
                                                               {"2.0", "3"},
                                                               {"{", "{`more`: 1, "},
                                                               {"}]", "}, {}]"},
                                                               {"`a`", "`b`"}};
        for (const auto& [from, to] : changes) {
            QVERIFY2(!departureFrom(trial, jsonOf(replaced(same, from, to)).items()).empty(), to);
        }
    }
};

STATEWICK_SUITE(ConformanceTest)
#include "conformance_test.moc"
