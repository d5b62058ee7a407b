#pragma once

#include "core/base/result.h"
#include "core/runtime/definition/definition.h"

namespace statewick::inline exports {

/// Statewick's own formats of one file. Those of other tools are in ForeignFormat.
enum class ExportFormat : std::uint8_t {
    Engine,
    StatesJson,
    EventsJson,
    EventsLua,
    BindingsCpp,
    BindingsGdscript,
    BindingsLua,
    BindingsTs,
    BindingsCsharp,
};

constexpr auto spellingOf(ExportFormat /*any*/) {
    return std::array{"engine",       "states-json",  "events-json",
                      "events-lua",   "bindings-cpp", "bindings-gdscript",
                      "bindings-lua", "bindings-ts",  "bindings-csharp"};
}

/// How the names of its files end, such as ".lua".
std::string_view endingOf(ExportFormat format);

/// A part of a chart that a format cannot express.
struct UnsupportedFeature {
    /// A state's path, a transition, or the chart's name.
    std::string where;
    std::string message;
};

/// The same definition always gives the same bytes.
Result<std::string, std::vector<UnsupportedFeature>> exportText(const Definition& definition,
                                                                ExportFormat format);

/// The text near the start of a file in this format that marks it as Statewick's.
std::string_view noticeOf(ExportFormat format);

} // namespace statewick::inline exports
