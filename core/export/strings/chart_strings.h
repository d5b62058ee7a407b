#pragma once

#include "core/compile/compilation.h"

#include <unordered_map>

// The text that charts give to a translator.
namespace statewick::inline exports {

struct ChartString {
    std::string text;
    /// Each place that says it: the chart, the state or transition, and its note.
    std::vector<std::string> contexts = {};
};

/// Gathers each text once, in the order in which they are met.
class StringCollector {
public:
    /// The chart must have no errors.
    void add(Compilation& compilation);
    const std::vector<ChartString>& strings() const { return m_strings; }

private:
    std::vector<ChartString> m_strings;
    std::unordered_map<std::string, std::size_t> m_positions;
};

/// The comment that a template starts with.
inline constexpr std::string_view templateNotice = "Text of Statewick charts.";

/// A gettext template.
std::string writePot(const std::vector<ChartString>& strings);

} // namespace statewick::inline exports
