#pragma once

#include "core/compile/problem.h"
#include "editor/document/chart_document.h"
#include "editor/painting/overlays.h"

#include <QIcon>

// How a problem looks wherever it is shown.
namespace statewick {

QColor severityColour(Severity severity);
QIcon severityIcon(Severity severity);

/// Does nothing for an empty id.
void addToBadge(Badges& badges, const Id& element, Severity severity, const std::string& sentence);
/// One badge per state or transition, at the level of its worst problem.
Badges badgesFor(const std::vector<Problem>& problems);

} // namespace statewick
