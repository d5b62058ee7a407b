#pragma once

#include "core/drawing/arrangement.h"
#include "core/layout/level_graph.h"
#include "core/layout/note_subjects.h"

namespace statewick::inline drawings {

/// The graph of a level whose children are arranged inside. Its boxes are `children`, with these sizes, and
/// then the level's labels and notes. Only annealing needs to know what is in the way of lines, and which
/// lead out.
LevelGraph graphOfLevel(const StateTree& tree, const Arrangement& arrangement, StateIndex level,
                        const std::vector<StateIndex>& children, std::vector<Size> sizes,
                        const NoteSubjects& subjects, Effort effort);

} // namespace statewick::inline drawings
