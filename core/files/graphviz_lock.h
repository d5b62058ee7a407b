#pragma once

#include <mutex>

namespace statewick::inline charts {

/// Graphviz keeps its state in globals, so whatever reads or lays out a graph with it holds this.
inline std::unique_lock<std::mutex> lockGraphviz() {
    static std::mutex mutex;
    return std::unique_lock(mutex);
}

} // namespace statewick::inline charts
