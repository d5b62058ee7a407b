#pragma once

#include "core/base/result.h"
#include "core/chart/place.h"
#include "core/runtime/definition/definition.h"

namespace statewick::inline exports {

/// The formats of other tools.
enum class ForeignFormat : std::uint8_t { Scxml, Xstate, XstateJs, Mermaid, Plantuml, Dot, Csv };

constexpr auto spellingOf(ForeignFormat /*any*/) {
    return std::array{"scxml", "xstate", "xstate-js", "mermaid", "plantuml", "dot", "csv"};
}

/// How the names of its files end, such as ".scxml".
std::string_view endingOf(ForeignFormat format);

/// A way in which an export behaves differently from its chart.
struct ExportLoss {
    Element element;
    /// A state's path, a transition, or the chart's name.
    std::string where;
    std::string message;
};

/// The text of an export, and how it differs from the chart.
struct ForeignExport {
    std::string text;
    std::vector<ExportLoss> losses;
    /// What is worth knowing though the export is right, as that a well-known program runs it wrongly.
    std::vector<ExportLoss> caveats;
};

/// The same definition always gives the same bytes. Fails only if they would be too many.
Result<ForeignExport> exportForeign(const Definition& definition, ForeignFormat format);

} // namespace statewick::inline exports
