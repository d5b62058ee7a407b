#include "core/chart/references.h"

#include "core/chart/other_charts.h"
#include "core/chart/rewrite.h"
#include "core/expr/mentions.h"

#include <unordered_set>

namespace statewick::inline charts {
namespace {

/// The names, old and new, of the states that have come, gone or got another path.
class UnsettledNames {
public:
    UnsettledNames(const ChartIndex& before, const ChartIndex& now) {
        addThoseOf(before, now);
        addThoseOf(now, before);
    }

    /// If not, the reference finds the same states as it did.
    bool areIn(std::string_view reference) const {
        for (std::size_t start = 0; start <= reference.size();) {
            const std::size_t end = std::min(reference.find('/', start), reference.size());
            if (m_names.contains(reference.substr(start, end - start))) {
                return true;
            }
            start = end + 1;
        }
        return false;
    }

private:
    void addThoseOf(const ChartIndex& index, const ChartIndex& other) {
        const StateTree& tree = index.tree();
        std::vector<bool> isUnsettled(tree.size());
        for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
            const State& own = index.state(state);
            const StateIndex twin = other.indexOf(own.id);
            // Of two siblings with one name, their order decides which a path finds.
            const bool hasNamesake = tree.atPath(own.name, tree.parent(state)) != state;
            isUnsettled[state] =
                hasNamesake || isUnsettled[tree.parent(state)] || twin == noState ||
                other.state(twin).name != own.name || other.state(twin).includedChart != own.includedChart ||
                other.state(other.tree().parent(twin)).id != index.state(tree.parent(state)).id;
            if (isUnsettled[state]) {
                m_names.insert(own.name);
            }
        }
    }

    std::unordered_set<std::string_view> m_names;
};

} // namespace

StateMeaning meaningOf(const ChartIndex& index, const std::string& reference, const State* owner) {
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

Chart withFullPaths(const Chart& chart) {
    const ChartIndex index(chart);
    const auto fullPath = [&](const std::string& reference, const State* owner) {
        const StateMeaning meaning = meaningOf(index, reference, owner);
        if (meaning.state == noState) {
            return reference;
        }
        // Below two siblings with one name, a full path may mean the wrong state.
        const std::string path = index.tree().path(meaning.state);
        return index.tree().atPath(path) == meaning.state ? path + meaning.insideIncluded : reference;
    };
    return rewritten(chart, {.reference = fullPath});
}

Chart withLostStatesFound(const Chart& chart, const ChartIndex& among) {
    const auto findAgain = [&](const Mention& mention) {
        if (mention.kind != Mention::Kind::State || !mention.name.starts_with(lostStateMark)) {
            return mention.name;
        }
        const std::string path = mention.name.substr(1);
        const bool isThere = among.tree().atPath(path) != noState || among.includerOf(path) != noState;
        return isThere ? path : mention.name;
    };
    const ElapsedTakes elapsed = whatElapsedTakes(chart);
    const auto inCode = [&](const std::string& code, CodeKind kind) {
        return renameMentions(code, kind, findAgain, elapsed);
    };
    return rewritten(chart, {.code = inCode});
}

Chart withReferencesKept(const ChartIndex& before, const Chart& after) {
    const ChartIndex now(after);
    const UnsettledNames unsettled(before, now);
    const auto stateNow = [&](const StateMeaning& meaning) {
        return now.indexOf(before.state(meaning.state).id);
    };

    const auto keepReference = [&](const std::string& reference,
                                   const State* owner) -> std::optional<std::string> {
        if (!owner && !unsettled.areIn(reference)) {
            return reference;
        }
        const StateMeaning meaning = meaningOf(before, reference, owner);
        if (meaning.state == noState) {
            return reference;
        }
        const StateIndex state = stateNow(meaning);
        const bool leftItsOwner =
            owner && meaning.insideIncluded.empty() && !now.tree().isInside(state, now.indexOf(owner->id));
        if (state == noState || leftItsOwner) {
            return std::nullopt;
        }
        const StateMeaning current = meaningOf(now, reference, owner);
        const bool isUnchanged = current.state == state && current.insideIncluded == meaning.insideIncluded;
        return isUnchanged ? reference : now.tree().path(state) + meaning.insideIncluded;
    };

    const auto keepMention = [&](const Mention& mention) {
        const StateMeaning meaning =
            mention.kind == Mention::Kind::State ? meaningOf(before, mention.name, nullptr) : StateMeaning();
        if (meaning.state == noState) {
            return mention.name;
        }
        const StateIndex state = stateNow(meaning);
        if (meaningOf(now, mention.name, nullptr).state == state) {
            return mention.name;
        }
        if (state != noState) {
            return now.tree().shortestReference(state) + meaning.insideIncluded;
        }
        // Code cannot lose a reference, so it gets one that the check flags as unknown.
        const std::string path = before.tree().path(meaning.state) + meaning.insideIncluded;
        const bool findsANamesake = now.tree().find(path).state != noState || now.includerOf(path) != noState;
        return findsANamesake ? lostStateMark + path : path;
    };

    const ElapsedTakes elapsed = whatElapsedTakes(after);
    const auto keepCode = [&](const std::string& code, CodeKind kind) {
        const bool mayMentionState =
            code.find("in") != std::string::npos || code.find("elapsed") != std::string::npos;
        return mayMentionState ? renameMentions(code, kind, keepMention, elapsed) : code;
    };
    return rewritten(after, {.reference = keepReference, .code = keepCode});
}

} // namespace statewick::inline charts
