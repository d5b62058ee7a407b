#pragma once

#include "core/import/importer.h"

class QWidget;

namespace statewick {

/// Asks which of a file's machines to import. Gives its number as an ImportChoice has it, or nothing if
/// cancelled.
std::optional<std::string> askWhichMachine(QWidget& parent, const std::vector<MachineInFile>& machines);

} // namespace statewick
