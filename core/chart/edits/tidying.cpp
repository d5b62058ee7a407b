#include "core/chart/edits/tidying.h"

#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/wildcard_form.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

/// The check runs this after every edit. It allows for about a million transitions, at ten to a state.
constexpr std::size_t tidyingWorkLimit = 20'000'000;

/// What Tidy wants the same in all that it merges, so that nothing is lost and nothing gets harder to read.
struct Likeness {
    Transition shared;
    /// Of a fork, it is the one that the game's hooks are told.
    StateIndex firstTarget = noState;
    std::string colour = {};
    Json::Object unknownLayout = {};
    bool leavesAChoice = false;
    /// Only without a target. Such a transition runs once in each region, which a single label would hide.
    StateIndex region = noState;

    bool operator==(const Likeness&) const = default;
};

StateIndex regionHolding(const ChartIndex& index, StateIndex state) {
    while (state != rootState && index.state(index.tree().parent(state)).kind != StateKind::Parallel) {
        state = index.tree().parent(state);
    }
    return state;
}

/// Nothing for one that is left alone: its sources must be different states of this file, and a merge must
/// not make it share a cooldown or a `once`.
std::optional<Likeness> likenessOf(const ChartIndex& index, const Transition& transition) {
    if (transition.isRationed()) {
        return std::nullopt;
    }
    const Placement placement = placementIn(index.chart().layout, transition.id);
    Likeness likeness{sharedPartOf(index, transition),
                      transition.to.empty() ? noState : index.resolve(transition.to.front()),
                      placement.colour, placement.unknown};
    std::vector<StateIndex> sources;
    for (const std::string& reference : transition.from) {
        const StateIndex source = sources.emplace_back(index.resolve(reference));
        if (source <= rootState || wildcardScope(reference)) {
            return std::nullopt;
        }
        const StateIndex region = transition.to.empty() ? regionHolding(index, source) : noState;
        if (std::exchange(likeness.region, region) != region && sources.size() > 1) {
            return std::nullopt;
        }
        likeness.leavesAChoice = likeness.leavesAChoice || index.state(source).kind == StateKind::Choice;
    }
    std::ranges::sort(sources);
    const bool areDistinct = !sources.empty() && std::ranges::adjacent_find(sources) == sources.end();
    return areDistinct ? std::optional(std::move(likeness)) : std::nullopt;
}

std::size_t hashWithText(std::size_t hash, std::string_view text) {
    return hash * 31 + std::hash<std::string_view>()(text);
}

/// The same for all twins, and quick, since it looks no state up.
std::size_t roughHashOf(const Transition& transition) {
    std::size_t hash = std::hash<double>()(transition.cost.value_or(0));
    for (const std::string_view target : transition.to) {
        hash += hashWithText(0, target.substr(target.rfind('/') + 1));
    }
    for (const std::string& event : transition.on) {
        hash = hashWithText(hash, event);
    }
    for (const std::string* code :
         {&transition.after, &transition.guard, &transition.action, &transition.weight}) {
        hash = hashWithText(hash, *code);
    }
    return hash;
}

std::size_t hashOfLikeness(const Likeness& likeness) {
    std::size_t hash = hashWithText(roughHashOf(likeness.shared) + likeness.region, likeness.colour);
    for (const std::string& target : likeness.shared.to) {
        hash = hashWithText(hash, target);
    }
    for (const Json::Object* unknown : {&likeness.shared.unknown, &likeness.unknownLayout}) {
        hash = unknown->empty() ? hash : hashWithText(hash, toText(*unknown));
    }
    return hash;
}

/// Sets of positions, in the order of the list. A hash sorts them first, so that few copies are held at once.
std::vector<std::vector<int>> setsOfTwins(const ChartIndex& index, std::size_t fewest) {
    const std::vector<Shared<Transition>>& all = *index.chart().transitions;
    std::unordered_map<std::size_t, std::size_t> roughCounts;
    for (const Shared<Transition>& transition : all) {
        ++roughCounts[roughHashOf(*transition)];
    }
    std::unordered_map<std::size_t, std::vector<int>> byHash;
    for (int position = 0; position < std::ssize(all); ++position) {
        if (roughCounts[roughHashOf(*all[position])] < fewest) {
            continue;
        }
        if (const std::optional<Likeness> likeness = likenessOf(index, *all[position])) {
            byHash[hashOfLikeness(*likeness)].push_back(position);
        }
    }
    std::vector<std::vector<int>> sets;
    const auto keep = [&](auto begin, auto end) {
        if (end - begin >= static_cast<std::ptrdiff_t>(fewest)) {
            sets.emplace_back(begin, end);
        }
    };
    const auto needsInternal = [&](int position, bool internal) {
        return all[position]->internal == internal && internalMatters(index, *all[position]);
    };
    for (auto& entry : byHash) {
        std::vector<int>& positions = entry.second;
        for (auto begin = positions.begin(); positions.size() >= fewest && begin != positions.end();) {
            const std::optional<Likeness> model = likenessOf(index, *all[*begin]);
            const auto end = std::stable_partition(std::next(begin), positions.end(), [&](int position) {
                return likenessOf(index, *all[position]) == model;
            });
            // One flag cannot serve both kinds. Where it makes no difference, a transition can join either.
            const bool hasExternal =
                std::any_of(begin, end, [&](int at) { return needsInternal(at, false); });
            const auto internals = std::stable_partition(
                begin, end, [&](int at) { return !hasExternal || !needsInternal(at, true); });
            keep(begin, internals);
            keep(internals, end);
            begin = end;
        }
    }
    std::ranges::sort(sets);
    return sets;
}

} // namespace

std::vector<TransitionMerge> tidyingMerges(const ChartIndex& index, TidyOptions options) {
    std::vector<std::vector<int>> sets = setsOfTwins(index, options.fewest);
    std::vector<TransitionMerge> merges;
    if (sets.empty()) {
        return merges;
    }
    Precedence precedence(index, tidyingWorkLimit);
    for (std::vector<int>& waiting : sets) {
        while (waiting.size() >= options.fewest && !precedence.hasGivenUp()) {
            const std::vector<int> united =
                waiting.size() == 1 ? waiting : precedence.uniteWherePossible(waiting);
            std::erase_if(waiting,
                          [&](int position) { return std::ranges::binary_search(united, position); });
            if (united.size() < options.fewest) {
                continue;
            }
            TransitionMerge merge = mergeOf(index, united);
            std::optional<Transition> wildcard =
                options.makesWildcards ? wildcardFormOf(index, merge, precedence) : std::nullopt;
            if (wildcard) {
                merge.merged = std::move(*wildcard);
            }
            if (wildcard || united.size() > 1) {
                merges.push_back(std::move(merge));
            }
        }
    }
    return merges;
}

} // namespace statewick::inline charts
