#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/transition_ids.h"
#include "core/compile/passes.h"

#include <map>
#include <unordered_map>

namespace statewick::inline analysis {

namespace {

/// The id that the machine would know an element by, if no other had it.
template <class AnyOrigin>
Id claimedId(const Compilation& compilation, const AnyOrigin& origin, bool hasPrefix) {
    const Id& written = origin.written->repeatedId.empty() ? origin.written->id : origin.written->repeatedId;
    return hasPrefix ? compilation.parts[origin.part].idPrefix + written : written;
}

/// Elements that claim one id each get another, from `seedOf`, so that none takes the others' saves by
/// standing first. `first` skips the root. The sources of a multi-from are one element.
template <class Item, class AnyOrigin, class Claim, class Seed>
void settleClaims(Compilation& compilation, std::vector<Item>& items, const std::vector<AnyOrigin>& origins,
                  std::size_t first, Claim claimOf, Seed seedOf) {
    struct Claimants {
        const AnyOrigin* first;
        bool areSeveral = false;
    };
    std::unordered_map<Id, Claimants> claims;
    for (const AnyOrigin& origin : std::span(origins).subspan(first)) {
        Claimants& known = claims.try_emplace(claimOf(origin), Claimants{&origin}).first->second;
        known.areSeveral =
            known.areSeveral || known.first->written != origin.written || known.first->part != origin.part;
    }
    for (std::size_t index = first; index < items.size(); ++index) {
        const AnyOrigin& origin = origins[index];
        const Id claimed = claimOf(origin);
        if (!claims.at(claimed).areSeveral) {
            items[index].id = claimed;
            continue;
        }
        items[index].formerIds.push_back(claimed);
        if (origin.written->repeatedId.empty()) {
            items[index].id = derivedId(claimed + seedOf(index));
        }
        compilation.report(ProblemCode::DuplicateId, origin, atKey("id"),
                           phrase("another element has the id {} too, so a saved game may not know which it "
                                  "means; keep it for the original, and give the other a new one",
                                  quote(claimed)));
    }
}

void addFormat1Ids(Compilation& compilation) {
    std::map<int, std::unordered_map<const Transition*, Id>> byFile;
    for (std::size_t index = 0; index < compilation.transitions.size(); ++index) {
        const TransitionOrigin& origin = compilation.transitions[index];
        Definition::Transition& transition = compilation.definition.transitions[index];
        if (!transition.after || transition.repeats ||
            !origin.written->id.starts_with(derivedTransitionPrefix)) {
            continue;
        }
        const auto [known, isNew] = byFile.try_emplace(origin.file);
        if (isNew) {
            const Chart& chart = compilation.files[origin.file].chart;
            const std::vector<Id> ids = format1IdsOf(chart);
            for (std::size_t position = 0; position < ids.size(); ++position) {
                known->second.emplace(&*(*chart.transitions)[position], ids[position]);
            }
        }
        transition.formerIds.push_back(compilation.parts[origin.part].idPrefix +
                                       known->second.at(origin.written));
    }
}

} // namespace

void settleIds(Compilation& compilation) {
    Definition& definition = compilation.definition;
    const auto withPrefix = [&](const auto& origin) { return claimedId(compilation, origin, true); };
    settleClaims(compilation, definition.states, compilation.states, 1, withPrefix,
                 [&](std::size_t state) { return definition.tree.path(static_cast<StateIndex>(state)); });
    settleClaims(
        compilation, definition.transitions, compilation.transitions, 0, withPrefix, [&](std::size_t index) {
            return definition.states[compilation.parts[compilation.transitions[index].part].root()].id;
        });
    settleClaims(
        compilation, definition.variables, compilation.declared(DeclarationKind::Variable), 0,
        [&](const DeclarationOrigin& origin) { return claimedId(compilation, origin, origin.isOfCopy); },
        [&](std::size_t variable) { return definition.variables[variable].name; });
    addFormat1Ids(compilation);
}

} // namespace statewick::inline analysis
