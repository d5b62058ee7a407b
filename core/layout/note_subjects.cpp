#include "core/layout/note_subjects.h"

#include "core/drawing/arrangement.h"

#include <cctype>

namespace statewick::inline drawings {
namespace {

/// Each note is compared with every state in its home. Past this, the rest have no subject.
constexpr int mostComparisonsWithNotes = 50'000;

/// Where a text has a name as a whole word, or npos.
std::size_t findName(std::string_view text, std::string_view name) {
    const auto isInWord = [&](std::size_t at) {
        return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    };
    std::size_t at = name.empty() ? std::string_view::npos : text.find(name);
    while (at != std::string_view::npos && (isInWord(at - 1) || isInWord(at + name.size()))) {
        at = text.find(name, at + 1);
    }
    return at;
}

} // namespace

NoteSubjects subjectsOfNotes(const ChartIndex& index) {
    const Placements& layout = index.chart().layout;
    if (layout.noteIds().empty()) {
        return {};
    }
    const StateTree& tree = index.tree();
    const Drawing drawing = arrangeChart(index);
    NoteSubjects subjects;
    int comparisonsLeft = mostComparisonsWithNotes;
    for (const NoteShape& note : drawing.notes) {
        comparisonsLeft -= tree.end(note.home) - note.home;
        if (comparisonsLeft < 0) {
            break;
        }
        const Placement& placement = *layout.find(note.id);
        const std::string text = placement.noteText.value_or("").substr(0, 2000);
        std::vector<std::pair<std::size_t, StateIndex>> named;
        std::optional<std::pair<int, StateIndex>> nearest;
        for (StateIndex state = note.home + 1; state < tree.end(note.home); ++state) {
            if (const std::size_t at = findName(text, tree.name(state)); at != std::string_view::npos) {
                named.emplace_back(at, state);
            }
            if (tree.parent(state) == note.home && placesState(&placement) &&
                placesState(layout.find(drawing.states[state].id))) {
                const std::pair gap{distanceBetween(note.box, drawing.states[state].box), state};
                nearest = std::min(nearest.value_or(gap), gap);
            }
        }
        if (nearest && named.size() != 1) {
            subjects[note.id] = nearest->second;
        } else if (!named.empty()) {
            subjects[note.id] = std::ranges::min(named).second;
        }
    }
    return subjects;
}

} // namespace statewick::inline drawings
