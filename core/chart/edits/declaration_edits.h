#pragma once

#include "core/base/result.h"
#include "core/chart/chart.h"

namespace statewick::inline charts {

/// Whether the chart itself declares this name, in the namespace that `kind` belongs to.
bool declaresName(const Chart& chart, DeclarationKind kind, std::string_view name);

/// A valid declaration to start from. If `name` is taken, a number is added to it.
Declaration newDeclaration(const Chart& chart, DeclarationKind kind, const std::string& name);

Chart addDeclaration(const Chart& chart, DeclarationKind kind, Declaration declaration);

/// Why a new declaration cannot have this name, if it cannot.
std::optional<Error> refuseAsDeclarationName(const Chart& chart, DeclarationKind kind,
                                             const std::string& name);

/// A declaration that would mend an unknown name.
struct MissingDeclaration {
    DeclarationKind kind;
    Declaration declaration;
};

/// Adds the declaration. If the chart has it already, adds the params that it lacks.
Chart withDeclared(const Chart& chart, const MissingDeclaration& missing);

/// Renames every use of `from` to `to`, and leaves the declarations as they are.
Chart withUsesRenamed(const Chart& chart, DeclarationKind kind, const std::string& from,
                      const std::string& to);

/// Replaces the declaration at `index`. A new name, of it or of an event's param, is carried to every use;
/// one that cannot work is refused.
Result<Chart> updateDeclaration(const Chart& chart, DeclarationKind kind, int index, Declaration changed);

Chart removeDeclaration(const Chart& chart, DeclarationKind kind, int index);

} // namespace statewick::inline charts
