#include "core/compare/behaviour/behaviour.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compare/behaviour/gap_hunter.h"
#include "core/compare/behaviour/guard_probes.h"
#include "core/compare/behaviour/normal_form.h"
#include "core/debug/scenario_words.h"
#include "core/scenario/amending.h"
#include "core/verify/deep_planner.h"
#include "core/verify/play_text.h"

#include <algorithm>

namespace statewick::inline comparing {
namespace {

using ProgramPair = std::array<std::shared_ptr<const Program>, 2>;

/// The chart itself or one variant, in both versions.
struct Rivals {
    ProgramPair programs;
    StructuralGap gap;
};

/// Those that are built differently. A game may ask for a variant that the newer version has lost, so that is
/// set against the chart itself.
std::vector<Rivals> rivalsOf(const ProgramPair& programs, const Pairing& pairing) {
    std::vector<Rivals> found;
    const std::vector<Definition::Variant>& variants = programs[0]->definition().variants;
    for (int variant = -1; std::cmp_less(variant, variants.size()); ++variant) {
        ProgramPair pair = programs;
        const int partner = variant < 0 ? -1 : pairing.variants.partnerOf(0, variant);
        if (variant >= 0) {
            pair[0] = *programs[0]->variant(variants[variant].name);
            pair[1] = partner < 0 ? programs[1]
                                  : *programs[1]->variant(programs[1]->definition().variants[partner].name);
        }
        if (StructuralGap gap = findStructuralGap(*pair[0], *pair[1], pairing); !gap.isNone) {
            found.push_back({pair, std::move(gap)});
        }
    }
    return found;
}

std::string wordsOfCall(const Simulation::Call& call) {
    std::vector<std::string> arguments;
    std::ranges::transform(call.arguments, std::back_inserter(arguments),
                           [](const Value& value) { return toLiteral(value); });
    if (call.name == "@send") {
        return phrase("sends {}({}) to {}", call.arguments[0].text(),
                      join({arguments.begin() + 2, arguments.end()}, ", "), arguments[1]);
    }
    return call.name == "@cancel" ? phrase("cancels {}", call.arguments[0].text())
                                  : phrase("calls {}({})", call.name, join(arguments, ", "));
}

/// What a version has done in the last move that the other has not: in words, and as lines of a scenario.
std::pair<std::string, std::string> endOfGame(const Lockstep& game, std::size_t version, Lockstep::Gap gap) {
    const Machine& machine = game.machine(version);
    const Simulation::Report& own = game.report(version);
    const Simulation::Report& other = game.report(1 - version);
    const std::vector<std::string> states = factsOf(machine, true, machine.variables());
    if (gap == Lockstep::Gap::States) {
        return {phrase("is {}", join(states, " && ")), "expect " + join(states, " && ") + '\n'};
    }
    if (own.accepted.value_or(false) != other.accepted.value_or(false)) {
        const bool accepts = own.accepted.value_or(false);
        return {accepts ? phrase("accepts it") : phrase("refuses it"), !own.accepted ? ""
                                                                       : accepts     ? "expect accepted\n"
                                                                                     : "expect refused\n"};
    }
    const std::size_t position = game.firstOtherCall();
    std::string lines;
    if (position < own.calls.size() && !own.calls[position].name.starts_with('@')) {
        lines += expectationOfCall(machine.program(), own.calls[position]) + '\n';
    }
    if (position < other.calls.size()) {
        const Simulation::Call& rival = other.calls[position];
        if (machine.program().findHostFunction(rival.name) >= 0 &&
            std::ranges::count(own.calls, rival.name, &Simulation::Call::name) == 0) {
            lines += "expect not called " + rival.name + '\n';
        }
    }
    const std::string deed = position < own.calls.size() ? wordsOfCall(own.calls[position])
                             : position == 0             ? phrase("calls nothing")
                                                         : phrase("calls nothing more");
    return {position == 0 || position >= own.calls.size() ? deed : phrase("goes on and {}", deed), lines};
}

std::string scenarioOfGame(const std::shared_ptr<const Program>& program, const GapHunter::Moves& moves,
                           std::size_t version) {
    Simulation simulation(program);
    std::string text =
        program->variantName().empty() ? "" : scenarioLineFor(Input::variant(program->variantName())) + '\n';
    for (const Lockstep::Move& move : moves) {
        if (move[version]) {
            // A scenario starts by itself, unless a stub or a roll comes next.
            const bool isStart = move[version]->kind == Input::Kind::Start;
            const bool needsSaying =
                &move == &moves.back() || !(&move + 1)->at(version) || !(&move + 1)->at(version)->mayStep();
            const std::string line = isStart ? (needsSaying ? "start" : "")
                                             : scenarioLineFor(*move[version], simulation.machine());
            text += line.empty() ? "" : line + '\n';
            simulation.apply(*move[version]);
        }
    }
    return text;
}

/// Leads the hunter to the guards and the states that are built differently, which chance alone may never
/// reach.
void leadToGaps(const Rivals& rivals, const Pairing& pairing, const Lockstep& game, GapHunter& hunter,
                SearchLimits limits) {
    constexpr std::size_t mostPlaces = 4;
    const double seconds = limits.seconds;
    const auto follow = [&](std::size_t version, const std::shared_ptr<const Program>& program,
                            const Node& goal) {
        if (hunter.gap() == Lockstep::Gap::Outputs) {
            return;
        }
        GapHunter::Moves moves;
        for (const Input& input :
             inputsOf(program->definition(),
                      findAnyPlan(Machine(program), goal, goal.op == Op::InState, limits).play)) {
            moves.push_back(game.moveFor(version, input));
        }
        hunter.follow(moves);
    };
    const std::vector<GuardProbe> probes =
        probesOfChangedGuards(*rivals.programs[0], *rivals.programs[1], pairing, mostPlaces);
    for (const GuardProbe& probe : probes) {
        limits.seconds = seconds / 2 / static_cast<double>(probes.size());
        follow(0, probe.program, probe.goal);
    }
    limits.seconds = seconds / 4 / mostPlaces;
    for (const std::size_t version : {0U, 1U}) {
        const std::vector<StateIndex>& states = rivals.gap.states[version];
        for (std::size_t place = 0; place < std::min(states.size(), mostPlaces); ++place) {
            if (const StateIndex state = states[place * states.size() / std::min(states.size(), mostPlaces)];
                state != rootState) {
                follow(version, rivals.programs[version], {Op::InState, Type::Bool, state});
            }
        }
    }
}

BehaviourVerdict huntFor(const Rivals& rivals, const Pairing& pairing, search::Budget& budget,
                         std::int64_t work, const SearchLimits* planning) {
    Lockstep game(rivals.programs, pairing);
    GapHunter hunter(game, budget);
    if (planning) {
        leadToGaps(rivals, pairing, game, hunter, *planning);
    }
    hunter.hunt(work / 2, false);
    hunter.hunt(work / 2, true);
    BehaviourVerdict verdict;
    if (hunter.gap() == Lockstep::Gap::None) {
        return verdict;
    }
    const GapHunter::Moves moves = hunter.shortestGame();
    const auto [oldDeed, oldLines] = endOfGame(game, 0, hunter.gap());
    const auto [newDeed, newLines] = endOfGame(game, 1, hunter.gap());
    verdict.kind = hunter.gap() == Lockstep::Gap::Outputs ? BehaviourVerdict::Kind::Different
                                                          : BehaviourVerdict::Kind::Unknown;
    verdict.message = phrase("at the last step the old version {}, and the new one {}", oldDeed, newDeed);
    verdict.oldScenario = scenarioOfGame(rivals.programs[0], moves, 0) + oldLines;
    verdict.newScenario = scenarioOfGame(rivals.programs[1], moves, 1) + newLines;
    return verdict;
}

std::string whereTheyDiffer(const Rivals& rivals) {
    constexpr std::size_t mostNamed = 3;
    const std::size_t version = rivals.gap.states[1].empty() ? 0 : 1;
    std::vector<std::string> names;
    for (const StateIndex state : rivals.gap.states[version]) {
        const std::string name = state == rootState ? phrase("the chart itself")
                                                    : rivals.programs[version]->definition().tree.path(state);
        if (names.size() < mostNamed && std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return join(names, ", ") + (rivals.gap.states[version].size() > mostNamed ? ", …" : "");
}

} // namespace

bool areBuiltAlike(const std::shared_ptr<const Program>& before,
                   const std::shared_ptr<const Program>& after) {
    return rivalsOf({before, after}, Pairing(before->definition(), after->definition())).empty();
}

BehaviourVerdict compareBehaviour(const std::shared_ptr<const Program>& before,
                                  const std::shared_ptr<const Program>& after, const SearchLimits& limits) {
    const Pairing pairing(before->definition(), after->definition());
    const std::vector<Rivals> all = rivalsOf({before, after}, pairing);
    search::Budget budget(limits);
    BehaviourVerdict verdict{all.empty() ? BehaviourVerdict::Kind::Same : BehaviourVerdict::Kind::Unknown};
    // Most differences show at once, so every variant gets a quick try before any gets a long one.
    const std::int64_t mostWork = limits.work > 0 ? limits.work : 1'000'000;
    for (const bool isThorough : {false, true}) {
        const std::int64_t work = std::max<std::int64_t>(
            mostWork / (isThorough ? 1 : 30) / std::max<std::int64_t>(std::ssize(all), 1), 2000);
        for (auto rivals = all.begin();
             rivals != all.end() && verdict.kind == BehaviourVerdict::Kind::Unknown && budget.spend();
             ++rivals) {
            SearchLimits planning = limits;
            planning.seconds = std::max(0.0, limits.seconds - budget.secondsGone()) / 2 /
                               static_cast<double>(all.end() - rivals);
            BehaviourVerdict found =
                huntFor(*rivals, pairing, budget, work, isThorough ? &planning : nullptr);
            if (found.kind == BehaviourVerdict::Kind::Different || verdict.message.empty()) {
                verdict = std::move(found);
            }
        }
    }
    if (verdict.kind == BehaviourVerdict::Kind::Unknown) {
        const std::string doubt = phrase("they are built differently in {}, and no game was found in which "
                                         "their replies, calls or messages differ",
                                         whereTheyDiffer(all.front()));
        verdict.message = verdict.message.empty()
                              ? doubt
                              : phrase("{}. Their states can differ: {}", doubt, verdict.message);
    }
    verdict.renames = pairing.renames;
    return verdict;
}

} // namespace statewick::inline comparing
