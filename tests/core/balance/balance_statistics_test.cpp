#include "core/balance/opened_run.h"
#include "tests/core/balance/duel_by_hand.h"
#include "tests/core/balance/scratch_balance.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <cmath>
#include <numeric>

using namespace statewick;
using namespace statewick::test;

namespace {

constexpr const char* rollingChart =
    "`variables`: [{`name`: `roll`, `type`: `int`}], `states`: [{`name`: `A`, `kind`: `final`, "
    "`entry`: `roll = random(0, 999)`}]";

double correlationOf(std::span<const double> first, std::span<const double> second) {
    const auto count = static_cast<double>(first.size());
    const auto covariance = [count](std::span<const double> one, std::span<const double> other) {
        return std::inner_product(one.begin(), one.end(), other.begin(), 0.0) / count -
               std::accumulate(one.begin(), one.end(), 0.0) *
                   std::accumulate(other.begin(), other.end(), 0.0) / count / count;
    };
    return covariance(first, second) / std::sqrt(covariance(first, first) * covariance(second, second));
}

} // namespace

class BalanceStatisticsTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const BalancePlan> withRuns(const std::string& path, int runs) {
        return checkBalance(*withBalanceKey(*readBalanceFile(sourcePath(path)), "runs", runs)).plan;
    }

    static std::shared_ptr<const BalancePlan> planNamed(const QString& name) {
        if (name == "duel") {
            return withRuns("resources/examples/duel.balance.json", 450);
        }
        if (name == "mine") {
            return withRuns("tests/fixtures/frozen/format-1.balance.json", 450);
        }
        const ScratchBalance examples;
        if (name == "frames") {
            examples.write("wind.fsm.json", "{`statewick`: 2, `variables`: [{`name`: `gusts`, `type`: "
                                            "`int`}], `guards`: [{`name`: `gusty`, `is`: `chance(0.05)`}], "
                                            "`events`: [`sway`], `states`: [{`name`: `On`}], `transitions`: "
                                            "[{`from`: `On`, `on`: `sway`, `do`: `gusts += 1`}, "
                                            "{`from`: `On`, `every`: `random(7, 90)`}]}");
            examples.write("reed.fsm.json",
                           "{`statewick`: 2, `variables`: [{`name`: `ticks`, `type`: `int`}], `host`: "
                           "[{`name`: `gusty`, `returns`: `bool`}, {`name`: `sway`}], "
                           "`states`: [{`name`: `Up`, `tick`: `ticks += 1`}, {`name`: `Bent`, `entry`: "
                           "`sway()`}], `transitions`: ["
                           "{`from`: `Up`, `if`: `gusty`, `to`: `Bent`}, {`from`: `Bent`, `after`: `333`, "
                           "`to`: `Up`}]}");
            return examples.plan(
                "`chart`: `reed.fsm.json`, `game`: `wind.fsm.json`, `runs`: 450, `until`: `game.gusts == 4 "
                "|| (game.gusty && time > 2s)`, "
                "`measures`: {`ticks`: `ticks`, `luck`: `random(1, 100)`, `bent`: `elapsed(Bent)`}");
        }
        examples.write("field.world.json",
                       "{`statewickWorld`: 1, `grid`: {`width`: 9, `height`: 9}, `templates`: {`creature`: "
                       "`creature.fsm.json`, `pickup`: `pickup.fsm.json`}, "
                       "`agents`: [{`name`: `fox`, `template`: `creature`, `count`: 3}, {`name`: `berry`, "
                       "`template`: `pickup`, `count`: 2, `setup`: {`food`: 5}}]}");
        return examples.plan(
            "`chart`: `field.world.json`, `runs`: 450, `until`: `count(creature) == 0`, `sweep`: "
            "{`creature.energy`: [4, 9]}, "
            "`measures`: {`left`: `count(pickup)`, `dead`: `in(fox1/Dead)`, `energy`: `fox2.energy`}");
    }

    static void addPlans() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"duel", "mine", "frames", "world"}) {
            QTest::newRow(name) << name;
        }
    }

