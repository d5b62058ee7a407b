#include "core/chart/references.h"

#include "core/chart/rewrite.h"
#include "core/expr/mentions.h"

namespace statewick {
namespace {

/// A state of this file, and the rest of the path if the reference goes on into the chart that it includes.
struct Meaning {
    StateIndex state = noState;
    std::string insideIncluded = {};
};

Meaning meaningOf(const ChartIndex& index, const std::string& reference, const State* owner) {
    const StateTree& tree = index.tree();
    const StateIndex ownerIndex = owner ? index.indexOf(owner->id) : noState;
    const StateTree::Match match =
        ownerIndex == noState ? tree.find(reference) : tree.findInside(reference, ownerIndex);
    if (match.state != noState) {
        return {match.unique()};
    }
    const StateIndex includer = index.includerOf(reference);
    if (includer == noState) {
        return {};
    }
    std::size_t slash = reference.find('/');
    while (index.resolve(std::string_view(reference).substr(0, slash)) != includer) {
        slash = reference.find('/', slash + 1);
    }
    return {includer, reference.substr(slash)};
}

} // namespace

Chart withFullPaths(const Chart& chart) {
    const ChartIndex index(chart);
    const auto fullPath = [&](const std::string& reference, const State* owner) {
        const Meaning meaning = meaningOf(index, reference, owner);
        if (meaning.state == noState) {
            return reference;
        }
        // Below two siblings with one name, a full path may mean the wrong state.
        const std::string path = index.tree().path(meaning.state);
        return index.tree().atPath(path) == meaning.state ? path + meaning.insideIncluded : reference;
    };
    return rewritten(chart, {.reference = fullPath});
}

Chart withReferencesKept(const ChartIndex& before, const Chart& after) {
    const ChartIndex now(after);
    const auto stateNow = [&](const Meaning& meaning) { return now.indexOf(before.state(meaning.state).id); };

    const auto keepReference = [&](const std::string& reference,
                                   const State* owner) -> std::optional<std::string> {
        const Meaning meaning = meaningOf(before, reference, owner);
        if (meaning.state == noState) {
            return reference;
        }
        const StateIndex state = stateNow(meaning);
        const bool leftItsOwner =
            owner && meaning.insideIncluded.empty() && !now.tree().isInside(state, now.indexOf(owner->id));
        if (state == noState || leftItsOwner) {
            return std::nullopt;
        }
        const Meaning current = meaningOf(now, reference, owner);
        const bool isUnchanged = current.state == state && current.insideIncluded == meaning.insideIncluded;
        return isUnchanged ? reference : now.tree().path(state) + meaning.insideIncluded;
    };

    const auto keepMention = [&](const Mention& mention) {
        const Meaning meaning =
            mention.kind == Mention::Kind::State ? meaningOf(before, mention.name, nullptr) : Meaning();
        if (meaning.state == noState) {
            return mention.name;
        }
        const StateIndex state = stateNow(meaning);
        if (meaningOf(now, mention.name, nullptr).state == state) {
            return mention.name;
        }
        // Code cannot lose a reference. The old path is flagged as unknown, where a tail could find a
        // namesake.
        const std::string path =
            state == noState ? before.tree().path(meaning.state) : now.tree().shortestReference(state);
        return path + meaning.insideIncluded;
    };

    const auto keepCode = [&](const std::string& code, CodeKind kind) {
        const bool mayMentionState = code.find("in") != std::string::npos;
        return mayMentionState ? renameMentions(code, kind, keepMention) : code;
    };
    return rewritten(after, {.reference = keepReference, .code = keepCode});
}

} // namespace statewick
