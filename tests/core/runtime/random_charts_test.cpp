#include "core/chart/chart_writer.h"
#include "core/check/check.h"
#include "core/runtime/definition/engine_json.h"
#include "core/runtime/machine/machine.h"
#include "tests/core/runtime/reference_machine.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <random>

using namespace statewick;
using namespace statewick::test;

namespace {

struct NoteTaker : Host {
    explicit NoteTaker(const Definition& definition) : machine(std::make_shared<Program>(definition), this) {
        machine.start();
    }
    void command(int /*function*/, std::span<const Value> arguments) override {
        notes.push_back(arguments[0].asInt());
    }

    std::vector<int> notes;
    Machine machine;
};

} // namespace

class RandomChartsTest : public QObject {
    Q_OBJECT

    /// STATEWICK_SEEDS asks for a longer search.
    const unsigned m_seeds = std::max(300, qEnvironmentVariableIntValue("STATEWICK_SEEDS"));

    static bool isLegal(const RandomChart& chart, const Machine& machine) {
        for (int state = 0; state < std::ssize(chart.states); ++state) {
            const auto isActive = [&](int child) { return machine.isActive(child); };
            const auto regions = std::ssize(chart.childStates(state));
            const bool isParallel = chart.states[state].kind == StateKind::Parallel;
            const auto wanted = isParallel ? regions : std::min<std::ptrdiff_t>(regions, 1);
            if (std::ranges::count_if(chart.states[state].children, isActive) !=
                (isActive(state) ? wanted : 0)) {
                return false;
            }
        }
        return machine.isActive(rootState);
    }

    /// The export's machine is also saved and restored before each event.
    static void compareRuns(const RandomChart& chart, const Compilation& compilation, unsigned seed) {
        const Result<Definition> exported = readEngineJson(writeEngineJson(compilation.definition));
        VERIFY_RESULT(exported);
        ReferenceMachine reference(chart);
        NoteTaker ofChart(compilation.definition);
        NoteTaker ofExport(*exported);
        std::mt19937 random(seed);
        for (int round = 0; round < 25; ++round) {
            const std::string& event = RandomChart::events[random() % RandomChart::events.size()];
            QCOMPARE(*ofExport.machine.restore(*ofExport.machine.save()), Machine::Losses());
            reference.fuel = 3;
            const bool accepted = reference.send(event);
            for (NoteTaker* run : {&ofChart, &ofExport}) {
                run->machine.set("fuel", 3);
                QCOMPARE(run->machine.send(event) == Reply::Accepted, accepted);
                QCOMPARE(run->notes, reference.notes);
                QCOMPARE(run->machine.status() != Status::Running, reference.hasEnded);
                QVERIFY(isLegal(chart, run->machine));
            }
        }
        for (const Problem& problem : compilation.problems) {
            if (problem.code == ProblemCode::UnreachableState) {
                const StateIndex state = compilation.definition.tree.atPath(problem.where);
                QCOMPARE(std::ranges::count(reference.notes, RandomChart::entryNote + state), 0);
            }
        }
    }

private slots:
    void stepAsTheReferenceDoes() {
        for (unsigned seed = 0; seed < m_seeds; ++seed) {
            const RandomChart chart(seed);
            const Compilation compilation = checkChart(*readChart(chart.toFileText()));
            QVERIFY2(!compilation.has(Severity::Error), chart.toFileText().c_str());
            compareRuns(chart, compilation, seed);
            if (QTest::currentTestFailed()) {
                QFAIL(("with the seed " + std::to_string(seed)).c_str());
            }
        }
    }

    void meanTheSameOnceSaved() {
        for (unsigned seed = 0; seed < m_seeds / 5; ++seed) {
            const ChartFile written = *readChart(RandomChart(seed).toFileText());
            const std::string saved = writeChart(written.chart);
            const ChartFile reread = *readChart(saved);
            QCOMPARE(writeChart(reread.chart), saved);
            QCOMPARE(writeEngineJson(checkChart(reread).definition),
                     writeEngineJson(checkChart(written).definition));
        }
    }
};

STATEWICK_SUITE(RandomChartsTest)
#include "random_charts_test.moc"
