#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/compile/compile.h"
#include "core/verify/deep_planner.h"
#include "core/verify/play_text.h"
#include "tests/core/verify/replaying.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QFileInfo>

using namespace statewick;
using namespace statewick::test;

/// Whole charts that were not made to suit the verifier.
class VerdictsTest : public QObject {
    Q_OBJECT

    using Shared = std::shared_ptr<const Program>;

    /// No verdict here may depend on how fast the machine is.
    const SearchLimits m_patient{.seconds = 600};

    static Shared programOfFile(ChartFile file) {
        return std::make_shared<Program>(compileChart(std::move(file)).definition);
    }
    static ChartFile fileOf(const std::string& name) {
        return *readChartFile(sourcePath("tests/fixtures/verdicts/" + name + ".fsm.json"));
    }

    static std::string summaryOf(const Verification& result) {
        std::vector<std::string> parts;
        for (const Finding& finding : result.findings) {
            parts.push_back(join({std::string(wordFor(finding.code)), finding.where}, " "));
        }
        std::ranges::sort(parts);
        parts.insert(parts.begin(), std::string(wordFor(result.verdict)));
        return join(parts, "; ");
    }

private slots:
    void eachKnownCase_data() {
        QTest::addColumn<QString>("summary");
        for (const char* name : {"zombie", "rifle", "boss", "stealth", "waves", "constant-product",
                                 "set-is-fine", "sender-is-fine"}) {
            QTest::newRow(name) << "proven";
        }
        QTest::newRow("buggy-guard")
            << "violated; dropped backupReady; stuck Awake/Fight/Jab; stuck Awake/Flee";
        QTest::newRow("masked-by-wildcard") << "violated; stuck Aim";
        QTest::newRow("masked-by-region") << "violated; stuck Brain/Aim";
        QTest::newRow("set-freezes") << "violated; rule rule 1; stuck Chase";
        QTest::newRow("set-runs-away") << "violated; runaway Flee → Fight";
        QTest::newRow("sender-freezes") << "violated; rule rule 1; stuck Revenge";
        QTest::newRow("last-bullet") << "violated; rule rule 1; stuck Empty";
        QTest::newRow("answers-at-once") << "violated; rule rule 1";
        QTest::newRow("serve-queue") << "violated; runaway Serve → Serve";
    }

    void eachKnownCase() {
        QFETCH(QString, summary);
        const Shared program = programOfFile(fileOf(QTest::currentDataTag()));
        const Verification result = verifyChart(program, m_patient);
        QCOMPARE(summaryOf(result), summary.toStdString());
        QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
    }

    void aScenariosDuringPassesOverTheCallsOfTheStart() {
        const auto program = programOf("`variables`: [{`name`: `n`, `value`: 0}], `events`: [`go`], `host`: "
                                       "[{`name`: `open`, `returns`: `bool`}, {`name`: `knock`}], "
                                       "`states`: [{`name`: `A`, `entry`: `knock()`}], "
                                       "`transitions`: [{`from`: `A`, `on`: `go`, `if`: `not open`, `do`: "
                                       "`knock(); if open { n = 1 / n }`}]");
        const Verification result = verifyChart(program);
        VERIFY_CONTAINS(result.findings.at(0).scenario, "during knock");
        QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
    }

    void aLoopIsProvenOnceItsCommandSaysWhatItChanges() {
        ChartFile file = fileOf("serve-queue");
        const FindingFix fix = verifyChart(programOfFile(file)).findings.at(0).fixes.at(0);
        QCOMPARE(fix.title, "Say that serveNext changes queueLength");
        file.chart = *withChangeDeclared(file.chart, fix.subject, fix.query);
        QCOMPARE(summaryOf(verifyChart(programOfFile(file))), "proven");
    }

    void aFreezeNamesItsLastWaysOutAndMayBeMeant() {
        const Verification guard = verifyChart(programOfFile(fileOf("buggy-guard")), m_patient);
        VERIFY_CONTAINS(std::ranges::find(guard.findings, "Awake/Flee", &Finding::where)->message,
                        "It gets out only by 'stun', or going to Dead");
        QCOMPARE(guard.neverStuck, Proof::Violated);

        ChartFile file = fileOf("masked-by-region");
        const FindingFix fix = verifyChart(programOfFile(file)).findings.at(0).fixes.at(0);
        file.chart = withStateResting(ChartIndex(file.chart), idOf(file.chart, fix.subject));
        QCOMPARE(verifyChart(programOfFile(file)).neverStuck, Proof::Proven);
    }

