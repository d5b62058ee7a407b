#pragma once

#include <functional>
#include <string>
#include <vector>

namespace statewick::inline charts {

/// The path of the chart with this id, among `files` and then anywhere below their folders, nearest first.
/// One that has the name too is preferred, since a copy of a file keeps its id. Empty if there is none. A
/// huge folder is only begun.
std::string findChartFile(const std::string& id, const std::string& name,
                          const std::vector<std::string>& files, const std::function<bool()>& isCancelled);

} // namespace statewick::inline charts
