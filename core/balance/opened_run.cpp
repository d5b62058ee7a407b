#include "core/balance/opened_run.h"

#include "core/balance/balance_report.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace statewick::inline balancing {
namespace {

/// Each wait ends at an instant of the run, since a chart without `tickEvery` would tick at any other end.
std::vector<Input> inputsOfRun(const BalanceCase& played, std::int32_t seed, const WorkProgress& progress) {
    // A rewind replays a whole wait, so none is long.
    constexpr std::int64_t usualWait = 1000;
    std::vector<Input> inputs{Input::seed(seed), Input::start()};
    if (played.setup.chart && !played.variant.empty()) {
        inputs.insert(inputs.begin(), Input::variant(played.variant));
    }
    std::int64_t waited = 0;
    CasePlayer player(played, progress);
    player.onInstant = [&](std::int64_t instant) {
        if (instant - waited >= usualWait) {
            inputs.push_back(Input::wait(instant - std::exchange(waited, instant)));
        }
    };
    if (const auto end = static_cast<std::int64_t>(player.play(seed).measures.front()); end > waited) {
        inputs.push_back(Input::wait(end - waited));
    }
    return inputs;
}

} // namespace

OpenedRun openRun(const BalancePlan& plan, std::size_t index, int run, const WorkProgress& progress) {
    const BalanceCase& played = plan.cases[index];
    const Setup& setup = played.setup;
    OpenedRun opened{.seed = plan.seedOfRun(run)};
    if (setup.chart) {
        opened.chart = std::make_unique<DebugSession>(setup.chart->base().shared_from_this(),
                                                      Journal::Limits(), setup.standIn);
    } else {
        opened.world = std::make_unique<WorldSession>(setup.world, WorldSession::usualLimits, setup.standIn);
    }
    Session& session = opened.chart ? static_cast<Session&>(*opened.chart) : *opened.world;
    for (const Input& input : inputsOfRun(played, opened.seed, progress)) {
        if (progress.isCancelled()) {
            return opened;
        }
        session.perform(input);
    }
    takeMeasures(played,
                 opened.chart ? static_cast<StandIn&>(*opened.chart->simulation().standIn())
                              : *opened.world->standIn(),
                 opened.seed, opened.measures);
    std::vector<std::string> parts(opened.measures.size());
    for (std::size_t measure = 0; measure < parts.size(); ++measure) {
        parts[measure] =
            plan.nameOfMeasure(measure) + ' ' + runValueText(plan, measure, opened.measures[measure]);
    }
    const std::string label = played.label();
    opened.remark = label.empty()
                        ? phrase("Run {}: {}", withThousands(run + 1), join(parts, ", "))
                        : phrase("Run {} of {}: {}", withThousands(run + 1), label, join(parts, ", "));
    return opened;
}

} // namespace statewick::inline balancing
