#include "core/check/machine_file.h"
#include "core/verify/hunt/action_dealer.h"
#include "core/verify/play_text.h"
#include "core/verify/prover.h"
#include "tests/core/debug/lively_chart.h"
#include "tests/core/verify/brute_force.h"
#include "tests/core/verify/rich_chart.h"
#include "tests/support/charts.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace statewick;
using namespace statewick::test;
using namespace statewick::abstraction;
using search::Property;

/// The prover alone, with no help from the exact search or the hunter.
class AbstractionTest : public QObject {
    Q_OBJECT

    using Shared = std::shared_ptr<const Program>;

    /// STATEWICK_SOUNDNESS=50 tries fifty times as many charts.
    const unsigned m_effort =
        static_cast<unsigned>(std::max(1, qEnvironmentVariableIntValue("STATEWICK_SOUNDNESS")));
    int m_graphs = 0;

    static bool allows(const AbstractGraph& graph, search::TrialGame& game) {
        const auto isAllowed = [&](const search::TrialGame::Refusal& refusal) {
            return refusal.rule < 0 ? graph.hasDeed(Deed::Kind::Dropped, refusal.event)
                                    : graph.hasDeed(Deed::Kind::BrokeRule, refusal.rule);
        };
        const std::vector<Definition::Rule>& rules = graph.skeleton().definition.rules;
        for (int rule = 0; game.hasStepped && std::cmp_less(rule, rules.size()); ++rule) {
            const bool isJudged = rules[rule].kind == RuleKind::Always || rules[rule].kind == RuleKind::Never;
            const Result<Value> holds = isJudged ? game.evaluate(rules[rule].condition->tree) : Value(false);
            if ((!holds || holds->asBool() != (rules[rule].kind == RuleKind::Always)) &&
                !graph.hasDeed(Deed::Kind::BrokeRule, rule)) {
                return false;
            }
        }
        return (!game.machine().queue().empty() || graph.nodeOf(game.machine().state()) != Branch::nowhere) &&
               (game.faults.empty() || graph.hasDeed(Deed::Kind::Faulted)) &&
               std::ranges::count(game.faults, Fault::Kind::Runaway, &Fault::kind) == 0 &&
               std::ranges::all_of(game.refusals, isAllowed) &&
               std::ranges::all_of(
                   game.taken, [&](int transition) { return graph.hasDeed(Deed::Kind::Took, transition); });
    }

    /// The games set inputs, change answers, name senders, and send events and end tasks from inside calls.
    void verifyNoGameLeavesTheGraph(const Shared& program, const std::string& name, unsigned seed) {
        const Skeleton skeleton(program);
        std::mt19937 random(seed);
        Focus focus{{}, seed % 3 == 0 ? 3 : 0};
        for (int variable = 0; std::cmp_less(variable, skeleton.definition.variables.size()); ++variable) {
            if (skeleton.cone.variables[variable] && random() % 4 > 0) {
                focus.variables.insert(variable);
            }
        }
        search::Budget budget({});
        AbstractGraph graph(skeleton, focus);
        if (!graph.explore(30'000, budget) || !graph.isSound()) {
            return;
        }
        ++m_graphs;
        search::ActionDealer dealer(skeleton, graph.precision());
        search::TrialGame game(Machine(program), dealer.answers());
        for (int round = 0; round < 15; ++round) {
            game.returnTo(Machine(program));
            Play play;
            for (int turn = 0; turn < 40; ++turn) {
                search::Action action = dealer.deal(game.machine(), nullptr);
                action.call.milliseconds =
                    turn % 2 == 0 ? action.call.milliseconds % 3000 : static_cast<int>(random() % 200);
                game.perform(action, 0, &play);
                if (!allows(graph, game)) {
                    QFAIL(fmt::format("{} {}:\n{}", name, seed, scenarioOf(program, play)).c_str());
                }
            }
        }
    }

private slots:

    void noGameDoesWhatTheAbstractionLacks() {
        for (unsigned seed = 1; seed <= 60 * m_effort && !QTest::currentTestFailed(); ++seed) {
            verifyNoGameLeavesTheGraph(richProgram(seed, seed % 2 == 0), "rich", seed);
            verifyNoGameLeavesTheGraph(programOf(briskChart(seed, true)), "brisk", seed);
            verifyNoGameLeavesTheGraph(seed % 4 == 0 ? livelyProgram(seed / 4 + seed % 3)
                                                     : programOf(briskChart(seed)),
                                       "lively or brisk", seed);
        }
        unsigned seed = 0;
        for (const char* folder : {"tests/fixtures/designs", "resources/examples"}) {
            for (const std::string& path : sourceFiles(folder, ".fsm.json")) {
                const std::optional<Definition> definition = loadMachineFile(path)->definition;
                const unsigned rounds = std::min(m_effort - (path.ends_with(".frozen.fsm.json") ? 1 : 0), 4U);
                for (unsigned count = 0; definition && count < rounds; ++count) {
                    verifyNoGameLeavesTheGraph(std::make_shared<Program>(*definition), path, ++seed);
                }
            }
        }
        QVERIFY2(m_graphs > 150, std::to_string(m_graphs).c_str());
        qInfo("%d graphs", m_graphs);
    }

    void agreesWithPlayingEveryMillisecondOrAbstains() {
        int holding = 0;
        int proven = 0;
        int freezes = 0;
        for (unsigned seed = 1; seed <= 200 * m_effort; ++seed) {
            const Shared program = programOf(briskChart(seed, seed % 2 == 0));
            const BruteForce truth(program);
            if (!truth.isComplete() || truth.hasFaults) {
                continue;
            }
            search::Budget budget({});
            search::Prover prover(program, budget);
            prover.climb(SIZE_MAX, 100'000);
            bool isNeverStuck = true;
            for (const Property& property : prover.properties) {
                const bool isRule = property.kind == Property::Kind::Rule;
                const bool isState = property.kind == Property::Kind::NotFrozen;
                const bool isBroken = isRule ? truth.breaks(property.subject)
                                             : isState && truth.canFreeze(property.subject, true);
                const std::string where = fmt::format("seed {}, kind {}, subject {}", seed,
                                                      static_cast<int>(property.kind), property.subject);
                QVERIFY2(property.isOpen() || !isBroken, where.c_str());
                QVERIFY2(!isRule || !prover.isNeverMet[property.subject] || isBroken, where.c_str());
                isNeverStuck =
                    isNeverStuck && (isRule || !prover.asksForAWay(property) || !property.isOpen());
                holding += isState && !truth.canFreeze(property.subject, false) ? 1 : 0;
                proven += isState && !property.isOpen() ? 1 : 0;
                freezes += isState && isBroken ? 1 : 0;
            }
            QVERIFY2(!isNeverStuck || !truth.canGetStuck(), std::to_string(seed).c_str());
            for (std::size_t transition = 0; transition < truth.taken.size(); ++transition) {
                QVERIFY2(!truth.taken[transition] || !prover.isNeverTaken[transition],
                         std::to_string(seed).c_str());
            }
        }
        const std::string counts =
            fmt::format("{} states cannot freeze, {} proven, {} freeze plainly", holding, proven, freezes);
        QVERIFY2(proven > holding * 3 / 4 && freezes > 10, counts.c_str());
        qInfo("%s", counts.c_str());
    }
};

STATEWICK_SUITE(AbstractionTest)
#include "abstraction_test.moc"
