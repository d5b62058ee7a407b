#pragma once

#include "core/chart/chart_index.h"

namespace statewick {

/// Without its id and its notes, which say nothing of what it means.
Declaration meaningOf(Declaration declaration);

/// The chart with each declaration of `other` whose name it does not have.
Chart withDeclarationsOf(Chart chart, const Chart& other);

struct RenamedDeclaration {
    std::string from;
    std::string to;
};

struct AdaptedFragment {
    /// Declares only what the other chart lacks.
    Chart fragment;
    std::vector<RenamedDeclaration> renamed = {};
};

/// Makes a fragment's declarations fit beside those of `host`. One that means something else there gets
/// another name, in every use too. The fragment's tree of states is the one that both name states in.
AdaptedFragment adaptedTo(const Chart& host, const ChartIndex& fragment);

} // namespace statewick
