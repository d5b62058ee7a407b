#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline charts {

/// The declaration without its id and notes, for comparing what two declarations mean.
Declaration meaningOf(Declaration declaration);

/// The chart with each declaration of `other` whose name it does not have.
Chart withDeclarationsOf(Chart chart, const Chart& other);

struct RenamedDeclaration {
    std::string from;
    std::string to;
};

/// A fragment that is ready to be pasted, and the declarations that had to be renamed for that.
struct AdaptedFragment {
    /// Declares only what the other chart lacks.
    Chart fragment;
    std::vector<RenamedDeclaration> renamed = {};
};

/// Makes a fragment's declarations fit beside those of `host`. One that means something else there is
/// renamed, in every use too. States that either names are looked up in the fragment's tree.
AdaptedFragment adaptedTo(const Chart& host, const ChartIndex& fragment);

} // namespace statewick::inline charts
