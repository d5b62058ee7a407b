#pragma once

#include "core/base/result.h"

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

namespace statewick::importing {

/// What Graphviz does not tell about a graph in its dot language: where things stand, and beforehand whether
/// it is past a limit.
struct DotOutline {
    std::string name = {};
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Where each name is first written.
    std::unordered_map<std::string_view, std::size_t> names = {};
    /// Where each `tail -> head` is written, in order.
    std::multimap<std::pair<std::string_view, std::string_view>, std::size_t> edges = {};
    std::optional<Error> refusal = {};
};

/// Whether the first thing after any comments is the heading of a graph.
bool startsAsDot(std::string_view text);
/// One for each graph in the text.
std::vector<DotOutline> outlineDotGraphs(std::string_view text);

} // namespace statewick::importing