    void aFindingThatSetsAnUnmarkedInputOffersAConstant() {
        const Verification result = verifyChart(programOfFile(fileOf("set-runs-away")));
        QCOMPARE(result.findings.at(0).fixes.at(0).title, "Make hp a constant");
        VERIFY_CONTAINS(join(result.assumptions, "\n"), "never writes them: hp");
    }

    void everyExampleIsProvenWithNoWarning() {
        int verified = 0;
        for (const std::string& path : sourceFiles("resources/examples", ".fsm.json")) {
            if (const ChartFile file = *readChartFile(path); compileChart(file).canRun()) {
                QCOMPARE(
                    QString::fromStdString(path + summaryOf(verifyChart(programOfFile(file), m_patient))),
                    QString::fromStdString(path + "proven"));
                ++verified;
            }
        }
        // The others are modules.
        QVERIFY(verified >= 19);
    }

    void eachDesign_data() {
        QTest::addColumn<QString>("path");
        for (const std::string& path : sourceFiles("tests/fixtures/designs", ".fsm.json")) {
            QTest::newRow(qPrintable(QFileInfo(path.c_str()).fileName())) << QString::fromStdString(path);
        }
    }

    void eachDesign() {
        QFETCH(QString, path);
        const ChartFile file = *readChartFile(path.toStdString());
        const Shared program = programOfFile(file);
        const Verification result = verifyChart(program, {.states = 300'000, .seconds = m_patient.seconds});
        QCOMPARE(flawsOfScenarios(program, result), std::vector<std::string>());
        // The folder's README says why these differ from their labels.
        const std::map<QString, std::string> exceptions{
            {"forge-golem", "violated; never-taken Core/Glowing → Core/Out; stuck Body/Rubble, Core/Out"},
            {"pumpkin-plot", "violated; stuck Growing/Seed; stuck Growing/Sprout; stuck Growing/Vine"},
            {"front-menu.frozen", "proven"},
            {"horde-director.frozen", "proven"},
            {"kart-racer.frozen", "unproven"}};
        if (const auto other = exceptions.find(QFileInfo(path).fileName().remove(".fsm.json"));
            other != exceptions.end()) {
            QCOMPARE(summaryOf(result), other->second);
            return;
        }
        if (!path.contains(".frozen.")) {
            QVERIFY2(result.verdict == Proof::Proven,
                     (summaryOf(result) + join(result.reasons, "\n")).c_str());
            return;
        }
        const std::string note = parseJson(bytesOf(path.toStdString()))->root.find("note")->text();
        const StateIndex frozen = program->definition().tree.find(note.substr(0, note.find(':'))).unique();
        const auto isThere = [&](const Finding& finding) {
            return finding.code == FindingCode::Stuck &&
                   std::ranges::any_of(finding.states, [&](StateIndex state) {
                       return program->definition().tree.isAtOrInside(state, frozen);
                   });
        };
        QVERIFY2(frozen != noState && std::ranges::any_of(result.findings, isThere),
                 summaryOf(result).c_str());
    }

    void aChartTooLargeToSearchIsStillCoveredAndPlanned() {
        const Shared program = programOfFile(fileOf("stealth"));
        const Verification result = verifyChart(program, m_patient, {.wantsCover = true});
        Coverage covered(program->definition());
        for (const std::string& scenario : result.cover) {
            const Replayed run = replayed(program, scenario);
            QCOMPARE(run.failures, std::vector<std::string>());
            covered.add(run.coverage);
        }
        QCOMPARE(std::ranges::count(covered.transitions, false), 0);

        const Shared waves = programOfFile(fileOf("waves"));
        const Node goal = *compileGoal(waves->definition(), "wave == 12");
        const Plan plan = findAnyPlan(Machine(waves), goal, false, {.states = 500, .seconds = 600});
        QCOMPARE(plan.kind, Plan::Kind::Found);
        QCOMPARE(replayed(waves, scenarioOfPlan(waves, plan.play, goal)).failures,
                 std::vector<std::string>());
        QCOMPARE(findAnyPlan(Machine(program),
                             *compileGoal(program->definition(), "in(Calm) and suspicion > 50"), false,
                             {.states = 500, .seconds = 600})
                     .kind,
                 Plan::Kind::Impossible);
    }

    void theHeroCanWin() {
        const Shared referee = programOfFile(example("referee"));
        QCOMPARE(findAnyPlan(Machine(referee), *compileGoal(referee->definition(), "in('Hero won')"), true,
                             m_patient)
                     .kind,
                 Plan::Kind::Found);
    }
};

STATEWICK_SUITE(VerdictsTest)
#include "verdicts_test.moc"
