#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// Reads the statements of a Mermaid flowchart, which run from `start` to the end of `text`.
Result<ForeignMachine> readFlowchart(std::string_view text, std::size_t start);

} // namespace statewick::importing
