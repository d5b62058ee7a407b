#pragma once

#include "core/base/result.h"
#include "core/chart/edits/declaration_merge.h"
#include "core/chart/other_charts.h"

#include <unordered_set>

// What is copied and pasted is a small chart of its own.
namespace statewick::inline charts {

/// Drops the declarations that no state or transition needs.
void keepUsedDeclarations(Chart& fragment, OtherCharts others = {});

/// The states and notes in `ids` with all inside them, the transitions that stay among them, and the
/// declarations that they use.
Chart excerptOf(const ChartIndex& index, const std::unordered_set<Id>& ids);
/// As excerptOf(), under new ids. If all states are copied, so are the chart's initial state, kind and
/// wildcards, which are pasted only into an empty chart.
Chart fragmentOf(const ChartIndex& index, const std::unordered_set<Id>& ids);

/// A chart after a paste, and what the paste added or renamed.
struct Pasted {
    Chart chart;
    /// The fragment's top-level states and notes, under their new ids.
    std::vector<Id> states = {};
    std::vector<Id> notes = {};
    std::vector<RenamedDeclaration> renamed = {};
};

/// Adds a fragment as the last children of `parent`, with new ids and free names. Its references lead to
/// the copies, and the chart's own to what they led to before. A declaration that means something else in
/// the chart, or in `lent`, which holds what other files declare for it, comes in under another name.
Result<Pasted> withFragment(const ChartIndex& index, const Id& parent, const Chart& fragment,
                            const Chart& lent = {});

} // namespace statewick::inline charts
