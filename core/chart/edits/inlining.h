#pragma once

#include "core/chart/chart_index.h"

namespace statewick::inline charts {

/// What the ids of an included chart begin with in the machine.
inline Id includedIdPrefix(const State& includer) {
    return includer.keepsIds ? Id() : includer.id + '.';
}

/// The chart with the states, transitions and layout of `included` written out inside `includer`, under the
/// ids that they have in the machine. It is for showing: the declarations are left out. `outerPrefix` is what
/// the includer's own id was given, if it came from an included chart itself.
Chart withChartInlined(const ChartIndex& index, StateIndex includer, const Chart& included,
                       const Id& outerPrefix = {});

} // namespace statewick::inline charts
