#include "core/compare/behaviour/pairing.h"

#include "core/base/phrase.h"

#include <algorithm>
#include <numeric>

namespace statewick::inline comparing {
namespace {

/// What each thing is known by. An empty text is nothing.
using Clues = std::array<std::vector<std::string>, 2>;

/// Tries each kind of clue in turn. What is left pairs up in order, if both have as much left that
/// `mayGuess`.
Partners partnersBy(const std::vector<Clues>& clues,
                    const std::function<bool(std::size_t, int)>& mayGuess = {}) {
    const int count = static_cast<int>(clues.front()[0].size());
    Partners partners{{std::vector<int>(count), std::vector<int>(clues.front()[1].size(), -1)}};
    std::iota(partners.numbers[0].begin(), partners.numbers[0].end(), 0);
    std::vector<int>& newer = partners.numbers[1];
    std::vector<bool> isTaken(count);
    for (const Clues& each : clues) {
        std::unordered_map<std::string_view, int> free;
        for (int index = 0; index < count; ++index) {
            if (!isTaken[index] && !each[0][index].empty()) {
                free.emplace(each[0][index], index);
            }
        }
        for (std::size_t index = 0; index < newer.size(); ++index) {
            if (const auto found = newer[index] < 0 ? free.find(each[1][index]) : free.end();
                found != free.end()) {
                isTaken[newer[index] = found->second] = true;
                free.erase(found);
            }
        }
    }
    std::array<std::vector<int>, 2> left;
    for (std::size_t version = 0; version < left.size(); ++version) {
        for (int index = 0; std::cmp_less(index, partners.numbers[version].size()); ++index) {
            if ((version == 0 ? !isTaken[index] : newer[index] < 0) &&
                (!mayGuess || mayGuess(version, index))) {
                left[version].push_back(index);
            }
        }
    }
    for (std::size_t position = 0; position < left[1].size() && left[0].size() == left[1].size();
         ++position) {
        newer[left[1][position]] = left[0][position];
    }
    int next = count;
    std::ranges::for_each(newer, [&next](int& number) { number = number < 0 ? next++ : number; });
    return partners;
}

template <class Named, class Clue>
Clues cluesOf(const std::vector<Named>& before, const std::vector<Named>& after, Clue clue) {
    Clues clues;
    std::ranges::transform(before, std::back_inserter(clues[0]), clue);
    std::ranges::transform(after, std::back_inserter(clues[1]), clue);
    return clues;
}

template <class Named>
Partners partnersByName(const std::vector<Named>& before, const std::vector<Named>& after) {
    return partnersBy({cluesOf(before, after, &Named::name)});
}

template <class Named>
Partners partnersById(const std::vector<Named>& before, const std::vector<Named>& after) {
    return partnersBy({cluesOf(before, after, identityOf<Named>), cluesOf(before, after, &Named::name)});
}

/// A new parent changes the paths inside it, so names are tried too. Groups come and go, so only leaves are
/// guessed.
Partners partnersOfStates(const Definition& before, const Definition& after) {
    std::vector<Clues> clues(4);
    const Definition* versions[] = {&before, &after};
    for (std::size_t version = 0; version < 2; ++version) {
        const StateTree& tree = versions[version]->tree;
        for (StateIndex state = rootState; state < tree.size(); ++state) {
            clues[0][version].push_back(state == rootState ? "/" : versions[version]->states[state].id);
            clues[1][version].push_back(tree.path(state));
            clues[2][version].push_back(tree.name(state));
            // A parent that was renamed by hand still starts with the same child.
            clues[3][version].push_back(tree.isLeaf(state) ? "" : tree.name(state + 1));
        }
    }
    return partnersBy(clues,
                      [&](std::size_t version, int state) { return versions[version]->tree.isLeaf(state); });
}

} // namespace

int Partners::partnerOf(std::size_t version, int index) const {
    const std::vector<int>& other = numbers[1 - version];
    if (version == 1) {
        return std::cmp_less(numbers[1][index], other.size()) ? numbers[1][index] : -1;
    }
    const auto found = std::ranges::find(other, index);
    return found == other.end() ? -1 : static_cast<int>(found - other.begin());
}

Pairing::Pairing(const Definition& before, const Definition& after)
    : states(partnersOfStates(before, after)), variables(partnersById(before.variables, after.variables)),
      events(partnersById(before.events, after.events)), host(partnersByName(before.host, after.host)),
      enums(partnersByName(before.enums, after.enums)),
      variants(partnersByName(before.variants, after.variants)), params(before.events.size()),
      values(before.enums.size()) {
    const auto noteRenames = [this](const char* noun, const Partners& partners, const auto& older,
                                    const auto& newer) {
        for (int index = 0; std::cmp_less(index, newer.size()); ++index) {
            if (const int old = partners.partnerOf(1, index);
                old >= 0 && older[old].name != newer[index].name) {
                renames.push_back(
                    phrase("the {} {} is now {}", phraseOf(noun), older[old].name, newer[index].name));
            }
        }
    };
    noteRenames(phraseForLater("event"), events, before.events, after.events);
    noteRenames(phraseForLater("game call"), host, before.host, after.host);
    noteRenames(phraseForLater("variable"), variables, before.variables, after.variables);
    noteRenames(phraseForLater("variant"), variants, before.variants, after.variants);
    for (int event = 0; std::cmp_less(event, after.events.size()); ++event) {
        if (const int old = events.partnerOf(1, event); old >= 0) {
            params[old] = partnersById(before.events[old].params, after.events[event].params);
            noteRenames(phraseForLater("param"), params[old], before.events[old].params,
                        after.events[event].params);
        }
    }
    for (int enumeration = 0; std::cmp_less(enumeration, after.enums.size()); ++enumeration) {
        if (const int old = enums.partnerOf(1, enumeration); old >= 0) {
            values[old] = partnersById(before.enums[old].values, after.enums[enumeration].values);
            noteRenames(phraseForLater("value"), values[old], before.enums[old].values,
                        after.enums[enumeration].values);
            for (int value = 0; std::cmp_less(value, after.enums[enumeration].values.size()); ++value) {
                const std::string& name = after.enums[enumeration].values[value].name;
                if (const int former = values[old].partnerOf(1, value);
                    former >= 0 && before.enums[old].values[former].name != name) {
                    const std::string& formerName = before.enums[old].values[former].name;
                    renamedValues[0].emplace(formerName, formerName);
                    renamedValues[1].emplace(name, formerName);
                }
            }
        }
    }
}

} // namespace statewick::inline comparing
