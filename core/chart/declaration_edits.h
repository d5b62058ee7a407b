#pragma once

#include "core/chart/chart.h"
#include "core/runtime/result.h"

namespace statewick {

/// Whether the chart itself declares this name, in the namespace that `kind` belongs to.
bool declaresName(const Chart& chart, DeclarationKind kind, std::string_view name);

/// A valid declaration to start from. If `name` is taken, a number is added to it.
Declaration newDeclaration(const Chart& chart, DeclarationKind kind, const std::string& name);

Chart addDeclaration(const Chart& chart, DeclarationKind kind, Declaration declaration);

/// Replaces the declaration at `index`. A new name is carried to every use; one that cannot work is refused.
Result<Chart> updateDeclaration(const Chart& chart, DeclarationKind kind, int index, Declaration changed);

Chart removeDeclaration(const Chart& chart, DeclarationKind kind, int index);

} // namespace statewick
