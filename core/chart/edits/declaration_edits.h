#pragma once

#include "core/base/result.h"
#include "core/chart/other_charts.h"

namespace statewick::inline charts {

/// Whether the chart itself declares this name, in the namespace that `kind` belongs to.
bool declaresName(const Chart& chart, DeclarationKind kind, std::string_view name);

/// A valid declaration to start from. If `name` is taken, a number is added to it.
Declaration newDeclaration(const Chart& chart, DeclarationKind kind, const std::string& name);

Chart addDeclaration(const Chart& chart, DeclarationKind kind, Declaration declaration);

/// Whether a declaration of this name would take over a built-in word that the chart uses.
bool hidesBuiltInOf(const Chart& chart, const std::string& name);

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

/// Renames every use of `from` to `to`, which the declaration must be called already.
Chart withUsesRenamed(const Chart& chart, DeclarationKind kind, const std::string& from,
                      const std::string& to, OtherCharts others = {});

/// Replaces the declaration at `index`. A new name, of it, of an event's param or of an enum's value, is
/// carried to every use, and saved games still find it. One that cannot work is refused.
Result<Chart> updateDeclaration(const Chart& chart, DeclarationKind kind, int index, Declaration changed,
                                OtherCharts others = {});

/// Says that a command or a task of the chart's own changes the answer to a query, which may be another
/// file's.
Result<Chart> withChangeDeclared(const Chart& chart, const std::string& command, const std::string& query);

/// Variants' values for it go too, and so does its name in each `changes`.
Chart removeDeclaration(const Chart& chart, DeclarationKind kind, int index, OtherCharts others = {});

} // namespace statewick::inline charts
