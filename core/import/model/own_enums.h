#pragma once

#include "core/import/model/foreign_machine.h"

namespace statewick::importing {

/// Other tools have an enum's values as strings. This gives each string in the code the enum that its place
/// asks for. What can be no value of that enum becomes unreadable.
void restoreEnums(ForeignMachine& machine, const OwnDeclarations& own);

} // namespace statewick::importing