private slots:
    void aKnownAnswerIsWithinTheBounds95TimesIn100_data() {
        QTest::addColumn<QString>("chart");
        QTest::addColumn<QString>("measure");
        QTest::addColumn<double>("answer");
        const QString ruin =
            "`variables`: [{`name`: `coins`, `value`: 3}], `states`: [{`name`: `Play`}, {`name`: `Over`, "
            "`kind`: `final`}], "
            "`transitions`: [{`from`: `Play`, `every`: `1s`, `do`: `coins += chance(0.45) ? 1 : -1`}, "
            "{`from`: `Play`, `if`: `coins == 0 || coins == 8`, `to`: `Over`}]";
        const double odds = 0.55 / 0.45;
        const double wins = (1 - std::pow(odds, 3)) / (1 - std::pow(odds, 8));
        QTest::newRow("a geometric wait")
            << "`states`: [{`name`: `Wait`}, {`name`: `Over`, `kind`: `final`}], `transitions`: [{`from`: "
               "`Wait`, `every`: `1s`, `if`: `chance(0.25)`, `to`: `Over`}]"
            << "time" << 4000.0;
        QTest::newRow("a gambler's luck") << ruin << "coins == 8" << wins;
        QTest::newRow("a gambler's time") << ruin << "time" << 1000 * (3 - 8 * wins) / (0.55 - 0.45);
        QTest::newRow("a weighted choice")
            << "`states`: [{`name`: `Pick`, `kind`: `choice`}, {`name`: `A`, `kind`: `final`}, {`name`: `B`, "
               "`kind`: `final`}], `transitions`: ["
               "{`from`: `Pick`, `weight`: `3`, `to`: `A`}, {`from`: `Pick`, `weight`: `7`, `to`: `B`}, "
               "{`from`: `Pick`, `to`: `B`}]"
            << "in(A)" << 0.3;
    }

    void aKnownAnswerIsWithinTheBounds95TimesIn100() {
        QFETCH(QString, chart);
        QFETCH(QString, measure);
        QFETCH(double, answer);
        constexpr int seeds = 1000;
        BalancePlan plan = *ScratchBalance(chart.toStdString())
                                .plan("`runs`: 300, `measures`: {`m`: `" + measure.toStdString() + "`}");
        int inside = 0;
        for (plan.seed = 0; plan.seed < seeds; ++plan.seed) {
            const Summary summary = playAll(std::make_shared<const BalancePlan>(plan)).front().summaries[1];
            inside += summary.low <= answer && answer <= summary.high ? 1 : 0;
        }
        qInfo("%d of %d", inside, seeds);
        // Three standard deviations to either side.
        QVERIFY(inside >= 929 && inside <= 971);
    }

    void neighboursAreNotCorrelated() {
        constexpr int runs = 40'000;
        const ScratchBalance pair(rollingChart, rollingChart);
        const auto played = [&](int seed) {
            auto all = std::make_unique<BalanceRuns>(
                pair.plan(QString("`runs`: %1, `seed`: %2, `measures`: {`own`: `roll`, `other`: `game.roll`}")
                              .arg(runs)
                              .arg(seed)
                              .toStdString()));
            all->play(1, WorkProgress());
            return all;
        };
        const auto first = played(0);
        const auto second = played(1);
        const std::span<const double> own = first->valuesOf(0, 1, runs);
        const std::span<const double> ofNextSeed = second->valuesOf(0, 1, runs);
        QVERIFY(correlationOf(own, own) > 0.999);
        for (const double correlation :
             {correlationOf(own.first(runs - 1), own.last(runs - 1)),
              correlationOf(own, first->valuesOf(0, 2, runs)), correlationOf(own, ofNextSeed),
              correlationOf(own.last(runs - 1), ofNextSeed.first(runs - 1))}) {
            qInfo("%.4f", correlation);
            QVERIFY(std::abs(correlation) < 3.5 / std::sqrt(runs));
        }
    }

    void norAreAWorldAndItsAgents() {
        constexpr int runs = 4000;
        const ScratchBalance world(
            "`variables`: [{`name`: `roll`, `type`: `int`}, {`name`: `column`, `type`: `int`}], `host`: "
            "[{`name`: `distance`, `returns`: `int`, `params`: "
            "[{`name`: `other`, `type`: `agent`}]}, {`name`: `nearest`, `returns`: `agent`, `params`: "
            "[{`name`: `template`, `type`: `string`}]}], "
            "`states`: [{`name`: `A`, `entry`: `roll = random(0, 99); column = distance(nearest('t'))`}]");
        world.write(
            "two.world.json",
            "{`statewickWorld`: 1, `grid`: {`width`: 100, `height`: 1}, `templates`: {`t`: "
            "`chart.fsm.json`}, "
            "`agents`: [{`name`: `a`, `template`: `t`}, {`name`: `b`, `template`: `t`, `at`: [0, 0]}]}");
        BalanceRuns all(world.plan("`chart`: `two.world.json`, `runs`: 4000, `until`: true, `measures`: "
                                   "{`a`: `a.roll`, `b`: `b.roll`, `x`: `a.column`}"));
        all.play(1, WorkProgress());
        for (const int other : {2, 3}) {
            QVERIFY(std::abs(correlationOf(all.valuesOf(0, 1, runs), all.valuesOf(0, other, runs))) <
                    3.5 / std::sqrt(runs));
        }
    }

    void theDuelGoesAsOneWrittenByHand() {
        constexpr int runs = 4000;
        const std::shared_ptr<const BalancePlan> plan =
            withRuns("resources/examples/duel.balance.json", runs);
        const std::vector<CaseResult> results = playAll(plan);
        std::mt19937 dice(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): a test repeats itself.
        for (std::size_t index = 0; index < results.size(); ++index) {
            std::vector<double> byHand[3];
            for (int run = 0; run < 10 * runs; ++run) {
                const DuelByHand duel(plan->cases[index].variant == "rookie" ? 60 : 10,
                                      plan->cases[index].setup.values[0].value.toInt().value_or(0), dice);
                byHand[0].push_back(duel.time);
                byHand[1].push_back(duel.hasFled ? 1 : 0);
                byHand[2].push_back(duel.playerHealth);
            }
            for (std::size_t measure = 0; measure < std::size(byHand); ++measure) {
                const Summary& ours = results[index].summaries[measure];
                const double theirs = summaryOf(byHand[measure], false).mean;
                QVERIFY2(std::abs(ours.mean - theirs) < ours.high - ours.low,
                         qPrintable(QString("case %1, measure %2: %3, by hand %4")
                                        .arg(index)
                                        .arg(measure)
                                        .arg(ours.mean)
                                        .arg(theirs)));
            }
        }
    }

    void anyNumberOfThreadsGivesTheSame_data() { addPlans(); }

    void anyNumberOfThreadsGivesTheSame() {
        QFETCH(QString, name);
        const std::shared_ptr<const BalancePlan> plan = planNamed(name);
        const std::vector<CaseResult> results = playAll(plan);
        QVERIFY(results.back().summaries[0].min < results.back().summaries[0].max);
        for (const int threads : {2, 8}) {
            QCOMPARE(toText(balanceJson(*plan, playAll(plan, threads))), toText(balanceJson(*plan, results)));
        }
    }

    void anOpenedRunEndsAsItWasCounted_data() { addPlans(); }

    void anOpenedRunEndsAsItWasCounted() {
        QFETCH(QString, name);
        BalanceRuns runs(planNamed(name));
        runs.play(2, WorkProgress());
        const BalancePlan& plan = runs.plan();
        for (int run = 0; run < 150; ++run) {
            const std::size_t index = run % plan.cases.size();
            std::vector<double> counted(plan.measureCount());
            for (std::size_t measure = 0; measure < counted.size(); ++measure) {
                counted[measure] = runs.valuesOf(index, measure, plan.runs)[run];
            }
            OpenedRun opened = openRun(plan, index, run, WorkProgress());
            QCOMPARE(opened.measures, counted);

            // So it does when it is rewound, and played on from there.
            Session& session = opened.chart ? static_cast<Session&>(*opened.chart) : *opened.world;
            const std::int64_t end = session.now();
            session.seek(session.journal().entries()[session.journal().entries().size() / 2].end);
            session.branch();
            if (session.now() < end) {
                session.perform(Input::wait(end - session.now()));
            }
            takeMeasures(plan.cases[index],
                         opened.chart ? static_cast<StandIn&>(*opened.chart->simulation().standIn())
                                      : *opened.world->standIn(),
                         opened.seed, opened.measures);
            QCOMPARE(opened.measures, counted);
        }
    }

    void aSummaryHasTheTextbooksFigures() {
        const Summary five = summaryOf(std::array{4.0, 1.0, std::nan(""), 3.0, 2.0, 5.0}, false);
        QCOMPARE(std::vector({1.0 * five.count, five.mean, five.min, five.median, five.max}),
                 std::vector({5.0, 3.0, 1.0, 3.0, 5.0}));
        QCOMPARE(five.p5, 1.2);
        QVERIFY(std::abs(five.high - 3 - 2.776445 * std::sqrt(0.5)) < 1e-5);
        const Summary never = summaryOf(std::vector(100, 0.0), true);
        QVERIFY(never.low == 0 && std::abs(never.high - 0.036994) < 1e-5);
        QVERIFY(std::isnan(summaryOf(std::array{1.0}, false).low) && std::isnan(summaryOf({}, false).mean));
    }

    void aHistogramOfEvenStepsIsEven() {
        for (const int step : {1, 30, 100, 300, 700}) {
            std::vector<double> values(50);
            for (int count = 0; count < std::ssize(values); ++count) {
                values[count] = 1250 + count * step;
            }
            const Summary summary = summaryOf(values, false);
            QCOMPARE(commonStepOf(values, summary.min, 0), step);
            const Histogram histogram = histogramOf(values, binsFor(summary.min, summary.max, step), summary);
            for (std::size_t bin = 1; bin + 1 < histogram.bars.size(); ++bin) {
                QCOMPARE(histogram.bars[bin].runs, 2);
            }
        }
    }

    void aHistogramHoldsEveryRunInItsBin() {
        std::mt19937 dice(2); // NOLINT(cert-msc32-c,cert-msc51-cpp): a test repeats itself.
        for (int round = 0; round < 300; ++round) {
            const bool areWhole = round % 2 == 0;
            const double scale = std::pow(10, static_cast<int>(dice() % 14) - 6);
            std::vector<double> values(1 + dice() % 200);
            for (double& value : values) {
                value = std::cauchy_distribution(scale, scale)(dice);
                value = areWhole ? std::round(value) : value;
            }
            const Summary summary = summaryOf(values, false);
            const Bins bins = binsFor(summary.min, summary.max, areWhole ? 1 : 0);
            const Histogram histogram = histogramOf(values, bins, summary);
            QVERIFY(bins.count <= 34 && histogram.outliers.size() <= 12);
            std::size_t total = 0;
            for (int bin = 0; bin < bins.count; ++bin) {
                const Histogram::Bar& bar = histogram.bars[bin];
                total += bar.runs;
                QVERIFY(bar.runs == 0 || (values[bar.run] >= bins.beginOf(bin) - 1e-6 * bins.width &&
                                          values[bar.run] < bins.beginOf(bin + 1)));
            }
            QCOMPARE(total, values.size());
            for (const Histogram::Outlier& outlier : histogram.outliers) {
                QVERIFY(values[outlier.run] == outlier.value &&
                        (outlier.value < summary.lowerQuartile || outlier.value > summary.upperQuartile));
            }
        }
    }
};

STATEWICK_SUITE(BalanceStatisticsTest)
#include "balance_statistics_test.moc"
