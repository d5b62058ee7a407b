#pragma once

#include "core/chart/chart_index.h"
#include "core/chart/place.h"
#include "core/expr/syntax.h"

#include <functional>

// A chart's expressions and blocks, by the element and the key that hold them.
namespace statewick::inline charts {

/// Whether a key of the file holds an expression or a block. Nothing if it holds no code.
std::optional<CodeKind> codeKindOf(std::string_view key);

using CodeVisitor = std::function<void(const Place& place, const std::string& code, CodeKind kind)>;

/// Visits all code that is not empty: of states, transitions, named guards and actions, and rules.
void visitCode(const ChartIndex& index, const CodeVisitor& visit);

/// Nothing if the place is gone, or holds no code.
std::optional<std::string> codeAt(const ChartIndex& index, const Place& place);

/// Replaces the code at each of the places, in one pass.
Chart withCodeAt(const ChartIndex& index, const std::vector<std::pair<Place, std::string>>& changes);

} // namespace statewick::inline charts
