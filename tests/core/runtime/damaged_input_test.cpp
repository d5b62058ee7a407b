#include "core/chart/chart_writer.h"
#include "core/check/check.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/support/charts.h"
#include "tests/support/damage.h"
#include "tests/support/playing.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// Damages the frozen samples. Whatever still loads must run; the sanitizers watch how.
class DamagedInputTest : public QObject {
    Q_OBJECT

    const int m_rounds = std::max(500, qEnvironmentVariableIntValue("STATEWICK_SEEDS"));
    const std::string m_chartPath = sourcePath("tests/fixtures/frozen/format-1.fsm.json");
    const std::string m_export = bytesOf(sourcePath("tests/fixtures/frozen/format-1.export.json"));
    const std::string m_scenario = bytesOf(sourcePath("tests/fixtures/frozen/format-1.scenario"));

    void verifyMixedOutcomes(int usable) const {
        QVERIFY2(usable > m_rounds / 50 && usable < m_rounds * 9 / 10, std::to_string(usable).c_str());
    }

private slots:
    void aChartThatChecksHasAnExportThatLoads() {
        int usable = 0;
        forEachDamaged(bytesOf(m_chartPath), m_rounds, [&](const std::string& text) {
            const Result<ChartFile> file = readChart(text, m_chartPath);
            if (!file) {
                return;
            }
            const std::string saved = writeChart(file->chart);
            const Result<ChartFile> reread = readChart(saved);
            VERIFY_RESULT(reread);
            QCOMPARE(writeChart(reread->chart), saved);
            const Compilation compilation = checkChart(*file);
            if (!compilation.has(Severity::Error)) {
                const Result<Definition> exported = readEngineJson(writeEngineJson(compilation.definition));
                VERIFY_RESULT(exported);
                QCOMPARE(play(*exported, m_scenario).printed,
                         play(compilation.definition, m_scenario).printed);
                ++usable;
            }
        });
        verifyMixedOutcomes(usable);
    }

    void anExportThatLoadsRuns() {
        int usable = 0;
        forEachDamaged(m_export, m_rounds, [&](const std::string& text) {
            if (const Result<Definition> definition = readEngineJson(text)) {
                QVERIFY(!play(*definition, m_scenario).printed.empty());
                ++usable;
            }
        });
        verifyMixedOutcomes(usable);
    }

    void aScenarioRunsOrSaysWhyNot() {
        const Definition definition = *readEngineJson(m_export);
        int usable = 0;
        forEachDamaged(m_scenario, m_rounds, [&](const std::string& text) {
            usable += play(definition, text).departures.empty() ? 1 : 0;
        });
        verifyMixedOutcomes(usable);
    }

    void anExportIsRefusedForACircleThatOnlyAScenarioCouldReach() {
        const std::string sound = writeEngineJson(
            programOf("`guards`: [{`name`: `g`, `is`: `true`}], `states`: [{`name`: `A`}]")->definition());
        const Result<Definition> loaded = readEngineJson(
            replaced(sound, withQuotes("[`lit`,`bool`,true]"), withQuotes("[`guard`,`bool`,0]")));
        QVERIFY(!loaded);
        VERIFY_CONTAINS(loaded.error().message, "uses itself");
    }

    void anExportIsRefusedForAnEventThatCouldNeverCome() {
        const Result<Definition> loaded =
            readEngineJson(replaced(m_export, withQuotes("[`go`]"), withQuotes("[`Go`]")));
        QVERIFY(!loaded);
        VERIFY_CONTAINS(loaded.error().message, "'Go' is not declared");
    }

    void aNewerExportIsRefused() {
        VERIFY_CONTAINS(readEngineJson(replaced(m_export, ": 1,", ": 3,")).error().message,
                        "update the runtime");
    }
};

STATEWICK_SUITE(DamagedInputTest)
#include "damaged_input_test.moc"
