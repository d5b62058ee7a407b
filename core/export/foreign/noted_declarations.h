#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::foreign {

/// The chart's settings, declarations and variants, under the keys of a chart file, for reading an export
/// back.
Json::Object declarationsOf(const Definition& definition);

} // namespace statewick::foreign
