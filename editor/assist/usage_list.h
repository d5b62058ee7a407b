#pragma once

#include "core/chart/place.h"
#include "editor/document/chart_document.h"

class QWidget;

namespace statewick {

/// Lists where a state or a declaration is used, over the window of `owner`. Picking a row goes there.
void showUsages(QWidget& owner, ChartDocument& document, const Element& element);

} // namespace statewick
