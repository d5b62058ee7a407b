#pragma once

#include "core/import/importer.h"
#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// Translates what a reader made of `text`. Fails if it has no states, or is past a limit of the language.
Result<ImportedChart> buildChart(ForeignMachine machine, std::string_view text);

} // namespace statewick::importing
