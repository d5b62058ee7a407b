#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline drawings {

/// For each sticky note, the state that it is about.
using NoteSubjects = std::unordered_map<Id, StateIndex>;

/// A note is about the one state that its text names. If it names none or several, it is about the state that
/// it lies nearest to; and if it has no place yet, about the first that it names.
NoteSubjects subjectsOfNotes(const ChartIndex& index);

} // namespace statewick::inline drawings
