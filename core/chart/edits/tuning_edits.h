#pragma once

#include "core/base/result.h"
#include "core/chart/other_charts.h"

// Edits of what a designer tunes: constants, first values and variants. An index that names nothing changes
// nothing.
namespace statewick::inline charts {

/// Refused if code writes the variable. It becomes the last constant, and variants keep their values for it.
Result<Chart> withVariableMadeConstant(const Chart& chart, int index);

/// Refused for a list, for translated text, and if a `with` needs the constant. It becomes the last variable.
Result<Chart> withConstantMadeVariable(const Chart& chart, int index, OtherCharts others = {});

/// The new variant comes last. If `name` is taken, a number is added to it.
Result<Chart> withVariantAdded(const Chart& chart, const std::string& name);

/// The copy comes right after the original.
Result<Chart> withVariantDuplicated(const Chart& chart, int index);

Result<Chart> withVariantRenamed(const Chart& chart, int index, const std::string& name);

Chart withoutVariant(const Chart& chart, int index);

/// Gives a variant its own value for a constant or a variable. Nothing clears it.
Chart withVariantValue(const Chart& chart, int index, const std::string& name, std::optional<Json> value);

} // namespace statewick::inline charts
