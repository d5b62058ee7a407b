#include "core/check/fix_makers.h"

#include "core/base/phrase.h"

#include <algorithm>
#include <map>

namespace statewick::inline analysis {
namespace {

template <class Written>
const Id& idInFile(const Written& written) {
    return written.repeatedId.empty() ? written.id : written.repeatedId;
}

/// Lets `visit` change each state, transition or variable that has the id `shared` in the file.
template <class Visit>
void editEachOfKind(Chart& chart, const ChartIndex& index, Element::Kind kind, const Id& shared,
                    const Visit& visit) {
    if (kind == Element::Kind::State) {
        for (StateIndex state = 1; state < index.tree().size(); ++state) {
            if (idInFile(index.state(state)) == shared) {
                visit(editState(chart, index, state));
            }
        }
    } else if (kind == Element::Kind::Transition) {
        for (Shared<Transition>& transition : chart.transitions.edit()) {
            if (idInFile(*transition) == shared) {
                visit(transition.edit());
            }
        }
    } else {
        for (Declaration& variable : chart.editDeclared(DeclarationKind::Variable)) {
            if (idInFile(variable) == shared) {
                visit(variable);
            }
        }
    }
}

Placements withPlacementsFollowing(const Placements& layout, const std::map<Id, Id>& newIds) {
    const auto followed = [&newIds](const Id& id) { return newIds.contains(id) ? newIds.at(id) : id; };
    Placements result;
    for (const Id& id : layout.ids()) {
        Placement placement = *layout.find(id);
        placement.noteParent = followed(placement.noteParent);
        for (Bend& bend : placement.bends) {
            bend.state = followed(bend.state);
        }
        // What an element that is gone left under the id gives way.
        if (newIds.contains(id) || !result.find(id)) {
            result.set(followed(id), std::move(placement));
        }
    }
    return result;
}

/// `keeper` is the id that the element which keeps `shared` has in memory. If it is empty, none keeps it.
Chart withIdSettled(const ChartIndex& index, Element::Kind kind, const Id& shared, const Id& keeper) {
    // One of another kind may have been first in the file, and the layout knows it by that id.
    const bool isOfOtherKind =
        (kind != Element::Kind::State && index.findState(shared)) ||
        (kind != Element::Kind::Declaration &&
         std::ranges::count(index.chart().declared(DeclarationKind::Variable), shared, &Declaration::id) > 0);
    Chart chart = index.chart();
    std::map<Id, Id> newIds;
    editEachOfKind(chart, index, kind, shared, [&](auto& written) {
        const Id old = written.id;
        if (old == keeper && !isOfOtherKind) {
            written.id = shared;
        } else if (old == shared) {
            written.id = randomId();
        }
        written.repeatedId.clear();
        newIds[old] = written.id;
    });
    chart.layout = withPlacementsFollowing(chart.layout, newIds);
    return chart;
}

} // namespace

void addIdFixes(FixList& list) {
    const Element& element = list.element();
    const auto idsOf = [](const auto& written) { return std::pair(written.id, idInFile(written)); };
    const std::pair<Id, Id> ids =
        element.kind == Element::Kind::State ? idsOf(*list.index.findState(element.id))
        : element.kind == Element::Kind::Transition
            ? idsOf(*list.index.findTransition(element.id))
            : idsOf(list.index.chart().declared(DeclarationKind::Variable)[element.index]);
    const bool isSharedWithOtherFile = std::ranges::any_of(list.checked.problems, [&](const Problem& other) {
        return !other.isInOwnFile && other.message == list.problem.message &&
               other.place.element.kind == element.kind;
    });
    const Id keeper = isSharedWithOtherFile ? Id() : ids.first;
    list.add(isSharedWithOtherFile ? phrase("Give it a new id") : phrase("Keep the id for this one"),
             [kind = element.kind, shared = ids.second, keeper](const ChartIndex& now) {
                 return withIdSettled(now, kind, shared, keeper);
             });
    list.fixes.back().detail =
        isSharedWithOtherFile ? phrase("the other file keeps it") : phrase("the others get new ones");
}

} // namespace statewick::inline analysis
